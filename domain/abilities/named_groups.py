"""Groups that an ability names, for text that must keep track of more than pronouns can."""

from collections.abc import Sequence
from enum import Enum, auto

from domain.abilities.context import Context
from domain.abilities.groups import Among
from domain.abilities.needs import Link, Needs
from domain.abilities.node import Effect, Picked, Reads
from domain.abilities.selectors import Recalled
from domain.engine.prompts import Procedure
from domain.events.slots import Slot
from domain.events.terms import Entity, Zone


class NotedIn(Recalled, frozen=True):
    """The members of a named group, as they were when they joined it. A group starts empty."""

    reads = Reads.ANYTHING
    name: Slot

    @property
    def needs(self) -> Needs:
        return (Link(self.name),)


class Grouped(NotedIn, frozen=True):
    """The same, wherever this ability has moved them since (CR 400.7j)."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [ctx.latest(member) for member in ctx.recall(self.name)]


class InGroup(Among, frozen=True):
    """Those members that are still there and fit a description."""

    places: tuple[Zone, ...] = ()
    """Where they must be, if the description says."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        found = super().select(ctx)
        return [id for id in found if ctx.state.objects[id].zone in self.places] if self.places else found

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.places


class Grouping(Enum):
    REPLACE = auto()
    ADD = auto()
    REMOVE = auto()


class NoteGroup(Effect, frozen=True):
    what: Picked
    name: Slot
    how: Grouping = Grouping.REPLACE

    def resolve(self, ctx: Context) -> Procedure[None]:
        named = {ctx.latest(each): each for each in (yield from self.what.choose(ctx))}
        members = {} if self.how is Grouping.REPLACE else {ctx.latest(each): each for each in ctx.recall(self.name)}
        if self.how is Grouping.REMOVE:
            ctx.bind(self.name, (member for now, member in members.items() if now not in named))
        else:
            ctx.bind(self.name, (members | named).values())

    def possible(self, ctx: Context) -> bool:
        return self.what.available(ctx)

    @property
    def links(self) -> Needs:
        return (Link(self.name),)

    @property
    def provides(self) -> Needs:
        return (self.name,)
