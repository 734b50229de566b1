"""Declaring blockers (CR 509)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import filterfalse

from domain.abilities.combat_quotas import fitting
from domain.abilities.combat_restrictions import (
    BlockedOnlyBy,
    BlocksChosenBy,
    BlocksMore,
    BlocksWhileTapped,
    BlockTax,
    CantBlockAlone,
    MustBeBlocked,
    MustBlock,
)
from domain.abilities.keywords import Keyword
from domain.engine.choices import ask
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason
from domain.engine.prompts import Combatant, Crowd, Declare, Procedure, Quota
from domain.engine.reversal import attempt
from domain.events.combat import BecameBlocked, Blocked, WentUnblocked
from domain.events.terms import CardType, ObjectId, Purpose, Seat
from domain.rules.combat.defenders import attackers_against
from domain.rules.combat.evasion import by_candidates
from domain.rules.combat.joining import band_of
from domain.rules.combat.quotas import explained, sides_of, with_quotas
from domain.rules.combat.taxes import FREE, is_free, pay_to_fight, total_tax
from domain.rules.combat.together import declare_together
from domain.state.objects import GameObject


def declare_blockers(game: Game) -> Procedure[None]:
    """CR 509.1, by each defending player in turn (CR 802.4) or by the defending team (CR 805.10d)."""
    state = game.state
    blocks: list[tuple[ObjectId, ObjectId]] = []
    for team in state.teams_of(state.opponents(state.active)):
        blocks += yield from _declare(game, team[0])
    blocks = [pair for pair in blocks if all(map(state.exists, pair))]
    blocks = list(dict.fromkeys((id, member) for id, attacker in blocks for member in band_of(state, attacker)))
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
        build = partial(block_prompt, game, seat)
        prompt, picks = yield from (
            declare_together(game, build)
            if _chooser(game, seat) is None
            else ask(game, build, lambda it: it.combatants)
        )
        blocks = prompt.pairs(picks)
        free = total_tax(game, BlockTax, blocks) == FREE
        if free or (yield from attempt(game, seat, pay_to_fight(game, BlockTax, blocks, "block"))):
            return blocks


def _chooser(game: Game, seat: Seat) -> Seat | None:
    """The latest effect that has another player declare the blockers decides who."""
    rules = (each for member in game.state.team(seat) for each in game.rules(BlocksChosenBy, member))
    named = [who for rule, ctx in rules for who in ctx.present(rule.who.select(ctx))]
    return named[-1] if named else None


def block_prompt(game: Game, seat: Seat) -> Declare:
    """For all of that player's team."""
    state, team = game.state, game.state.team(seat)
    attackers = attackers_against(state, seat)
    mine = (obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller in team)
    able = [obj for obj in mine if obj.is_creature and not why_not_blocker(game, obj)]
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
        for _ in range(min(len(rows[obj.id]), 1 + sum(rule.value(ctx) for rule, ctx in game.rules(BlocksMore, obj.id))))
    ]
    creatures = dict.fromkeys(each.creature for each in combatants)
    not_alone = tuple(id for id in creatures if game.ruled(CantBlockAlone, id))
    offered = () if len(creatures) == 1 and not_alone else tuple(combatants)
    chooser = seat if (named := _chooser(game, seat)) is None else named
    text = "Declare blockers." if chooser in team else "Declare the defending player's blockers."
    prompt = Declare(offered, tuple(crowds), (), not_alone, seat=chooser, purpose=Purpose.BLOCKERS, text=text)
    demands = _demands(game, prompt) if MustBlock in game.index.keys or MustBeBlocked in game.index.keys else ()
    return with_quotas(game, seat, prompt, list(demands), partial(is_free, game, BlockTax))


def _demands(game: Game, prompt: Declare) -> Iterator[Quota]:
    """The requirements that each creature block, and then those that each attacker be blocked."""
    sides = sides_of(prompt)
    musts = {attacker: found for attacker in sides.foes if (found := list(game.rules(MustBeBlocked, attacker)))}
    lures = {id: theirs for id in musts if (theirs := [ctx for rule, ctx in musts[id] if rule.by_all])}
    for id, foes in {each.creature: each.candidates for each in prompt.combatants}.items():
        for must, ctx in game.rules(MustBlock, id):
            yield explained(Quota((id,), fitting(must.what, foes, ctx), 1), ctx)
        for attacker in filter(lures.__contains__, foes) if lures else ():
            yield from (explained(Quota((id,), (attacker,), 1), ctx) for ctx in lures[attacker])
    for attacker, rules in musts.items():
        yield from (explained(Quota(sides.creatures, (attacker,), 1), ctx) for rule, ctx in rules if not rule.by_all)


def why_not_blocker(game: Game, creature: GameObject) -> IllegalReason | None:
    """CR 509.1a."""
    if creature.tapped and not game.ruled(BlocksWhileTapped, creature.id):
        return IllegalReason("it is tapped", "509.1a")
    return IllegalReason("it is a battle", "509.1a") if CardType.BATTLE in creature.now.types else None


def _crowd(game: Game, attacker: GameObject) -> Crowd | None:
    limits = [limit for limit, _ in game.rules(BlockedOnlyBy, attacker.id)]
    if Keyword.MENACE in attacker.now.abilities:
        limits.append(BlockedOnlyBy(least=2))
    if any(limit.everyone for limit in limits):
        theirs = (obj for obj in map(game.state.object, game.state.battlefield) if obj.is_creature)
        limits.append(BlockedOnlyBy(least=sum(obj.controller == attacker.defending_player for obj in theirs)))
    if not limits:
        return None
    most = min((limit.most for limit in limits if limit.most is not None), default=None)
    return Crowd(attacker.id, max(limit.least for limit in limits), most)
