"""Happenings in which something is lost: control, a host, life, or a spell."""

from domain.abilities.context import Context
from domain.abilities.filters import Comparison
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Match, ObjectPattern, PlayerPattern, Selector
from domain.abilities.past import controller_before
from domain.abilities.patterns import Narrowed
from domain.abilities.selectors import Source
from domain.events.base import Event
from domain.events.objects import Attached, ControlChanged, ObjectCeased, ObjectMoved
from domain.events.players import LifeLost
from domain.events.slots import Quantity, Slot
from domain.events.stack import Countered
from domain.events.terms import Zone


class ChangesHands(PlayerPattern, frozen=True):
    """Another player gains control of it from one of these. Leaving the battlefield is the other way to lose it."""

    watches, gives = ControlChanged, (Slot.IT, Slot.PLAYER)
    what: Selector
    delayed: bool = False
    """It is a delayed trigger's, whose controller never changes."""

    def match(self, event: ControlChanged, ctx: Context) -> Match | None:
        if not self.what.includes(event.object, ctx):
            return None
        before = controller_before(ctx.state, ctx.state.object(event.object), event.n)
        if event.object == ctx.source and not self.delayed:  # CR 603.10d: the ability was still theirs.
            ctx.controller, ctx.actors = before, (before,)
        return (Slot.IT.of(event.object), Slot.PLAYER.of(before)) if self.who.includes(before, ctx) else None


class BecomesUnattached(ObjectPattern, frozen=True):
    """Also by being attached to something else, or by leaving the battlefield (CR 701.3d)."""

    watches, gives = Attached, (Slot.OTHER, Slot.IT)
    host: Selector

    @property
    def kinds(self) -> tuple[type[Event], ...]:
        return Attached, ObjectMoved, ObjectCeased

    def match(self, event: Attached | ObjectMoved | ObjectCeased, ctx: Context) -> Match | None:
        if ctx.state.object(event.object).zone is not Zone.BATTLEFIELD or not self.what.includes(event.object, ctx):
            return None
        earlier = (past for past in reversed(ctx.state.history.this_game(Attached)) if past.n < event.n)
        host = next((past.to for past in earlier if past.object == event.object), None)
        if host is None or not self.host.includes(host, ctx):
            return None
        return Slot.IT.of(event.object), Slot.OTHER.of(host)

    @property
    def looks_back(self) -> bool:
        """CR 603.10c."""
        return True


class PaysLife(PlayerPattern, frozen=True):
    watches, gives = LifeLost, (Slot.PLAYER, Quantity.AMOUNT)

    def match(self, event: LifeLost, ctx: Context) -> Match | None:
        fits = event.paid and self.who.includes(event.player, ctx)
        return (Slot.PLAYER.of(event.player), Quantity.AMOUNT.of(event.paid)) if fits else None


class LosesSoMuchLife(PlayerPattern, frozen=True):
    """All that one player loses at one time is added up."""

    watches = LifeLost
    comparison: Comparison
    amount: Amount

    def match(self, event: LifeLost, ctx: Context) -> Match | None:
        first = event.batch or event.n
        losses = (loss for loss in ctx.state.history.since(LifeLost, first) if (loss.batch or loss.n) == first)
        total = sum(loss.amount for loss in losses if loss.player == event.player)
        return super().match(event, ctx) if self.comparison(total, self.amount.value(ctx)) else None


class IsCountered(ObjectPattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = Countered, (Slot.IT,)

    def match(self, event: Countered, ctx: Context) -> Match | None:
        return (Slot.IT.of(event.object),) if self.what.includes(event.object, ctx) else None

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (Zone.STACK,) if self.what == Source() else (Zone.BATTLEFIELD,)


class UnderRule(Narrowed, frozen=True):
    """It happens because of this rule, or else in any other way."""

    rule: str
    so: bool = True

    def match(self, event: Event, ctx: Context) -> Match | None:
        return self.pattern.match(event, ctx) if (event.rule == self.rule) is self.so else None
