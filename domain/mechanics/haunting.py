"""Cards that are exiled to stay with a creature: haunt and cipher (CR 702.55, 702.99)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.effects.zones import carry_out
from domain.abilities.node import Condition, Effect, Picked, Reads, Selector
from domain.abilities.past import has_resolved
from domain.engine.prompts import Procedure
from domain.events.facts import LinkedTo, Relation
from domain.events.objects import Noted
from domain.events.terms import Entity, Zone
from domain.rules.zones.zone_changes import ZoneChange


class ExileOnto(Effect, frozen=True):
    """The source."""

    creature: Picked

    def possible(self, ctx: Context) -> bool:
        return self.creature.available(ctx)

    def resolve(self, ctx: Context) -> Procedure[None]:
        for host in (yield from ctx.permanents(self.creature)):
            moved = yield from carry_out(ctx, [ZoneChange(id, Zone.EXILE) for id in ctx.present((ctx.source,))])
            for card in ctx.present(moved):
                ctx.game.emit(Noted(card, LinkedTo((host,), Relation.HOST)))


class Haunted(Selector, frozen=True):
    """Or the creature that the source is encoded on."""

    reads = Reads.THE_BOARD

    def select(self, ctx: Context) -> Sequence[Entity]:
        return ctx.this.linked(Relation.HOST)


class HasResolved(Condition, frozen=True):
    """The spell that the source was began to resolve, rather than losing all its targets."""

    def holds(self, ctx: Context) -> bool:
        return ctx.this.was is not None and has_resolved(ctx.state, ctx.this.was)
