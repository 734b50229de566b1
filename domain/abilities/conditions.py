"""Conditions: what follows "if", "unless" and "as long as"."""

from domain.abilities.amounts import Period, with_departed
from domain.abilities.context import Context
from domain.abilities.filters import Comparison
from domain.abilities.needs import Link, Needs
from domain.abilities.node import Amount, Condition, Filter, Reads, Selector
from domain.abilities.payments import instance_of, times_paid
from domain.events.stack import SpellCast
from domain.events.terms import ObjectKind, Phase, Step, Zone
from domain.events.turn import StepBegan


class Logic(Condition, frozen=True):
    """A condition that depends on nothing but its parts."""

    reads = Reads.ITS_OBJECT


class Negated(Logic, frozen=True):
    condition: Condition

    def holds(self, ctx: Context) -> bool:
        return not self.condition.holds(ctx)


class Both(Logic, frozen=True):
    first: Condition
    second: Condition

    def holds(self, ctx: Context) -> bool:
        return self.first.holds(ctx) and self.second.holds(ctx)


class Either(Logic, frozen=True):
    first: Condition
    second: Condition

    def holds(self, ctx: Context) -> bool:
        return self.first.holds(ctx) or self.second.holds(ctx)


class Compares(Logic, frozen=True):
    left: Amount
    comparison: Comparison
    right: Amount

    def holds(self, ctx: Context) -> bool:
        return self.comparison(self.left.value(ctx), self.right.value(ctx))


class TrueOf(Logic, frozen=True):
    """The condition holds with at least one of these players as the actor."""

    who: Selector
    condition: Condition

    def holds(self, ctx: Context) -> bool:
        return any(self.condition.holds(ctx.by(seat)) for seat in with_departed(self.who, self.condition, ctx))


class Fits(Condition, frozen=True):
    """ "If it's a creature", "as long as ~ is untapped"."""

    reads = Reads.ITS_SELECTION
    what: Selector
    filters: tuple[Filter, ...]

    def holds(self, ctx: Context) -> bool:
        return any(all(test.test(obj, ctx) for test in self.filters) for obj in ctx.about(self.what))


class StillFits(Fits, frozen=True):
    """In a duration, which last known information does not keep going (CR 611.2b)."""

    def holds(self, ctx: Context) -> bool:
        return bool(ctx.present(self.what.select(ctx))) and super().holds(ctx)


class IsIn(Condition, frozen=True):
    reads_faces = False
    reads = Reads.THE_BOARD
    what: Selector
    zone: Zone

    def holds(self, ctx: Context) -> bool:
        return any(ctx.state.objects[id].zone is self.zone for id in ctx.present(self.what.select(ctx)))


class CostPaid(Logic, frozen=True):
    """The source was cast with this optional or alternative cost."""

    keyword: str

    def holds(self, ctx: Context) -> bool:
        return times_paid(ctx, self.keyword) > 0 or self.keyword == ctx.this.bindings.way

    @property
    def needs(self) -> Needs:
        return (Link(self.keyword),) if self.keyword in ("alternative", "additional") else ()


class IsFirstInstance(Logic, frozen=True):
    """Of a triggered ability. Where each instance triggers only for its own use and all do the same, one can stand
    for whichever was used."""

    def holds(self, ctx: Context) -> bool:
        return not instance_of(ctx.bindings)


class WasCast(Logic, frozen=True):
    what: Selector
    origin: Zone | None = None
    by: Selector | None = None

    def holds(self, ctx: Context) -> bool:
        objects = map(ctx.state.object, self.what.select(ctx))
        spells = {obj.id if obj.zone is Zone.STACK else obj.was for obj in objects}
        return any(
            self.origin in (None, cast.origin) and (self.by is None or self.by.includes(cast.player, ctx))
            for cast in ctx.state.history.this_game(SpellCast)
            if cast.spell in spells
        )


class During(Condition, frozen=True):
    """It is one of these steps (any, if none is given) of one of these players' turns."""

    reads, reads_turn = Reads.ITS_OBJECT, True
    whose: Selector
    steps: tuple[Step, ...] = ()

    def holds(self, ctx: Context) -> bool:
        return (not self.steps or ctx.state.step in self.steps) and self.whose.includes_any_with(ctx.state.active, ctx)


class BlockersWereDeclared(Condition, frozen=True):
    """In the latest combat, which skips that step if nothing attacks (CR 506.7f)."""

    def holds(self, ctx: Context) -> bool:
        steps = Period.THIS_COMBAT.events(ctx.state, StepBegan)
        return any(isinstance(began, StepBegan) and began.step is Step.DECLARE_BLOCKERS for began in steps)


class SorceryTiming(Condition, frozen=True):
    """CR 307.1."""

    def holds(self, ctx: Context) -> bool:
        return ctx.state.phase is Phase.MAIN and ctx.state.is_active(ctx.controller) and not ctx.state.stack


class BeingCast(Condition, frozen=True):
    """The source is a card that is about to be cast, or whose casting is not complete."""

    def holds(self, ctx: Context) -> bool:
        cast = any(event.spell == ctx.source for event in ctx.state.this_turn(SpellCast))
        return not cast and not (ctx.this.kind is ObjectKind.COPY and ctx.this.zone is Zone.STACK and not ctx.this.was)
