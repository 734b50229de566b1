"""Declarations under effects that tie one creature's attack or block to another's (CR 508.1c-d, 509.1b-c)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from math import prod

from msgspec.structs import replace

from domain.abilities.combat_quotas import CombatQuota, Sides
from domain.abilities.context import Context
from domain.engine.game import Game
from domain.engine.prompts import Declare, Picks, Quota
from domain.events.terms import Entity, ObjectId, Purpose, Seat

MOST_TRIED = 1000
"""So many declarations are simply all tried. Among more, the search changes one creature at a time."""
_Declaration = tuple[int | None, ...]
"""For each combatant, the index of its candidate."""


def sides_of(prompt: Declare) -> Sides:
    foes = (foe for each in prompt.combatants for foe in each.candidates)
    return Sides(tuple(dict.fromkeys(each.creature for each in prompt.combatants)), tuple(dict.fromkeys(foes)))


def explained(quota: Quota, ctx: Context) -> Quota:
    name = ctx.this.now.name or "An effect"
    return replace(quota, text=f"{name}: {ctx.text.replace('~', name)}")


def with_quotas(
    game: Game, seat: Seat, prompt: Declare, simple: Iterable[Quota], is_free: Callable[[ObjectId, Entity], bool]
) -> Declare | None:
    """None if no such effect bears on it. `simple` are the other requirements. Nobody need pay to obey one."""
    if CombatQuota not in game.index.keys:
        return None
    sides, blocking = sides_of(prompt), prompt.purpose is Purpose.BLOCKERS
    found = [
        (rule.is_requirement, explained(quota, ctx))
        for subject in (seat, *sides.creatures, *(sides.foes if blocking else ()))
        for rule, ctx in game.rules(CombatQuota, subject)
        if rule.blocking is blocking and (quota := rule.quota(subject, sides, ctx))
    ]
    if not found:
        return None
    options = [
        (None, *(pick for pick, foe in enumerate(each.candidates) if is_free(each.creature, foe)))
        for each in prompt.combatants
    ]
    free = {each.creature for each, picks in zip(prompt.combatants, options, strict=True) if picks[1:]}
    # One that can be met only by not declaring anything would otherwise outweigh those that can be obeyed.
    requirements = [quota for required, quota in found if required and not free.isdisjoint(quota.creatures)]
    restrictions = tuple(quota for required, quota in found if not required)
    prompt = replace(prompt, restrictions=restrictions, requirements=(*requirements, *simple))
    if not prompt.requirements:
        return prompt
    best = _best(options, lambda declaration: _merit(prompt, declaration))
    return replace(prompt, obeyed=_merit(prompt, best)[1], default=_picks(best))


def _picks(declaration: _Declaration) -> Picks:
    return tuple(number for row, pick in enumerate(declaration) if pick is not None for number in (row, pick))


def _merit(prompt: Declare, declaration: _Declaration) -> tuple[bool, int, int]:
    """Whether it is legal, how much it obeys, and how little else it does."""
    pairs = prompt.pairs(picks := _picks(declaration))
    return not prompt.fault(picks), sum(quota.is_met(pairs) for quota in prompt.requirements), -len(picks)


def _best(options: Sequence[_Declaration], merit: Callable[[_Declaration], tuple[bool, int, int]]) -> _Declaration:
    if prod(map(len, options)) <= MOST_TRIED:
        return max(product(*options), key=merit)
    return max((_improved(start, options, merit) for start in _starts(options)), key=merit)


def _starts(options: Sequence[_Declaration]) -> Iterator[_Declaration]:
    """Nobody, and everybody together against each foe."""
    for place in range(max(map(len, options))):
        yield tuple(picks[min(place, len(picks) - 1)] for picks in options)


def _improved(
    declaration: _Declaration, options: Sequence[_Declaration], merit: Callable[[_Declaration], tuple[bool, int, int]]
) -> _Declaration:
    while True:
        before = declaration
        for row, picks in enumerate(options):
            changed = ((*declaration[:row], pick, *declaration[row + 1 :]) for pick in picks)
            declaration = max(declaration, *changed, key=merit)
        if declaration == before:
            return declaration
