"""Paired creatures (CR 702.95)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.node import Effect, Filter, Picked, Reads, Selector
from domain.engine.prompts import Procedure
from domain.events.facts import PairedWith
from domain.events.objects import Noted
from domain.events.terms import Entity
from domain.rules.permanents import partner_of
from domain.state.objects import GameObject


class Pair(Effect, frozen=True):
    """CR 702.95c. Each notes the other, and who controlled them then."""

    first: Picked
    second: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        ids = [*(yield from ctx.permanents(self.first)), *(yield from ctx.permanents(self.second))]
        able = [obj for obj in map(ctx.state.object, ids) if obj.is_creature and obj.controller == ctx.controller]
        if len(able) == 2 and not any(partner_of(ctx.state, obj) for obj in able):
            with ctx.game:
                for one, other in (ids, ids[::-1]):
                    ctx.game.emit(Noted(one, PairedWith((other,), ctx.controller)))


class BothOfPair(Selector, frozen=True):
    reads = Reads.THE_BOARD

    def select(self, ctx: Context) -> Sequence[Entity]:
        partner = partner_of(ctx.state, ctx.this)
        return (ctx.source, partner.id) if partner else ()


class PairedWithOne(Filter, frozen=True):
    reads = Reads.THE_BOARD
    like: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        partner = partner_of(ctx.state, obj)
        return partner is not None and self.like.includes(partner.id, ctx)
