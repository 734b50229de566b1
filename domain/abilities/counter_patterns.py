"""Happenings in which counters are put or removed."""

from domain.abilities.context import Context
from domain.abilities.needs import Place
from domain.abilities.node import Match, Pattern, Selector
from domain.abilities.past import fitted
from domain.abilities.patterns import (
    Narrowed,
)
from domain.events import objects
from domain.events.base import Event
from domain.events.slots import Quantity, Slot


class GetsCounters(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = objects.CountersAdded, (Slot.IT, Quantity.AMOUNT)
    kind: str
    on: Selector

    def match(self, event: objects.CountersAdded, ctx: Context) -> Match | None:
        fits = self.kind in ("", event.kind) and fitted(self.on, event.to, event.n, ctx)
        return (Slot.IT.of(event.to), Quantity.AMOUNT.of(event.amount)) if fits else None

    @property
    def totals(self) -> bool:
        return True


class GetsNthCounter(GetsCounters, frozen=True):
    """The one that brings their number to `nth`."""

    works_in = Place.TRIGGER
    nth: int

    def match(self, event: objects.CountersAdded, ctx: Context) -> Match | None:
        match = super().match(event, ctx)
        held = ctx.state.counters(event.to).get(self.kind, 0) if match else 0
        return match if held - event.amount < self.nth <= held else None


class PerCounter(Narrowed, frozen=True):
    """Once for each of the counters that are put on or removed together."""

    def match(self, event: Event, ctx: Context) -> Match | None:
        return self.pattern.match(event, ctx)

    @property
    def totals(self) -> bool:
        return False

    def times(self, event: objects.CountersAdded | objects.CountersRemoved) -> int:
        return event.amount


class LosesCounters(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = objects.CountersRemoved, (Slot.IT, Quantity.AMOUNT)
    kind: str
    of: Selector

    def match(self, event: objects.CountersRemoved, ctx: Context) -> Match | None:
        fits = self.kind in ("", event.kind) and fitted(self.of, event.of, event.n, ctx)
        return (Slot.IT.of(event.of), Quantity.AMOUNT.of(event.amount)) if fits else None

    @property
    def totals(self) -> bool:
        return True
