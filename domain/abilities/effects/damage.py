"""Instructions about damage and life."""

from itertools import repeat

from domain.abilities.context import Context
from domain.abilities.node import Amount, Effect, Node, Selector
from domain.abilities.selectors import Each
from domain.events.combat import DamageDealt
from domain.events.terms import Entity
from domain.events.values import Note
from domain.rules import life
from domain.rules.damage import Damage, deal_damage
from domain.rules.prompts import Procedure
from domain.rules.proposals import perform

EACH_SOURCE = Each("each source")


def amounts_for(entities: list[Entity], amount: Amount, ctx: Context) -> list[tuple[Entity, int]]:
    """Worked out for each of them, if it speaks of `Each`."""
    if amount.contains(Each):
        return [(entity, ctx.count(amount)) for entity in Each().over(entities, ctx)]
    return list(zip(entities, repeat(ctx.count(amount))))


def _deal(ctx: Context, damages: list[Damage]) -> Procedure[int]:
    """Notes what was "dealt damage this way"."""
    start = len(ctx.state.log)
    total = yield from deal_damage(ctx.game, damages)
    dealt = (event.to for event in ctx.state.history.since(DamageDealt, start + 1))
    ctx.note(Note("damaged", tuple(dict.fromkeys(dealt))))
    return total


class Hit(Node, frozen=True):
    """ "3 damage to any target"."""

    amount: Amount
    to: Selector


class HitTo(Node, frozen=True):
    """ "Damage to any target equal to ...": the same, with the words the other way round."""

    to: Selector
    amount: Amount


class DealDamage(Effect, frozen=True):
    measures, harmful = True, True
    source: Selector
    hits: tuple[Hit | HitTo, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        damages = []
        for source in EACH_SOURCE.over([obj.id for obj in ctx.about(self.source)], ctx):
            for hit in self.hits:
                amounts = amounts_for((yield from ctx.pick(hit.to)), hit.amount, ctx)
                damages += [Damage(source, recipient, amount) for recipient, amount in amounts]
        ctx.result((yield from _deal(ctx, damages)))


class DivideDamage(Effect, frozen=True):
    """As it was divided when the targets were chosen (CR 601.2d)."""

    harmful = True
    source: Selector
    among: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        shares = list(zip(self.among.select(ctx), ctx.bindings.shares, strict=False))
        yield from _deal(ctx, [Damage(obj.id, *share) for obj in ctx.about(self.source) for share in shares])


class Fight(Effect, frozen=True):
    """CR 701.14."""

    first: Selector
    second: Selector | None = None
    """None if the first names both."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        ids = yield from ctx.permanents(self.first)
        ids += (yield from ctx.permanents(self.second)) if self.second else []
        pair = [ctx.state.objects[id] for id in ids]
        if len(pair) == 2 and all(obj.is_creature for obj in pair):
            blows = zip(pair, reversed(pair), strict=True)
            yield from _deal(ctx, [Damage(one.id, other.id, one.now.power or 0) for one, other in blows])


class GainLife(Effect, frozen=True):
    harmful = False
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from perform(ctx.game, [life.GainLife(seat, ctx.count(self.amount)) for seat in ctx.each_actor()])


class LoseLife(Effect, frozen=True):
    measures, harmful = True, True
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        lost = yield from perform(ctx.game, [life.LoseLife(seat, ctx.count(self.amount)) for seat in ctx.each_actor()])
        ctx.result(sum(loss.amount for loss in lost if isinstance(loss, life.LoseLife)))


class PayLife(LoseLife, frozen=True):
    is_payment = True

    def possible(self, ctx: Context) -> bool:
        """CR 119.4."""
        return self.amount.value(ctx) <= max(0, ctx.state.players[ctx.you].life)


class SetLife(Effect, frozen=True):
    """CR 119.5."""

    total: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        changes = {seat: ctx.count(self.total) - ctx.state.players[seat].life for seat in ctx.each_actor()}
        yield from perform(
            ctx.game, [(life.GainLife if by > 0 else life.LoseLife)(s, abs(by)) for s, by in changes.items()]
        )
