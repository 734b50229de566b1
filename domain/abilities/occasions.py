"""Any trigger event, narrowed by any condition, or counted over a period of the past."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from domain.abilities.amounts import Occurrences
from domain.abilities.context import Context
from domain.abilities.kinds import Activated
from domain.abilities.needs import Need, Needs, Part, Place
from domain.abilities.node import Condition, Match, Node, ObjectPattern, Reads, Selector
from domain.abilities.patterns import Narrowed, Nth
from domain.engine.choices import choose_option
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.base import Event
from domain.events.objects import ObjectMoved
from domain.events.slots import Figure, Group, Quantity, Slot
from domain.events.stack import AbilityActivated
from domain.events.terms import Entity, Zone
from domain.state.state import State


class Provided(Narrowed, frozen=True):
    """ "While ...". The condition may speak of what the event is about. Unlike an intervening "if", it is asked only as
    the event happens."""

    condition: Condition

    def match(self, event: Event, ctx: Context) -> Match | None:
        if (match := self.pattern.match(event, ctx)) is None:
            return None
        asking = replace(ctx, state=_before_leaving(ctx.state, event) if self.looks_back else ctx.state)
        asking.note(*match)
        return match if self.condition.holds(asking) else None

    def times(self, event: Any) -> int:
        return self.pattern.times(event)

    @property
    def supplies(self) -> Needs:
        return self.slots

    def flaw(self, ability: Node) -> str | None:
        counted = any(isinstance(node, Nth) and self in node.walk() for node in ability.walk())
        return "would ask now about earlier events" if counted else None


def _before_leaving(state: State, event: Event) -> State:
    """With the permanents as they were before the event and those simultaneous with it (CR 603.10a)."""
    first = event.batch or event.n
    moves = [move for move in state.history.since(ObjectMoved, first) if (move.batch or move.n) == first]
    left = {move.object: state.object(move.object) for move in moves if move.origin is Zone.BATTLEFIELD}
    stayed = set(state.battlefield).difference(move.became for move in moves)
    return replace(state, objects=state.objects | left, battlefield=sorted((*stayed, *left)))


class OncePerBatch(Narrowed, frozen=True):
    """A "one or more" in a trigger whose other events are not (CR 603.2c). It gives nothing to refer to."""

    def match(self, event: Event, ctx: Context) -> Match | None:
        if (match := self.pattern.match(event, ctx)) is None:
            return None
        return match[:1] if self.pattern.totals else (Group((), Slot.IT),)

    @property
    def totals(self) -> bool:
        return True

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return ()


class Occasions(Occurrences, frozen=True):
    """How often an ability would have triggered on it."""

    once_per_batch: bool = False

    def value(self, ctx: Context) -> int:
        keys = set()
        for event, match in self.matches(ctx):
            batch = event.batch or event.n
            keys.add((batch, match[0]) if self.pattern.totals else batch if self.once_per_batch else event.n)
            ctx.counted += (event.n,)
        return len(keys)


class Involved(Selector, frozen=True):
    """The objects that it has happened to, as they last were: "spells you've cast this turn"."""

    reads = Reads.ANYTHING
    past: Annotated[Occurrences, Part(Place.QUESTION_ABOUT_THE_PAST)]

    def select(self, ctx: Context) -> Sequence[Entity]:
        return list(dict.fromkeys(self._found(ctx)))

    def _found(self, ctx: Context) -> Iterator[Entity]:
        for _, match in self.past.matches(ctx):
            yield from (id for it in match if isinstance(it, Group) and it.slot is Slot.IT for id in it.entities)


class LatestInvolved(Involved, frozen=True):
    def select(self, ctx: Context) -> Sequence[Entity]:
        return list(self._found(ctx))[-1:]


class OneInvolved(Involved, frozen=True):
    """The actor picks it by its name, as it may be gone."""

    needs = (Need.CHOICE,)

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        if not (found := self.select(ctx)):
            return ()
        names = [f"{nth}: {ctx.state.name(id)}" for nth, id in enumerate(found, 1)]
        return (found[(yield from choose_option(ctx.game, ctx.you, names, ctx.text, ctx.source, depends_on=PUBLIC))],)


class GreatestOccurrence(Occurrences, frozen=True):
    """The largest amount of any one of them."""

    def value(self, ctx: Context) -> int:
        return max(
            (each.number for _, match in self.matches(ctx) for each in match if isinstance(each, Figure)), default=0
        )


class IsActivated(ObjectPattern, frozen=True):
    """One of its abilities is, which may be a mana ability."""

    watches, gives = AbilityActivated, (Slot.IT,)
    without_tapping: bool = False
    by_controller: bool = False
    by: Selector | None = None

    def match(self, event: AbilityActivated, ctx: Context) -> Match | None:
        if not self.what.includes(event.source, ctx) or (self.by and not self.by.includes(event.player, ctx)):
            return None
        ability = ctx.game.reader.resolving(event.text)
        taps = isinstance(ability, Activated) and ability.cost.taps
        foreign = event.player != ctx.state.object(event.source).controller
        return (
            None if (self.without_tapping and taps) or (self.by_controller and foreign) else (Slot.IT.of(event.source),)
        )


class AfterMoment(Narrowed, frozen=True):
    """It happened after the moment that was noted."""

    works_in = Place.QUESTION_ABOUT_THE_PAST

    def match(self, event: Event, ctx: Context) -> Match | None:
        return self.pattern.match(event, ctx) if event.n > ctx.number(Quantity.MOMENT) else None
