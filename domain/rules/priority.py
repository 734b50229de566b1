"""Priority (CR 117), and when a player who has it is asked."""

from domain.events.terms import Purpose, Seat, Step
from domain.events.turn import PhasesSkipped, PriorityGained, PriorityPassed
from domain.rules import state_based
from domain.rules.actions import Playable, legal_actions, mana_actions
from domain.rules.game import Game
from domain.rules.loops import BUDGET, watch_for_a_loop
from domain.rules.prompts import ChooseAction, Procedure
from domain.rules.resolution import resolve_top, stack_triggers
from domain.rules.reversal import attempt


def settle(game: Game) -> Procedure[bool]:
    """CR 117.5. Says whether anything happened."""
    happened = False
    while True:
        if not (yield from state_based.check(game)):
            if not game.state.triggers:
                return happened
            yield from stack_triggers(game)
        happened = True


def give_priority(game: Game, seat: Seat) -> Procedure[None]:
    """To that player or, if they have left, to the next (CR 800.4j)."""
    yield from settle(game)
    game.emit(PriorityGained(game.state.in_turn_order(seat)[0] if game.state.players[seat].lost else seat))


def pass_priority_around(game: Game, *, resuming: bool = False) -> Procedure[None]:
    """Until all players pass in succession with the stack empty (CR 117.4)."""
    state = game.state
    while (seat := state.priority) is not None:
        actions = _actions_to_offer(game, seat, insist=resuming or game.resolutions >= BUDGET)
        resuming = False
        if actions is not None:
            actions += mana_actions(game, seat)
            picks = yield ChooseAction(tuple(play.action for play in actions), seat=seat, purpose=Purpose.PRIORITY)
            if picks != ():
                # With no picks at all, a player conceded or a correction was made.
                acted = picks is not None and (yield from attempt(game, seat, actions[picks[0]].take(game)))
                if acted or (yield from settle(game)) or state.players[seat].lost:
                    yield from give_priority(game, seat)
                continue
        waiting = [other for other in state.opponents(seat) if other not in state.passed]
        game.emit(PriorityPassed(seat, waiting[0] if waiting else None))
        if not waiting and state.stack:
            height, before = len(state.stack), len(state.log)
            game.resolutions += 1
            yield from resolve_top(game)
            if any(skip.rule == "724.1d" for skip in state.history.since(PhasesSkipped, before)):
                return  # The turn was ended, and nobody gets priority.
            yield from give_priority(game, state.active)
            if len(state.stack) >= height:
                watch_for_a_loop(game)
            yield None


def _actions_to_offer(game: Game, seat: Seat, *, insist: bool) -> list[Playable] | None:
    """None if the player passes without being asked. Unless they opted in, that depends on public facts alone."""
    state = game.state
    player = state.players[seat]
    stops = player.stops
    if insist:
        return legal_actions(game, seat)
    if state.stack:
        stopping = stops.hold_priority or state.objects[state.stack[-1]].controller != seat
    else:
        stopping = state.step in (stops.own_turn if state.active == seat else stops.other_turns) or bool(player.pool)
        if state.step is Step.DECLARE_ATTACKERS and not state.attackers and not stops.hold_priority:
            stopping = False
    if not stopping:
        return None
    actions = legal_actions(game, seat)
    if actions or stops.pass_when_idle:
        return actions or None
    return actions if stops.hold_priority or player.hand or _has_face_down_cards(game, seat) else None


def _has_face_down_cards(game: Game, seat: Seat) -> bool:
    objects = map(game.state.objects.__getitem__, (*game.index.shut, *game.state.exile))
    return any(obj.controller == seat and (obj.face_down or obj.seen_by is not None) for obj in objects)
