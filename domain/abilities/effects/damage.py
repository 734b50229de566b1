"""Instructions about damage and life."""

from domain.abilities.context import Context
from domain.abilities.node import Amount, Effect, Node, Selector
from domain.events.values import Note
from domain.rules import life
from domain.rules.damage import Damage, deal_damage
from domain.rules.prompts import Procedure
from domain.rules.proposals import perform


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
        sources = ctx.about(self.source)
        for hit in self.hits:
            recipients = yield from ctx.pick(hit.to)
            for source in sources:
                ctx.affected = source.id
                amount = ctx.count(hit.amount)
                damages += [Damage(source.id, recipient, amount) for recipient in recipients]
        ctx.result((yield from deal_damage(ctx.game, damages)))
        ctx.note(Note("damaged", tuple(damage.to for damage in damages if damage.amount > 0)))


class DivideDamage(Effect, frozen=True):
    """As it was divided when the targets were chosen (CR 601.2d)."""

    harmful = True
    source: Selector
    among: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        shares = list(zip(self.among.select(ctx), ctx.bindings.shares, strict=False))
        yield from deal_damage(ctx.game, [Damage(obj.id, *share) for obj in ctx.about(self.source) for share in shares])


class Fight(Effect, frozen=True):
    """CR 701.14."""

    first: Selector
    second: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        ids = [*(yield from ctx.permanents(self.first)), *(yield from ctx.permanents(self.second))]
        pair = [ctx.state.objects[id] for id in ids]
        if len(pair) == 2 and all(obj.is_creature for obj in pair):
            blows = zip(pair, reversed(pair), strict=True)
            yield from deal_damage(ctx.game, [Damage(one.id, other.id, one.now.power or 0) for one, other in blows])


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
