"""Costs to attack and to block (CR 508.1h-j, 509.1d-f)."""

from collections.abc import Iterable, Sequence

from domain.abilities.combat_restrictions import Tax
from domain.abilities.kinds import Cost
from domain.engine.choices import confirm
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.reversal import Reversal
from domain.events.slots import Slot
from domain.events.terms import Entity, ObjectId, Seat
from domain.rules.mana.payment import Bill

FREE = Cost()


def tax(game: Game, kind: type[Tax], creature: ObjectId, foes: Sequence[Entity]) -> Cost:
    """For one creature to attack or block these."""
    total = FREE
    for rule, ctx in game.rules(kind, creature):
        if rule.whom is None or any(rule.whom.includes(foe, ctx) for foe in foes):
            generic = rule.generic.value(ctx)
            total += rule.cost + Cost(f"{{{generic}}}" * (generic > 0))
    return total


def is_free(game: Game, kind: type[Tax], creature: ObjectId, foe: Entity) -> bool:
    return kind not in game.index.keys or tax(game, kind, creature, (foe,)) == FREE


def total_tax(game: Game, kind: type[Tax], pairs: Iterable[tuple[ObjectId, Entity]]) -> Cost:
    foes: dict[ObjectId, list[Entity]] = {}
    for creature, foe in pairs if kind in game.index.keys else ():
        foes.setdefault(creature, []).append(foe)
    return sum((tax(game, kind, *each) for each in foes.items()), FREE)


def pay_to_fight(game: Game, kind: type[Tax], pairs: Sequence[tuple[ObjectId, Entity]], verb: str) -> Procedure[None]:
    """Teammates each pay for their own creatures (CR 810.5)."""
    for seat in sorted({game.state.object(id).controller for id, _ in pairs}) if kind in game.index.keys else ():
        own = [pair for pair in pairs if game.state.object(pair[0]).controller == seat]
        if (cost := total_tax(game, kind, own)) != FREE:
            yield from _pay(game, seat, [*dict(own)], cost, verb)


def _pay(game: Game, seat: Seat, creatures: Sequence[ObjectId], cost: Cost, verb: str) -> Procedure[None]:
    ctx = game.context(creatures[0], seat)
    ctx.bind(Slot.CHOSEN, creatures)
    bill = Bill(ctx, cost, resolving=True)
    price = "the costs" if cost.actions else bill.mana
    if not bill.payable() or not (yield from confirm(game, seat, f"Pay {price} to {verb}?")):
        raise Reversal
    yield from bill.pay()
