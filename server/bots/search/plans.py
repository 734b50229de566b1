"""A player's answers for a turn, in terms that hold in any guess at the hidden cards, and in the real game."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import TypeAlias

from msgspec import Struct

from domain.engine.prompts import Choose, ChooseAction, Declare, Picks, Prompt
from domain.events.terms import Entity, Purpose, Step, is_player
from domain.state.state import State
from server.bots.playout.plays import Deed, Style, deed

Occasion: TypeAlias = tuple[Step | None, Purpose, str]
"""When a question is asked, and what it is about."""
Term: TypeAlias = tuple[Hashable, Entity | None]
"""What one pick stands for, and which of several such things it was."""


class Choice(Struct, frozen=True, cache_hash=True):
    occasion: Occasion
    terms: tuple[Term, ...]


class Plan(Struct, frozen=True):
    """What it does not say is left to the playout."""

    style: Style = Style.USUAL
    choices: tuple[Choice, ...] = ()
    avoided: frozenset[Deed] = frozenset()
    later: Style = Style.USUAL
    """For the player's turns after this one."""


def occasion(state: State, prompt: Prompt) -> Occasion:
    about = (state.stack[-1] if state.stack else None) if prompt.purpose is Purpose.PRIORITY else prompt.source
    return state.step, prompt.purpose, "" if about is None else state.name(about)


def is_a_search(state: State, prompt: Choose) -> bool:
    """Whether the player picks from all of their library, or from their sideboard."""
    if prompt.purpose is Purpose.OPTION:
        return any(option.label in state.players[prompt.player].sideboard for option in prompt.options[:1])
    return prompt.purpose is Purpose.OBJECTS and "Choose what to find" in prompt.text


def described(state: State, prompt: Prompt, picks: Picks) -> Choice:
    terms: list[Term]
    match prompt:
        case ChooseAction(actions):
            terms = [(deed(state, actions[pick]), actions[pick].object) for pick in picks]
        case Choose(options) if prompt.written(picks) is None:
            terms = [_option(state, options[pick].label, options[pick].entity) for pick in picks]
        case Declare():
            terms = [_thing(state, each) for pair in prompt.pairs(picks) for each in pair]
        case _:
            terms = [(number, None) for number in picks]
    return Choice(occasion(state, prompt), tuple(terms))


def picks_for(state: State, prompt: Prompt, choice: Choice) -> Picks | None:
    """None if that cannot be chosen now."""
    picks: Picks | None
    match prompt:
        case _ if not choice.terms:
            picks = ()
        case ChooseAction(actions):
            picks = _found(choice.terms, [(deed(state, action), action.object) for action in actions])
        case Choose(options) if not (prompt.write_in and choice.terms[1:]):
            picks = _found(choice.terms, [_option(state, option.label, option.entity) for option in options])
        case Declare():
            picks = _declared(state, prompt, choice.terms)
        case _:
            picks = tuple(number for number, _ in choice.terms if isinstance(number, int))
    return None if picks is None or prompt.fault(picks) else picks


def next_planned(state: State, prompt: Prompt, planned: list[Choice]) -> Picks | None:
    """The first of the choices that can be made now. It is used up, and so are those before it."""
    now = occasion(state, prompt) if planned else None
    for place, choice in enumerate(planned):
        if choice.occasion == now and (picks := picks_for(state, prompt, choice)) is not None:
            del planned[: place + 1]
            return picks
    return None


def _thing(state: State, entity: Entity) -> Term:
    return _option(state, state.name(entity), entity)


def _option(state: State, label: str, entity: Entity | None) -> Term:
    if entity is None or is_player(entity):
        return (label if entity is None else entity), None
    obj = state.object(entity)
    return (label, obj.zone, obj.controller), entity


def _found(wanted: Sequence[Term], offered: Sequence[Term]) -> Picks | None:
    """For each, the very thing if it is still free, or else the first free one like it."""
    same, alike = defaultdict[Term, list[int]](list), defaultdict[Hashable, list[int]](list)
    for index in reversed(range(len(offered))):
        same[offered[index]].append(index)
        alike[offered[index][0]].append(index)
    picks: dict[int, None] = {}
    for term in wanted:
        for free in (same[term], alike[term[0]]):
            while free and free[-1] in picks:
                free.pop()
            if free:
                picks[free.pop()] = None
                break
        else:
            return None
    return tuple(picks)


def _declared(state: State, prompt: Declare, terms: Sequence[Term]) -> Picks | None:
    if (rows := _found(terms[::2], [_thing(state, row.creature) for row in prompt.combatants])) is None:
        return None
    picks: list[int] = []
    for row, foe in zip(rows, terms[1::2], strict=True):
        if (pick := _found((foe,), [_thing(state, each) for each in prompt.combatants[row].candidates])) is None:
            return None
        picks += row, *pick
    return tuple(picks)
