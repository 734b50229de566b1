"""When a bot stops to think, and for how long."""

from domain.engine.prompts import ActionKind, ChooseAction, Prompt
from domain.events.game import Asked, Returned
from domain.events.objects import ObjectCeased, ObjectMoved, Revealed
from domain.events.stack import AbilityActivated, SpellCast
from domain.events.terms import Purpose, Seat, Step, Zone
from domain.state.state import State
from server.bots.playout.uses import MAIN
from server.bots.search.lines import REVERSED

_MOST_REVERSALS = 5
_TALL_STACK = 12
"""With so many of the same on the stack, it has already thought about responding to one."""
_LONG_TURN = 60
"""Questions. After so many it thinks less and less, so that a long turn comes to an end."""
_LESSER_EFFORT = 0.5


def is_main_phase_of(state: State, seat: Seat) -> bool:
    return state.is_active(seat) and state.step in MAIN


def is_time_for_instants(state: State, prompt: ChooseAction) -> bool:
    """Whether a player would usually think of acting now, other than as they could cast a sorcery."""
    own_turn = state.is_active(prompt.player)
    if state.stack:
        top, *below = (state.objects[id] for id in state.stack[: -_TALL_STACK - 1 : -1])
        is_one_of_many = sum(each.now == top.now for each in below) == _TALL_STACK - 1
        return top.controller not in state.team(prompt.player) and not is_one_of_many
    match state.step:
        case Step.UPKEEP:
            return own_turn and any("upkeep" in it.text for it in prompt.actions if it.kind is ActionKind.ACTIVATE)
        case Step.BEGIN_COMBAT:
            return True
        case Step.DECLARE_ATTACKERS:
            return bool(state.attackers) and not own_turn
        case Step.DECLARE_BLOCKERS:
            return bool(state.attackers)
    return state.step is Step.END and not own_turn


def keeps_failing(state: State, seat: Seat) -> bool:
    """Their actions this turn have often been reversed. A guess can allow one that the real game does not."""
    withdrawn: list[ObjectMoved | ObjectCeased] = [*state.this_turn(ObjectMoved), *state.this_turn(ObjectCeased)]
    players = [event.player for event in state.this_turn(Returned) if event.rule == REVERSED]
    players += [state.object(event.object).controller for event in withdrawn if event.rule == REVERSED]
    return players.count(seat) >= _MOST_REVERSALS


def has_news(state: State, seat: Seat, since: int) -> bool:
    """Whether a card has been seen, or another player has done something but pass."""
    history = state.history
    acts: list[AbilityActivated | SpellCast] = [
        *history.since(AbilityActivated, since),
        *history.since(SpellCast, since),
    ]
    return (
        any(_brings_an_unseen_card(moved, seat) for moved in history.since(ObjectMoved, since))
        or any(act.player != seat for act in acts)
        or any(look.to is None or seat in look.to for look in history.since(Revealed, since))
        or bool(history.count_since(Returned, since) or state.blockers)
    )


def _brings_an_unseen_card(moved: ObjectMoved, seat: Seat) -> bool:
    return moved.origin is Zone.LIBRARY or (moved.origin is Zone.HAND and moved.controller != seat)


def effort(state: State, prompt: Prompt, *, on_plan: bool) -> float:
    """As a share of a level's steps."""
    asked = sum(question.player == prompt.seat for question in state.this_turn(Asked))
    main = prompt.purpose is Purpose.PRIORITY and is_main_phase_of(state, prompt.seat)
    fights = prompt.purpose in (Purpose.ATTACKERS, Purpose.BLOCKERS)
    share = 1 if main or fights else _LESSER_EFFORT
    if on_plan and not fights:
        share *= _LESSER_EFFORT
    return share * min(1, _LONG_TURN / max(asked, 1)) ** 2
