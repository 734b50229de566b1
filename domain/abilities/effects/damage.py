"""Instructions about damage and life."""

from itertools import repeat
from typing import Annotated

from domain.abilities.amounts import ANY_NUMBER, ONE, Number
from domain.abilities.context import Context
from domain.abilities.needs import Need, Part, Place
from domain.abilities.node import Amount, Condition, Effect, Passive, Picked, Selector
from domain.abilities.restrictions import CantGainLife, CantLoseLife
from domain.abilities.selectors import Each
from domain.engine.choices import choose_entities, choose_number, divide, options_for
from domain.engine.prompts import Procedure
from domain.engine.proposals import perform
from domain.engine.secrecy import PUBLIC
from domain.events.combat import DamageDealt, DamageRemoved
from domain.events.players import ActionPerformed
from domain.events.slots import Quantity, Slot
from domain.events.terms import CardType, Entity, Zone, is_player
from domain.rules import life
from domain.rules.damage import Damage, deal_damage, lethal_damage
from domain.state.objects import GameObject

EACH_SOURCE = Each(Slot.EACH_SOURCE)


def amounts_for(entities: list[Entity], amount: Amount, ctx: Context) -> list[tuple[Entity, int]]:
    """Worked out for each of them, if it speaks of `Each`."""
    if amount.contains(Each):
        return [(entity, ctx.count(amount)) for entity in Each().over(entities, ctx)]
    return list(zip(entities, repeat(ctx.count(amount))))


def _lethal(ctx: Context, damage: Damage) -> int:
    return lethal_damage(ctx.game, ctx.state.object(damage.source), ctx.state.object(damage.to))


def _deal(ctx: Context, damages: list[Damage]) -> Procedure[int]:
    """Notes what was "dealt damage this way"."""
    start = len(ctx.state.log)
    total = yield from deal_damage(ctx.game, damages)
    dealt = ctx.state.history.since(DamageDealt, start + 1)
    ctx.bind(Slot.DAMAGED, (dict.fromkeys(event.to for event in dealt)))
    if excess := sum(event.excess for event in dealt):
        ctx.bind_number(Quantity.EXCESS, excess)
    return total


class Hit(Passive, frozen=True):
    """ "3 damage to any target"."""

    amount: Amount
    to: Picked


class HitTo(Passive, frozen=True):
    """ "Damage to any target equal to ...": the same, with the words the other way round."""

    to: Picked
    amount: Amount


class DealDamage(Effect, frozen=True):
    supplies = (EACH_SOURCE.name, Each().name)
    notes = (Slot.DAMAGED, Quantity.EXCESS)
    works_in = Place.INSTRUCTIONS | Place.COST
    measures, harmful = True, True
    source: Selector
    hits: tuple[Hit | HitTo, ...]
    unpreventable: bool = False
    overflows: Condition | None = None
    """If it holds, excess damage is dealt to the creature's controller instead (CR 120.4a)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        damages = []
        for source in EACH_SOURCE.over([obj.id for obj in ctx.about(self.source)], ctx):
            for hit in self.hits:
                amounts = amounts_for((yield from ctx.pick(hit.to)), hit.amount, ctx)
                damages += [Damage(source, *each, unpreventable=self.unpreventable) for each in amounts]
        for damage in damages[:] if self.overflows and self.overflows.holds(ctx) else ():
            if not is_player(damage.to) and (excess := damage.amount - _lethal(ctx, damage)) > 0:
                damage.amount -= excess
                damages.append(Damage(damage.source, ctx.state.object(damage.to).controller, excess))
        ctx.result((yield from _deal(ctx, damages)))


class DivideDamage(Effect, frozen=True):
    """As it was divided when the targets were chosen (CR 601.2d)."""

    notes = (Slot.DAMAGED, Quantity.EXCESS)
    harmful = True
    source: Selector
    among: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        shares = list(zip(self.among.select(ctx), ctx.bindings.shares, strict=False))
        yield from _deal(ctx, [Damage(obj.id, *share) for obj in ctx.about(self.source) for share in shares])


class Fight(Effect, frozen=True):
    """CR 701.14."""

    notes = (Slot.DAMAGED, Quantity.EXCESS)
    first: Picked
    second: Annotated[Selector | None, Part(supplies=(Need.CHOICE,))] = None
    """None if the first names both."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        ids = yield from ctx.permanents(self.first)
        ids += (yield from ctx.permanents(self.second)) if self.second else []
        if len(ids) == 2 and all(ctx.state.objects[id].is_creature for id in ids):
            yield from _fight(ctx, [(ids[0], ids[1])])


def _fight(ctx: Context, pairs: list[tuple[Entity, Entity]]) -> Procedure[None]:
    with ctx.game:
        for id in dict.fromkeys(id for pair in pairs for id in pair):
            ctx.game.emit(ActionPerformed(ctx.state.object(id).controller, "fight", object=id))
    blows = (blow for pair in pairs for blow in (pair, pair[::-1]))
    yield from _deal(ctx, [Damage(one, other, ctx.state.object(one).now.power or 0) for one, other in blows])


class FightInPairs(Effect, frozen=True):
    """Each of the first fights a different one of the second, all at once. The actor pairs them."""

    first: Selector
    second: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        sides = [[obj.id for obj in _creatures(ctx, side)] for side in (self.second, self.first)]
        fewer, more = sorted(sides, key=len)
        alike = len({(obj.now, *obj.counters.items()) for obj in map(ctx.state.object, more)}) == 1
        pairs = []
        for id in fewer:
            text = f"Choose what {ctx.state.name(id) or 'a creature'} fights."
            able = more[:1] if alike else more
            for other in (yield from choose_entities(ctx.game, ctx.you, able, 1, 1, text, id, depends_on=PUBLIC)):
                pairs.append((id, other))
                more.remove(other)
        yield from _fight(ctx, pairs)


def _creatures(ctx: Context, what: Selector) -> list[GameObject]:
    objects = map(ctx.state.object, ctx.present(what.select(ctx)))
    return [obj for obj in objects if obj.zone is Zone.BATTLEFIELD and obj.is_creature]


class GainLife(Effect, frozen=True):
    works_in = Place.INSTRUCTIONS | Place.COST
    harmful, is_life_gain = False, True
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from perform(ctx.game, [life.GainLife(seat, ctx.count(self.amount)) for seat in ctx.each_actor()])

    def possible(self, ctx: Context) -> bool:
        """CR 119.7."""
        return not ctx.game.team_is_ruled(CantGainLife, ctx.you) or self.amount.value(ctx) <= 0


class LoseLife(Effect, frozen=True):
    measures, harmful = True, True
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        lost = yield from perform(ctx.game, [life.LoseLife(seat, ctx.count(self.amount)) for seat in ctx.each_actor()])
        ctx.result(sum(loss.amount for loss in lost if isinstance(loss, life.LoseLife)))

    def possible(self, ctx: Context) -> bool:
        return not ctx.game.team_is_ruled(CantLoseLife, ctx.you) or self.amount.value(ctx) <= 0


class PayLife(LoseLife, frozen=True):
    works_in = Place.INSTRUCTIONS | Place.COST
    is_payment = True
    as_cost: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        amounts = {seat: ctx.count(self.amount) for seat in ctx.each_actor()}
        ctx.result((yield from life.pay_life(ctx.game, amounts)))

    def possible(self, ctx: Context) -> bool:
        """CR 119.4."""
        most = life.payable(ctx, as_cost=self.as_cost)
        return self.amount.is_defined(ctx) and self.amount.value(ctx) <= most

    def life_paid(self, ctx: Context) -> int:
        return max(0, self.amount.value(ctx))


class PayAnyLife(Effect, frozen=True):
    measures = True
    most: Amount | None = None

    def resolve(self, ctx: Context) -> Procedure[None]:
        most = ctx.state.players[ctx.you].life * PayLife(ONE).possible(ctx)
        most = min(most, ctx.count(self.most)) if self.most else most
        amount = yield from choose_number(
            ctx.game, ctx.you, 0, most, "Pay how much life?", ctx.source, depends_on=PUBLIC
        )
        yield from PayLife(Number(amount)).resolve(ctx)


class DivideEvenly(Effect, frozen=True):
    """Among the targets that are still legal, rounded down."""

    notes = (Slot.DAMAGED, Quantity.EXCESS)
    harmful = True
    source: Selector
    total: Amount
    among: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        recipients = yield from ctx.pick(self.among)
        share = ctx.count(self.total) // max(1, len(recipients))
        yield from _deal(ctx, [Damage(obj.id, to, share) for obj in ctx.about(self.source) for to in recipients])


class DivideNow(Effect, frozen=True):
    """The source's controller divides it as the instruction is followed, and may leave any of them out."""

    notes = (Slot.DAMAGED, Quantity.EXCESS)
    harmful = True
    source: Selector
    total: Amount
    among: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        for obj in ctx.about(self.source):
            among, total = ctx.present(self.among.select(ctx)), ctx.count(self.total)
            if among and total:
                options, text = options_for(ctx.game, among), f"Divide {total} damage."
                shares = yield from divide(ctx.game, obj.controller, options, total, 0, text, obj.id)
                yield from _deal(ctx, [Damage(obj.id, *each) for each in zip(among, shares, strict=True)])


class Endurance(Amount, frozen=True):
    """A player's life total, a planeswalker's loyalty or a creature's toughness. Nothing limits a battle's."""

    of: Selector

    def value(self, ctx: Context) -> int:
        limits = [ctx.state.players[seat].life for seat in self.of.select(ctx) if is_player(seat)]
        for obj in ctx.about(self.of):
            limits += [obj.now.toughness or 0] * obj.is_creature
            limits += [obj.counters.get("loyalty", 0)] * (CardType.PLANESWALKER in obj.now.types)
        return min(limits, default=ANY_NUMBER.number)


class RemoveDamage(Effect, frozen=True):
    harmful = False
    what: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        if damaged := tuple(id for id in (yield from ctx.permanents(self.what)) if ctx.state.objects[id].damage):
            ctx.game.emit(DamageRemoved(damaged))
