"""Other answers that are worth trying, the likeliest first. Each differs a little from the one that was given, so the
search reaches a large attack or division one change at a time."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from domain.engine.prompts import Choose, ChooseAction, ChooseNumber, Declare, Divide, Picks, Prompt
from domain.events.terms import Entity, Purpose, is_player
from domain.state.state import State
from server.bots.playout import Style, choices, combat, plays
from server.bots.playout.board import Board

_MOST, _MOST_LOOKED_AT = 24, 96
_SMALL_NUMBERS = 6
_MOST_SWAPPED_OUT = 3
"""Of the picks, for each option that was not picked."""
_GANGS = (2, 3)
"""How many creatures it tries on one attacker."""


def alternatives(prompt: Prompt, board: Board, style: Style, picks: Picks) -> list[Picks]:
    found: Iterable[Picks]
    match prompt:
        case ChooseAction(purpose=Purpose.PRIORITY):
            appeals = plays.appeals(prompt, board, Style.USUAL if style is Style.IDLE else style)
            found = [*((index,) for index in sorted(appeals, key=lambda index: -appeals[index])), ()]
        case ChooseAction(actions):
            kinds = {_likeness(board.state, action.object): (index,) for index, action in enumerate(actions)}
            found = [(), *kinds.values()]
        case Choose():
            found = map(prompt.in_neutral_order, _selections(prompt, board, style, picks))
        case Declare():
            found = _declarations(prompt, board, picks)
        case ChooseNumber(least, most):
            near = (picks[0] - 1, picks[0] + 1, most, *range(least, least + _SMALL_NUMBERS), (least + most) // 2)
            found = [(number,) for number in near]
        case Divide():
            found = _divisions(prompt, picks)
        case _:
            found = ()
    legal = (each for each in dict.fromkeys(islice(found, _MOST_LOOKED_AT)) if each != picks and not prompt.fault(each))
    return list(islice(legal, _MOST))


def _likeness(state: State, entity: Entity | None) -> Hashable:
    """The same for things between which there is nothing to choose."""
    if entity is None or is_player(entity):
        return entity
    it = state.object(entity)
    fighting = it.attacking, it.blocked, it.blocking
    marks = it.tapped, it.summoning_sick and it.is_creature, it.damage, tuple(it.counters.items()), it.attached_to
    return it.now, it.zone, it.controller, fighting, marks, it.bindings.targets


def _selections(prompt: Choose, board: Board, style: Style, picks: Picks) -> Iterator[Picks]:
    if prompt.ordered and prompt.purpose is not Purpose.OBJECTS:
        yield from ((pick, *(other for other in picks if other != pick)) for pick in picks[1:])
        yield picks[::-1]
        return
    merits = choices.merits(prompt, board, style)
    unpicked: dict[Hashable, int] = {}
    for index in sorted(set(range(len(merits))).difference(picks), key=lambda index: (-merits[index], index)):
        option = prompt.options[index]
        is_blind = option.entity is not None and not option.label
        unpicked.setdefault((option.label, is_blind or _likeness(board.state, option.entity)), index)
    weakest = sorted(picks, key=merits.__getitem__)
    for index in unpicked.values():
        yield tuple(sorted((*picks, index)))
        yield from (tuple(sorted({*picks, index} - {out})) for out in weakest[:_MOST_SWAPPED_OUT])
        if weakest:
            yield tuple(sorted({*picks} - {weakest[0]}))
    yield from (tuple(sorted({*picks} - {out})) for out in weakest)
    yield ()


def _declarations(prompt: Declare, board: Board, picks: Picks) -> Iterator[Picks]:
    state, declared = board.state, dict(zip(picks[::2], picks[1::2], strict=True))
    if prompt.purpose is Purpose.ATTACKERS:
        victims = dict.fromkeys(foe for row in prompt.combatants for foe in row.candidates)
        for everything in (False, True):
            yield from (combat.attack(prompt, board, victim, everything=everything) for victim in victims)
    yield prompt.default
    tried = set[Hashable]()
    for row, combatant in enumerate(prompt.combatants):
        for pick in (None, *range(len(combatant.candidates))):
            foes = [None if each is None else combatant.candidates[each] for each in (declared.get(row), pick)]
            change = _likeness(state, combatant.creature), foes[0], foes[1] in foes[:1], _likeness(state, foes[1])
            if change not in tried:
                tried.add(change)
                pairs = sorted({**declared, row: pick}.items())
                yield tuple(number for at, foe in pairs if foe is not None for number in (at, foe))
    if prompt.purpose is Purpose.BLOCKERS:
        yield from _double_blocks(prompt, declared)


def _double_blocks(prompt: Declare, declared: dict[int, int]) -> Iterator[Picks]:
    """Two blockers may kill an attacker where either alone would only die."""
    free = [(row, combatant) for row, combatant in enumerate(prompt.combatants) if row not in declared]
    for attacker in dict.fromkeys(foe for _, combatant in free for foe in combatant.candidates):
        able = [(row, it.candidates.index(attacker)) for row, it in free if attacker in it.candidates]
        for size in _GANGS:
            yield tuple(number for pair in sorted((*declared.items(), *able[-size:])) for number in pair)


def _divisions(prompt: Divide, picks: Picks) -> Iterator[Picks]:
    places, spare = range(len(picks)), prompt.total - prompt.least * len(picks)
    yield from (tuple(prompt.least + spare * (each == place) for each in places) for place in places)
    for giver in places:
        for taker in places:
            yield tuple(share - (each == giver) + (each == taker) for each, share in enumerate(picks))
