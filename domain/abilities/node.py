"""The ability tree's node types. Every other file in this package adds nodes of one of these kinds."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import chain, repeat
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from domain.abilities.mana_mix import Mix
from domain.abilities.needs import Link, Need, Needs, Part, Place
from domain.engine.prompts import Procedure
from domain.events.base import Event
from domain.events.slots import Figure, Group, ManaProduced, Quantity, Slot
from domain.events.terms import Entity, Seat, Zone
from domain.state.objects import GameObject

if TYPE_CHECKING:
    from domain.abilities.context import Context

N = TypeVar("N", bound="Node")


class Reads(IntEnum):
    """How much of the game a node's value depends on, which decides when the layers must run again."""

    ITS_OBJECT = 0
    ITS_SELECTION = 1
    """The objects that its own selectors find, in the respects that `THE_BOARD` covers."""
    THE_BOARD = 2
    """Where objects are, their characteristics, controllers, counters and attachments."""
    ANYTHING = 3


class Node(Struct, frozen=True, dict=True, cache_hash=True, repr_omit_defaults=True):
    """Fields are declared in the order of the text, which is how pronouns find what they refer to."""

    reads: ClassVar[Reads] = Reads.ITS_OBJECT
    reads_faces: ClassVar[bool] = True
    """False for a filter, amount or condition that needs only the backs of cards, and so tells nothing of them."""
    reads_mana: ClassVar[bool] = False
    """It depends on unspent mana, which otherwise never makes the layers run."""
    reads_turn: ClassVar[bool] = False
    """Besides what it `reads`, it depends on which turn or step it is."""
    passes_on: ClassVar[Needs] = ()
    """`Need.CHOICE` and `Need.GROUP` reach its parts only if they are listed here."""

    def children(self) -> Iterator[Node]:
        for value in astuple(self):
            if not value:
                continue
            if isinstance(value, tuple):
                yield from [child for child in value if isinstance(child, Node)]
            elif isinstance(value, Node):
                yield value

    def walk(self) -> Iterator[Node]:
        return chain((self,), self._descendants)

    @cached_property
    def _descendants(self) -> tuple[Node, ...]:
        found: list[Node] = []
        for child in self.children():
            found += (child, *child._descendants)
        return tuple(found)

    def contains(self, kind: type[Node] | tuple[type[Node], ...]) -> bool:
        if (found := self._contained.get(kind)) is None:
            found = self._contained[kind] = any(map(isinstance, self.walk(), repeat(kind)))
        return found

    @cached_property
    def _contained(self) -> dict[object, bool]:
        return {}

    def mapped(self: N, change: Callable[[Any], Node]) -> N:
        """A copy with each direct child changed, in order."""

        def visit(value: object) -> object:
            if isinstance(value, tuple):
                return tuple(map(visit, value))
            return change(value) if isinstance(value, Node) else value

        fields = zip(self.__struct_fields__, astuple(self), strict=True)
        return replace(self, **{name: visit(value) for name, value in fields if value})

    def substituted(self: N, old: Node, new: Node) -> N:
        return self.mapped(lambda child: new if child == old else child.substituted(old, new))

    # The rest is for `domain/oracle/validation`. A subclass may replace any of these properties with a constant.

    @property
    def works_in(self) -> Place:
        return Place.NOWHERE

    @property
    def place(self) -> Place | None:
        """The kind of place that its parts are in, if not the one that it is in."""
        return None

    @property
    def needs(self) -> Needs:
        return ()

    @property
    def supplies(self) -> Needs:
        """To its parts."""
        return ()

    @property
    def provides(self) -> Needs:
        """To later text."""
        return ()

    @property
    def loses(self) -> Needs:
        """What later text cannot rely on, although its parts provide it."""
        return ()

    @property
    def links(self) -> Needs:
        """What it provides to the whole card."""
        return ()

    def flaw(self, ability: Node) -> str | None:
        """Why it would not work in this ability, where no need can say that."""
        return None


class Passive(Node, frozen=True):
    """A node that only looks at the game, or only holds other nodes, so that it works wherever its parts do."""

    @property
    def works_in(self) -> Place:
        return Place.ANYWHERE


class Selector(Passive, frozen=True):
    """Which objects or players."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        """Those meant. Some may have left their zone since: `Context.present` sorts that out."""
        raise NotImplementedError

    def scan(self, ctx: Context) -> Iterable[Entity]:
        """The same one by one, for a caller who may need only the first few."""
        return self.select(ctx)

    def includes(self, entity: Entity, ctx: Context) -> bool:
        return entity in self.select(ctx)

    def basis(self, ctx: Context) -> Hashable | None:
        """As for a `Filter`."""
        return None

    def includes_any_with(self, seat: Seat, ctx: Context) -> bool:
        """That player or a teammate, as when the turn of one is the turn of all (CR 805.4)."""
        for member in ctx.state.team(seat):  # noqa: SIM110 (the layers ask whose turn it is)
            if self.includes(member, ctx):
                return True
        return False

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        """Like `select`, but a player may have a say."""
        yield from ()
        return self.select(ctx)

    def available(self, ctx: Context) -> bool:
        """Whether an instruction about these could be followed in full (CR 118.3, 608.2d)."""
        return bool(ctx.present(self.select(ctx)))

    @property
    def specific(self) -> bool:
        """Whether it points at particular things, rather than describing whatever fits at the moment."""
        return True

    @property
    def open_ended(self) -> bool:
        """Whether a lasting effect on it reaches objects that come later, whatever it changes (CR 611.2f)."""
        return False

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Where a description looks."""
        return ()

    @property
    def found_in(self) -> tuple[Zone, ...]:
        """Where it could find an object other than the source."""
        return tuple(Zone)

    @property
    def means_players(self) -> bool:
        return False


Picked: TypeAlias = Annotated[Selector, Part(supplies=(Need.CHOICE,))]
"""The type of a field that is read with `choose`, and so may hold a player's choice."""


class Filter(Passive, frozen=True):
    """An adjective or qualifying phrase."""

    reads = Reads.ANYTHING

    def test(self, obj: GameObject, ctx: Context) -> bool:
        raise NotImplementedError

    def basis(self, ctx: Context) -> Hashable | None:
        """All that its answers take from the context, so that abilities can share them. None if that is unknown."""
        return None


class Amount(Passive, frozen=True):
    reads = Reads.ANYTHING

    def value(self, ctx: Context) -> int:
        raise NotImplementedError

    def is_defined(self, ctx: Context) -> bool:
        """If not, it counts as 0, but a cost that refers to it cannot be paid."""
        return True

    @property
    def is_own_statistic(self) -> bool:
        """It looks at the affected object, and at nothing else."""
        return False


class Condition(Passive, frozen=True):
    reads = Reads.ANYTHING

    def holds(self, ctx: Context) -> bool:
        raise NotImplementedError


class Effect(Node, frozen=True):
    """An instruction, which may also serve as a cost. `ctx.actors` are the players who follow it."""

    makes: ClassVar[bool] = False
    """It notes the objects that it creates or finds as `made`, for a later "it"."""

    measures: ClassVar[bool] = False
    """It notes how much it did as `result`, for a later "that many"."""
    notes: ClassVar[Needs] = ()
    """Whatever else it notes."""
    is_payment: ClassVar[bool] = False
    """It is done in full or not at all (CR 118.3)."""
    is_life_gain: ClassVar[bool] = False
    """As the rest of a prevention effect, it is one of the results of the damage (CR 120.4c)."""
    is_choice: ClassVar[bool] = False
    """It only has the actor choose, so another can do it for one who has left (CR 800.4g)."""
    harmful: ClassVar[bool | None] = None
    """Whether it is bad for the objects and players that it names, where that is plain."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        raise NotImplementedError

    @property
    def is_compound(self) -> bool:
        return any(isinstance(child, Effect) for child in self.children())

    def possible(self, ctx: Context) -> bool:
        return True

    def life_paid(self, ctx: Context) -> int:
        """By the actor, for this node apart from its parts."""
        return 0

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        """The mana that it could add for its controller: for each way to choose, what each instruction adds."""
        return [()]

    @property
    def works_in(self) -> Place:
        """One that can be a cost says so, and has a `possible` that is exact."""
        return Place.INSTRUCTIONS

    @property
    def provides(self) -> Needs:
        return self.notes + (Slot.MADE,) * self.makes + (Quantity.RESULT,) * self.measures


Match = tuple[Group | Figure | ManaProduced, ...]


class Pattern(Node, frozen=True):
    """A kind of happening. Triggers watch for it, and questions about the past count it."""

    works_in = Place.TRIGGER
    watches: ClassVar[type[Event]]
    gives: ClassVar[tuple[Slot | Quantity, ...]] = ()
    """What a match fills: any of `IT`, `OTHER`, `PLAYER` and `AMOUNT`."""

    def match(self, event: Any, ctx: Context) -> Match | None:
        raise NotImplementedError

    def doer(self, event: Any) -> Seat | None:
        """The player for whom simultaneous matches are one happening, where teammates may each do it at once."""
        return None

    def times(self, event: Any) -> int:
        """How often a matching event makes it happen."""
        return 1

    @property
    def kinds(self) -> tuple[type[Event], ...]:
        return (self.watches,)

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return self.gives

    @property
    def subjects(self) -> tuple[Selector | None, ...]:
        """Descriptions that an object which the event names by its id must fit."""
        return ()

    @property
    def plain(self) -> Pattern:
        """Without what merely narrows it."""
        return self

    def described(self, slot: Slot) -> Selector | None:
        """How the text describes what a match puts there."""
        selectors = [child for child in self.children() if isinstance(child, Selector)]
        alike = [selector for selector in selectors if selector.means_players is (slot is Slot.PLAYER)]
        return next(iter(alike[slot is Slot.OTHER :]), None)

    @property
    def totals(self) -> bool:
        """Whether simultaneous matches about one object or player are a single happening, with their amounts added."""
        return False

    @property
    def looks_back(self) -> bool:
        """CR 603.10."""
        return False

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Where an ability that triggers on this functions (CR 113.6k)."""
        return (Zone.BATTLEFIELD,)

    @property
    def x_from(self) -> Link | None:
        """The cost whose X an ability that triggers on this may use (CR 107.3m-n)."""
        return None


class ObjectPattern(Pattern, frozen=True):
    """The event names an object by its id, and that object must be one of `what`."""

    what: Selector

    @property
    def subjects(self) -> tuple[Selector | None, ...]:
        return (self.what,)


class PlayerPattern(Pattern, frozen=True):
    """The event has a `player`, who must be one of `who`."""

    gives: ClassVar[tuple[Slot | Quantity, ...]] = (Slot.PLAYER,)
    who: Selector

    def match(self, event: Any, ctx: Context) -> Match | None:
        return (Slot.PLAYER.of(event.player),) if self.who.includes(event.player, ctx) else None


Watched: TypeAlias = Annotated[tuple[Pattern, ...], Part(Place.TRIGGER)]


class Quality(Node, frozen=True):
    """What a standing effect says of its subject: a change of characteristics, a rule, or a replacement."""

    reaches_later: ClassVar[bool] = False
    """It makes its effect one for spells that are yet to be cast."""
    takes_x: ClassVar[bool] = False
    """Said of the source, it may use the X that the source was cast with (CR 107.3m)."""

    @property
    def key(self) -> type:
        """What the rules look it up by."""
        return type(self)

    def settle(self, ctx: Context) -> None:
        """Notes whatever but its amounts a resolution fixes as the effect begins (CR 608.2h)."""

    @property
    def is_shield(self) -> bool:
        """It gets used up, so each thing that it is given to has its own."""
        return False

    @property
    def fixes_subject(self) -> bool:
        """From a resolution, it applies only to what fits the description then (CR 611.2c)."""
        return self.is_shield

    @property
    def works_in(self) -> Place:
        return Place.STANDING
