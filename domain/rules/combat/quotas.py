"""Declarations under effects that tie one creature's attack or block to another's (CR 508.1c-d, 509.1b-c)."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import chain

from msgspec.structs import replace

from domain.abilities.combat_quotas import CombatQuota, Sides
from domain.abilities.context import Context
from domain.engine.game import Game
from domain.engine.prompts import Combatant, Declare, Quota
from domain.events.terms import Entity, ObjectId, Purpose, Seat
from domain.events.values import with_names
from domain.rules.combat.most_obeyed import most_obeyed

_Foes = tuple[Entity, ...]


def sides_of(prompt: Declare) -> Sides:
    foes = chain.from_iterable(dict.fromkeys(each.candidates for each in prompt.combatants))
    return Sides(tuple(dict.fromkeys(each.creature for each in prompt.combatants)), tuple(dict.fromkeys(foes)))


def explained(quota: Quota, ctx: Context) -> Quota:
    name = ctx.this.now.name or "An effect"
    return replace(quota, text=f"{name}: {with_names(ctx.text, name)}")


def with_quotas(
    game: Game, seat: Seat, prompt: Declare, demands: list[Quota], is_free: Callable[[ObjectId, Entity], bool]
) -> Declare:
    """`demands` are the requirements that are no `CombatQuota`. Nobody need pay to obey one."""
    found = _in_force(game, seat, prompt) if CombatQuota in game.index.keys else []
    if not found and not (demands and _are_tied(prompt, demands)):
        return _one_by_one(prompt, demands, is_free) if demands else prompt
    free = {each.creature for each in prompt.combatants if any(is_free(each.creature, foe) for foe in each.candidates)}
    # One that can be met only by not declaring anything would otherwise outweigh those that can be obeyed.
    requirements = [quota for required, quota in found if required and not free.isdisjoint(quota.creatures)]
    restrictions = tuple(quota for required, quota in found if not required)
    prompt = replace(prompt, restrictions=restrictions, requirements=(*requirements, *demands))
    if not prompt.requirements:
        return prompt
    obeyed, default = most_obeyed(prompt, is_free)
    return replace(prompt, obeyed=obeyed, default=default)


def _are_tied(prompt: Declare, demands: list[Quota]) -> bool:
    twice = len(prompt.combatants) > len({each.creature for each in prompt.combatants})
    return bool(twice or prompt.crowds or prompt.not_alone) or any(each.creatures[1:] for each in demands)


def _in_force(game: Game, seat: Seat, prompt: Declare) -> list[tuple[bool, Quota]]:
    """Each with whether it is a requirement."""
    sides, blocking = sides_of(prompt), prompt.purpose is Purpose.BLOCKERS
    return [
        (rule.is_requirement, explained(quota, ctx))
        for subject in (*game.state.team(seat), *sides.creatures, *(sides.foes if blocking else ()))
        for rule, ctx in game.rules(CombatQuota, subject)
        if rule.blocking is blocking and (quota := rule.quota(subject, sides, ctx))
    ]


def _one_by_one(prompt: Declare, demands: list[Quota], is_free: Callable[[ObjectId, Entity], bool]) -> Declare:
    """Each creature keeps only the candidates that obey as many of its requirements as a free one can."""
    wanted: defaultdict[ObjectId, list[_Foes]] = defaultdict(list)
    for demand in demands:
        for id in demand.creatures:
            wanted[id].append(demand.foes)
    tiers = cache(_tiers)  # An army under one effect is ranked once.
    combatants, default = list(prompt.combatants), list[int]()
    for row, each in enumerate(prompt.combatants):
        ranked = tiers(each.candidates, *wanted[each.creature])
        if found := next(((foe, kept) for foe, kept in ranked if is_free(each.creature, foe)), None):
            best, kept = found
            combatants[row] = Combatant(each.creature, kept)
            default += row, kept.index(best)
    required = tuple(combatants[row].creature for row in default[::2])
    return replace(prompt, combatants=tuple(combatants), required=required, default=tuple(default))


def _tiers(candidates: _Foes, *wanted: _Foes) -> list[tuple[Entity, _Foes]]:
    """Those that obey a requirement, the best first. Each has the candidates that obey at least as many."""
    counts = Counter(chain.from_iterable(wanted))
    ranked = sorted(filter(counts.__contains__, candidates), key=counts.__getitem__, reverse=True)
    kept = {least: tuple(foe for foe in candidates if counts[foe] >= least) for least in set(counts.values())}
    return [(foe, kept[counts[foe]]) for foe in ranked]
