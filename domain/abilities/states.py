"""Triggers that look at how things stand, rather than at something that happens."""

from domain.abilities.context import Context
from domain.abilities.node import Condition, Match, Pattern, Selector
from domain.events.base import Event
from domain.events.slots import Slot


class WhileSo(Pattern, frozen=True):
    """A state trigger (CR 603.8). It is matched after every change to the table, whatever the event."""

    watches = Event
    condition: Condition

    def match(self, event: Event, ctx: Context) -> Match | None:
        return () if self.condition.holds(ctx) else None


class WhileEachExists(Pattern, frozen=True):
    """A state trigger that triggers apart for each of these."""

    watches, gives = Event, (Slot.IT,)
    what: Selector

    def described(self, slot: Slot) -> Selector | None:
        return self.what
