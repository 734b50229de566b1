"""Costs paid with any number of objects that add up to a total."""

from domain.abilities.amounts import Statistic
from domain.abilities.context import Context
from domain.abilities.effects.zones import carry_out
from domain.abilities.node import Effect, Selector
from domain.events.terms import ObjectId, Zone
from domain.rules.choices import choose_entities
from domain.rules.permanents import tap
from domain.rules.prompts import Procedure
from domain.rules.zones import Move


class PayInTotal(Effect, frozen=True):
    """The payer is asked again until the total is reached, and may go past it."""

    is_payment = True
    among: Selector
    statistic: Statistic
    total: int

    def _worth(self, ctx: Context) -> dict[ObjectId, int]:
        """The greatest first."""
        worth = ((obj.id, self.statistic.of(obj)) for obj in ctx.about(self.among))
        return dict(sorted((pair for pair in worth if pair[1] >= 0), key=lambda pair: -pair[1]))

    def possible(self, ctx: Context) -> bool:
        return sum(self._worth(ctx).values()) >= self.total

    def choose(self, ctx: Context, verb: str) -> Procedure[list[ObjectId]]:
        worth, chosen = self._worth(ctx), list[ObjectId]()
        while (short := self.total - sum(worth[id] for id in chosen)) > 0:
            if not (left := [id for id in ctx.present(worth) if id not in chosen]):
                break
            text = f"{verb} any number with total {self.statistic.name.lower().replace('_', ' ')} {short} or greater."
            chosen += yield from choose_entities(ctx.game, ctx.you, left, 1, len(left), text, ctx.source, harmful=True)
        return ctx.present(chosen)


class TapInTotal(PayInTotal, frozen=True):
    """Crew and saddle (CR 702.122a, 702.171a)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        tap(ctx.game, (yield from self.choose(ctx, "Tap")))


class ExileInTotal(PayInTotal, frozen=True):
    """Collecting evidence (CR 701.59a)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from carry_out(ctx, [Move(id, Zone.EXILE) for id in (yield from self.choose(ctx, "Exile"))])
