"""Abilities that trigger when other abilities do (CR 603.3b)."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.node import Match, Pattern, Selector, Watched
from domain.events.base import Event
from domain.events.slots import Slot
from domain.events.stack import AbilityTriggered


class CausesTrigger(Pattern, frozen=True):
    """One of these happenings causes a triggered ability to trigger. That ability is "it"."""

    watches, gives = AbilityTriggered, (Slot.IT, Slot.PLAYER)
    causes: Watched
    what: Selector
    """How the ability is described."""
    own: bool = False
    """Only an ability of the object that the happening is about."""

    def match(self, event: AbilityTriggered, ctx: Context) -> Match | None:
        if self.own and event.clause is not None:
            return None
        for happening in _causes_of(event, ctx):
            for cause in self.causes:
                found = cause.match(happening, ctx) if type(happening) in cause.kinds else None
                if found is not None and (not self.own or Slot.IT.of(event.source) in found):
                    return Slot.IT.of(event.object), Slot.PLAYER.of(event.player)
        return None

    def described(self, slot: Slot) -> Selector | None:
        return self.what if slot is Slot.IT else super().described(slot)


def _causes_of(trigger: AbilityTriggered, ctx: Context) -> Iterator[Event]:
    """The event names only the first of those that made a "one or more" ability trigger."""
    first, ability = ctx.state.log[trigger.cause - 1], ctx.game.triggered(trigger.text, trigger.clause)
    yield first
    if ability.once_per_batch:
        theirs = replace(ctx, source=trigger.source, controller=trigger.player, actors=(trigger.player,))
        for event in ctx.state.log[first.n : trigger.n]:
            if event.batch == (first.batch or first.n) and any(
                type(event) in pattern.kinds and pattern.match(event, theirs) is not None
                for pattern in ability.patterns
            ):
                yield event
