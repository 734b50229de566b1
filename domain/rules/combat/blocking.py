"""Declaring blockers (CR 509)."""

from collections import Counter
from functools import partial
from itertools import filterfalse

from msgspec.structs import replace

from domain.abilities.combat_restrictions import (
    BlockedOnlyBy,
    BlocksMore,
    BlockTax,
    CantBlockAlone,
    MustBeBlocked,
    MustBlock,
)
from domain.abilities.keywords import Keyword
from domain.engine.choices import ask
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason
from domain.engine.prompts import Combatant, Crowd, Declare, Procedure
from domain.engine.reversal import attempt
from domain.events.combat import BecameBlocked, Blocked, WentUnblocked
from domain.events.terms import CardType, ObjectId, Purpose, Seat
from domain.rules.combat.attacking import pay_to_fight
from domain.rules.combat.evasion import by_candidates
from domain.state.objects import GameObject


def declare_blockers(game: Game) -> Procedure[None]:
    """CR 509.1, by each defending player in turn (CR 802.4)."""
    state = game.state
    blocks: list[tuple[ObjectId, ObjectId]] = []
    for seat in state.opponents(state.active):
        blocks += yield from _declare(game, seat)
    blocks = [pair for pair in blocks if all(map(state.exists, pair))]
    blocked = {attacker for _, attacker in blocks}
    with game:
        for blocker, attacker in blocks:
            game.emit(Blocked(blocker, attacker))
        for attacker in state.attackers:
            if not state.objects[attacker].blocked:  # An effect may have made it blocked already.
                game.emit(BecameBlocked(attacker) if attacker in blocked else WentUnblocked(attacker))


def _declare(game: Game, seat: Seat) -> Procedure[list[tuple[ObjectId, ObjectId]]]:
    """A declaration that is not paid for is made again (CR 509.1d-f)."""
    while True:
        prompt, picks = yield from ask(game, partial(block_prompt, game, seat), worthwhile=lambda it: it.combatants)
        blocks = prompt.pairs(picks)
        tax = sum(_tax(game, id) for id in dict(blocks)) if BlockTax in game.index.keys else 0
        if not tax or (yield from attempt(game, seat, pay_to_fight(game, seat, blocks[0][0], tax, "block"))):
            return blocks


def _tax(game: Game, blocker: ObjectId) -> int:
    return sum(tax.generic.value(ctx) for tax, ctx in game.rules(BlockTax, blocker))


def block_prompt(game: Game, seat: Seat) -> Declare:
    state = game.state
    attackers = [obj for obj in map(state.objects.__getitem__, state.attackers) if obj.defending_player == seat]
    mine = (obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller == seat)
    able = [obj for obj in mine if obj.is_creature and not why_not_blocker(obj)]
    crowds = [crowd for attacker in attackers if (crowd := _crowd(game, attacker))]
    groups = by_candidates(game, able, attackers)
    opposition = Counter[ObjectId]()
    for candidates, blockers in groups.items() if crowds else ():
        opposition.update(dict.fromkeys(candidates, len(blockers)))
    hopeless = {crowd.attacker for crowd in crowds if opposition[crowd.attacker] < crowd.least}
    rows: dict[ObjectId, tuple[ObjectId, ...]] = {}
    for candidates, blockers in groups.items():
        rows |= dict.fromkeys(blockers, tuple(filterfalse(hopeless.__contains__, candidates)))
    combatants = [
        Combatant(obj.id, rows[obj.id])
        for obj in able
        if obj.id in rows
        for _ in range(min(len(rows[obj.id]), 1 + sum(rule.count for rule, _ in game.rules(BlocksMore, obj.id))))
    ]
    creatures = dict.fromkeys(each.creature for each in combatants)
    not_alone = tuple(id for id in creatures if game.ruled(CantBlockAlone, id))
    offered = () if len(creatures) == 1 and not_alone else tuple(combatants)
    prompt = Declare(
        offered, tuple(crowds), (), not_alone, seat=seat, purpose=Purpose.BLOCKERS, text="Declare blockers."
    )
    return (
        _with_requirements(game, prompt) if MustBlock in game.index.keys or MustBeBlocked in game.index.keys else prompt
    )


def _with_requirements(game: Game, prompt: Declare) -> Declare:
    """CR 509.1c. Builds a legal declaration that obeys what it can, as the default, and demands as much."""
    combatants, limits = list(prompt.combatants), {crowd.attacker: crowd for crowd in prompt.crowds}
    chosen: dict[int, ObjectId] = {}
    wishes = [_most_demanded(game, combatant) for combatant in combatants]

    def assign(row: int, attacker: ObjectId) -> bool:
        crowd, blockers = limits.get(attacker, Crowd(attacker, 1)), [r for r in chosen if chosen[r] == attacker]
        busy = {combatants[r].creature for r in blockers}
        free = (r for r, each in enumerate(combatants) if r not in chosen and attacker in each.candidates)
        free = (r for r in free if not _tax(game, combatants[r].creature))
        ranked = sorted(free, key=lambda r: (r != row, attacker not in wishes[r]))
        distinct = list(
            {combatants[r].creature: r for r in ranked[::-1] if combatants[r].creature not in busy}.values()
        )
        needed = max(1 + (combatants[row].creature in prompt.not_alone and not chosen), crowd.least - len(blockers))
        group = sorted(distinct, key=ranked.index)[:needed]
        if row not in group or len(group) < needed or len(blockers) + needed > (crowd.most or len(combatants)):
            return False
        chosen.update(dict.fromkeys(group, attacker))
        return True

    required = []
    for row, wanted in enumerate(wishes):
        if chosen.get(row) in wanted or (row not in chosen and any(assign(row, attacker) for attacker in wanted)):
            required.append(combatants[row].creature)
            combatants[row] = Combatant(combatants[row].creature, wanted)
    for attacker in dict.fromkeys(a for each in combatants for a in each.candidates):
        if game.ruled(MustBeBlocked, attacker):
            rows = (row for row, each in enumerate(combatants) if attacker in each.candidates and row not in chosen)
            if attacker in chosen.values() or any(assign(row, attacker) for row in rows):
                limits[attacker] = replace(limits.get(attacker, Crowd(attacker, 1)), required=True)
    default = tuple(
        pick for row, attacker in chosen.items() for pick in (row, combatants[row].candidates.index(attacker))
    )
    return replace(
        prompt, combatants=tuple(combatants), crowds=(*limits.values(),), required=(*required,), default=default
    )


def _most_demanded(game: Game, combatant: Combatant) -> tuple[ObjectId, ...]:
    """The attackers that it would obey the most requirements by blocking; none if it has no requirement."""
    if _tax(game, combatant.creature):
        return ()  # Nobody need pay to obey.
    demands = list(game.rules(MustBlock, combatant.creature))
    obeyed = {
        attacker: sum(rule.what is None or rule.what.includes(attacker, ctx) for rule, ctx in demands)
        + sum(rule.by_all for rule, _ in game.rules(MustBeBlocked, attacker))
        for attacker in combatant.candidates
    }
    return tuple(attacker for attacker, count in obeyed.items() if count == max(obeyed.values()) > 0)


def why_not_blocker(creature: GameObject) -> IllegalReason | None:
    """CR 509.1a."""
    if creature.tapped:
        return IllegalReason("it is tapped", "509.1a")
    return IllegalReason("it is a battle", "509.1a") if CardType.BATTLE in creature.now.types else None


def _crowd(game: Game, attacker: GameObject) -> Crowd | None:
    limits = [limit for limit, _ in game.rules(BlockedOnlyBy, attacker.id)]
    if Keyword.MENACE in attacker.now.abilities:
        limits.append(BlockedOnlyBy(least=2))
    if not limits:
        return None
    most = min((limit.most for limit in limits if limit.most is not None), default=None)
    return Crowd(attacker.id, max(limit.least for limit in limits), most)
