"""Assigning and dealing combat damage (CR 510)."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.combat_restrictions import (
    AssignsDamageByToughness,
    AssignsNoCombatDamage,
    DividesAttackersDamage,
    MayAssignAsUnblocked,
    MayAssignTo,
)
from domain.abilities.keywords import Keyword
from domain.engine.choices import ask, choose_entities, confirm, divide, options_for
from domain.engine.game import Game
from domain.engine.prompts import Divide, Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.combat import StruckFirst
from domain.events.terms import CardType, Entity, ObjectId, Purpose, Seat, Step, is_player
from domain.events.turn import StepsChanged
from domain.rules.combat.bands import takes_over_assignment
from domain.rules.combat.defenders import is_attacked
from domain.rules.damage import Damage, deal_damage, lethal_damage
from domain.state.objects import GameObject
from domain.state.state import State


def _strikes_first(creature: GameObject) -> bool:
    return Keyword.FIRST_STRIKE in creature.now.abilities or Keyword.DOUBLE_STRIKE in creature.now.abilities


def _fighting(state: State) -> list[GameObject]:
    return [state.objects[id] for id in state.attackers + state.blockers]


def plan_first_strike(game: Game) -> None:
    """CR 510.4."""
    if any(map(_strikes_first, _fighting(game.state))):
        game.emit(StepsChanged((Step.FIRST_STRIKE_DAMAGE, *game.state.steps), rule="510.4"))


def strike(game: Game) -> Procedure[None]:
    state = game.state
    if state.step is Step.FIRST_STRIKE_DAMAGE:
        strikers = list(filter(_strikes_first, _fighting(state)))
        game.emit(StruckFirst(tuple(creature.id for creature in strikers), rule="510.4"))
    else:
        strikers = [c for c in _fighting(state) if not c.struck_first or Keyword.DOUBLE_STRIKE in c.now.abilities]
    blockers: dict[ObjectId, list[ObjectId]] = {}
    for id in state.blockers:
        for attacker in state.objects[id].blocking:
            blockers.setdefault(attacker, []).append(id)
    shares, assigned = {}, Counter[Entity]()
    for creature in sorted(strikers, key=_turn_to_assign):
        shares[creature.id] = yield from _assign(game, creature, blockers.get(creature.id, []), assigned)
        for recipient, amount in shares[creature.id]:
            victim = state.objects.get(recipient) if Keyword.DEATHTOUCH in creature.now.abilities and amount else None
            assigned[recipient] += max(amount, victim.now.toughness or 0) if victim else amount  # CR 702.2c
    damages = [
        Damage(creature.id, recipient, amount, combat=True, rule="510.2")
        for creature in strikers
        for recipient, amount in shares[creature.id]
    ]
    yield from deal_damage(game, [damage for damage in damages if state.exists(damage.source)])


def _turn_to_assign(creature: GameObject) -> tuple[bool, bool, bool]:
    """Attackers go first, and of them tramplers last, since they count what the others assign (CR 702.19b-c)."""
    if creature.attacking is None:
        return True, False, False
    return (
        False,
        Keyword.TRAMPLE_OVER_PLANESWALKERS in creature.now.abilities,
        Keyword.TRAMPLE in creature.now.abilities,
    )


def _assign(
    game: Game, creature: GameObject, blockers: list[ObjectId], assigned: Counter[Entity]
) -> Procedure[list[tuple[Entity, int]]]:
    """CR 510.1. `assigned` is what other creatures have assigned in this step."""
    state = game.state
    by_toughness = game.ruled(AssignsDamageByToughness, creature.id)
    total = (creature.now.toughness if by_toughness else creature.now.power) or 0
    opposed = [id for id in creature.blocking if id in state.attackers] or [id for id in blockers if state.exists(id)]
    defender = creature.attacking
    if game.ruled(AssignsNoCombatDamage, creature.id):
        return []
    text = f"Have {creature.now.name} assign its damage as though it weren't blocked?"
    rules = [rule for rule, _ in game.rules(MayAssignAsUnblocked, creature.id)] if creature.blocked else []
    if MayAssignTo in game.index.keys and (shares := (yield from _assign_elsewhere(game, creature, total))):
        return shares
    if rules and defender is not None:
        must = any(rule.must for rule in rules)
        if must or (yield from confirm(game, creature.controller, text, creature.id)):
            return [(defender, total)] if is_attacked(state, creature, defender) else []
    if Keyword.TRAMPLE_OVER_PLANESWALKERS in creature.now.abilities:
        return (yield from _over_planeswalker(game, creature, total, opposed, assigned))
    through = not creature.blocked or Keyword.TRAMPLE in creature.now.abilities
    beyond = [defender] if defender is not None and through and is_attacked(state, creature, defender) else []
    return (yield from _divide(game, creature, total, opposed, beyond, assigned))


def _over_planeswalker(
    game: Game, creature: GameObject, total: int, opposed: list[ObjectId], assigned: Counter[Entity]
) -> Procedure[list[tuple[Entity, int]]]:
    """CR 702.19c-e."""
    state, defender, seat = game.state, creature.attacking, creature.defending_player
    walker = (
        defender is not None and not is_player(defender) and CardType.PLANESWALKER in state.object(defender).now.types
    )
    attacked = [defender] if defender is not None and is_attacked(state, creature, defender) else []
    behind = [seat] if walker and seat is not None and state.exists(seat) else []
    shares = yield from _divide(game, creature, total, opposed, attacked or behind, assigned)
    if attacked and behind:
        loyalty = max(0, state.counters(attacked[0]).get("loyalty", 0) - assigned[attacked[0]])
        if (share := shares[-1][1]) > loyalty:
            shares[-1:] = yield from _divide(game, creature, share, attacked, behind, assigned, (loyalty,))
    return shares


def _divide(
    game: Game,
    creature: GameObject,
    total: int,
    opposed: list[ObjectId],
    beyond: list[Entity],
    assigned: Counter[Entity],
    lethal: tuple[int, ...] = (),
) -> Procedure[list[tuple[Entity, int]]]:
    """Those `beyond` get a share only once the others have lethal damage (CR 702.19b)."""
    state, recipients = game.state, opposed + beyond
    if total <= 0 or len(recipients) < 2:
        return [(recipient, total) for recipient in recipients]
    alone = lethal or tuple(lethal_damage(game, creature, state.objects[id]) for id in opposed)
    lethal = lethal or tuple(_still_lethal(game, creature, state.objects[id], assigned[id]) for id in opposed)
    attacked = creature.attacking is not None and game.ruled(DividesAttackersDamage, creature.attacking)
    banded = bool(opposed) and (attacked or takes_over_assignment(game, opposed))
    picks = (  # By default it does not count on another attacker's damage, which may be prevented.
        _sparing(total, lethal) + (0,) * len(beyond) if banded else _filling(total, (*alone, *[total] * len(beyond)))
    )
    if len(opposed) > 1 or total > sum(lethal):
        text, options = f"Assign {total} combat damage.", options_for(game, recipients)
        taker = creature.defending_player if attacked else _with_banding(game, opposed) if banded else None
        prompt = Divide(
            options,
            total,
            0,
            lethal,
            seat=taker if banded and taker is not None else creature.controller,
            purpose=Purpose.COMBAT_DAMAGE,
            text=text,
            source=creature.id,
            default=picks,
        )
        _, picks = yield from ask(game, lambda: prompt)
    return list(zip(recipients, picks, strict=True))


def _with_banding(game: Game, opposed: list[ObjectId]) -> Seat:
    """Of teammates whose creatures fight side by side, the one who assigns for them."""
    creatures = [game.state.objects[id] for id in opposed]
    return next((obj for obj in creatures if Keyword.BANDING in obj.now.abilities), creatures[0]).controller


def _still_lethal(game: Game, source: GameObject, creature: GameObject, assigned: int) -> int:
    return lethal_damage(game, source, replace(creature, damage=creature.damage + assigned) if assigned else creature)


def _filling(total: int, amounts: Sequence[int]) -> tuple[int, ...]:
    """So much for each in turn, and whatever is left for the last."""
    shares = []
    for amount in amounts:
        shares.append(min(amount, total))
        total -= shares[-1]
    return (*shares[:-1], shares[-1] + total)


def _sparing(total: int, lethal: Sequence[int]) -> tuple[int, ...]:
    """For a player who assigns damage to their own creatures: so that none dies, or else only the last."""
    spare = [max(0, amount - 1) for amount in lethal]
    return _filling(total, spare if total <= sum(spare) else [0] * len(spare))


def _assign_elsewhere(game: Game, creature: GameObject, total: int) -> Procedure[list[tuple[Entity, int]]]:
    """Nothing, unless an effect offers other recipients and its controller takes that up."""
    seat, id = creature.controller, creature.id
    for rule, ctx in list(game.rules(MayAssignTo, id)):
        among, text = ctx.present(rule.among.select(ctx)), f"Assign {creature.now.name}'s damage as its ability allows?"
        if among and total > 0 and (yield from confirm(game, seat, text, id)):
            text = f"Assign {total} combat damage."
            if not rule.divided:
                among = yield from choose_entities(game, seat, among, 1, 1, text, id, harmful=True, depends_on=PUBLIC)
            shares = (yield from divide(game, seat, options_for(game, among), total, 0, text, id)) if among else ()
            return list(zip(among, shares, strict=True))
    return []
