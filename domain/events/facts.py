"""What an object remembers, until it changes zones.

Most new facts are one more member of an enum here. A fact of a new shape is a class, which joins `ObjectFact` and, if
it is public, the names in `fact_names.py`.
"""

from collections.abc import Callable, Hashable, Iterable
from enum import StrEnum
from operator import attrgetter
from typing import ClassVar, Self, TypeAlias, TypeVar

from msgspec.structs import replace

from domain.events.base import Value
from domain.events.terms import Entity, Seat

F = TypeVar("F", bound="Fact")
G = TypeVar("G", bound="Fact")
Renumbering: TypeAlias = Callable[[Iterable[Entity]], tuple[Entity, ...]]
"""Gives the same entities under other ids, without those that have none."""


class Fact(Value, frozen=True, tag_field="f"):
    public: ClassVar[bool] = False
    """Otherwise no view, line of history or saved position tells of it."""

    @property
    def key(self) -> Hashable:
        """A later fact of the same type and key takes its place."""
        return None

    def seen(self, *, known: bool) -> Self | None:
        """What a viewer may learn of it. `known` is whether they know which card has it."""
        return self if self.public else None

    @property
    def label(self) -> str:
        """What the table shows among its object's choices."""
        return ""

    @property
    def badge(self) -> tuple[str, int] | None:
        """What the table shows among its object's designations."""
        return None


class About(Fact, frozen=True):
    """A fact that names objects or players."""

    entities: tuple[Entity, ...]


def find(facts: Iterable[Fact], kind: type[F], key: Hashable = None) -> F | None:
    for fact in facts:
        if type(fact) is kind and fact.key == key:
            return fact
    return None


def updated(facts: Iterable[F], new: G) -> tuple[F | G, ...]:
    kind, key = type(new), new.key
    return (*[old for old in facts if type(old) is not kind or old.key != key], new)


def visible(facts: Iterable[F], *, known: bool) -> tuple[F, ...]:
    return tuple(seen for fact in facts if (seen := fact.seen(known=known)) is not None)


def renumbered(facts: Iterable[F], ids: Renumbering) -> tuple[F, ...]:
    return tuple(replace(fact, entities=ids(fact.entities)) if isinstance(fact, About) else fact for fact in facts)


class Designation(StrEnum):
    HARNESSED = "harnessed"
    LEVEL = "level"
    MONSTROUS = "monstrous"
    PREPARED = "prepared"
    RENOWNED = "renowned"
    SOLVED = "solved"
    SUSPECTED = "suspected"
    SADDLED = "saddled"
    UNPAID = "tribute not paid"


class HasDesignation(Fact, frozen=True, tag="designation"):
    public = True
    kind: Designation
    level: int = 1
    """At 0 it no longer has it."""
    turn: int | None = None
    """If it has it only in that turn (CR 702.171b)."""
    key = property(attrgetter("kind"))

    @property
    def badge(self) -> tuple[str, int] | None:
        lasts = self.level and self.turn is None and self.kind is not Designation.UNPAID
        return (self.kind.value, self.level) if lasts else None


class Relation(StrEnum):
    """What other objects or players are to the one that remembers them."""

    EXILED = "exiled"
    EXILED_UNTIL_IT_LEAVES = "exiled until it leaves"
    CHOSEN_PLAYER = "player"
    CHOSEN_PERMANENT = "chosen"
    PROTECTOR = "protector"
    HOST = "stays with"
    """The creature that it haunts or is encoded on."""
    RING_BEARER = "bearer"
    PREPARER = "preparer"
    ONLOOKER = "may look"
    """The other players who may look at it while it is face down."""
    MUST_ATTACK = "made to attack"
    CREW = "crew"
    SADDLE = "saddle"
    ENLIST = "enlist"
    DEVOURED = "devoured permanents"


class LinkedTo(About, frozen=True, tag="linked"):
    """For a linked ability (CR 607), or for a rule."""

    public = True
    relation: Relation
    key = property(attrgetter("relation"))


class ExiledBy(About, frozen=True, tag="exiled_by"):
    """What was exiled by an ability that it has from another card (CR 607.5)."""

    ability: str
    """Empty for one of its own that resolved while it was a copy."""
    copy: int = 0
    """The event with which it became the copy that has the ability, if it has it that way."""
    key = property(attrgetter("ability", "copy"))


class WordKind(StrEnum):
    COLOR = "color"
    TYPE = "type"
    NAME = "name"
    NUMBER = "number"
    COUNTER = "counter"
    REPLACED = "replaced"
    """In a text, by the `REPLACEMENT` (CR 612.2)."""
    REPLACEMENT = "replacement"
    ODD_OR_EVEN = "quality"
    LAND_OR_NONLAND = "kind"
    ANCHOR = "word"
    """CR 614.12c."""
    MANA = "mana"
    """That was spent, as symbols."""


class WordChosen(Fact, frozen=True, tag="word"):
    """CR 607.2d."""

    public = True
    kind: WordKind
    word: str
    barred: bool = False
    """It is a card name that could not be chosen, and matches nothing."""
    player: Seat | None = None
    """If several players each chose one."""
    key = property(attrgetter("kind", "player"))

    def seen(self, *, known: bool) -> Self | None:
        """`barred` tells whether some deck has that card."""
        return replace(self, barred=False) if known else None

    @property
    def label(self) -> str:
        return self.word


class SecretChoice(About, frozen=True, tag="secret_choice"):
    """A player or a word that only the chooser knows."""

    by: Seat
    word: str = ""


class Later(StrEnum):
    """The keywords that let a card be cast from exile."""

    ADVENTURE = "adventure"
    AIRBEND = "airbend"
    FORETELL = "foretell"
    FORETELL_FOR_LESS = "foretell for {2} less"
    PLOT = "plot"
    WARP = "warp"


class MayBeCast(About, frozen=True, tag="may_be_cast"):
    """From exile, by these players."""

    public = True
    keyword: Later
    turn: int
    """In which it was exiled."""
    key = property(attrgetter("keyword"))

    @property
    def badge(self) -> tuple[str, int] | None:
        return None if self.keyword in (Later.AIRBEND, Later.WARP) else (self.keyword.value, 1)


class PermissionUsed(Fact, frozen=True, tag="permission_used"):
    """It has let a card be played, which it does once each turn."""

    public = True
    allowance: str
    """`land`, `spell`, or a card type if there is one permission for each."""
    turn: int
    key = property(attrgetter("allowance"))


class DoneOnce(Fact, frozen=True, tag="done_once"):
    """What its ability does "only once each turn"."""

    public = True
    turn: int


class PairedWith(About, frozen=True, tag="paired"):
    """CR 702.95. With nothing, it is unpaired."""

    public = True
    controller: Seat = 0
    """Of both, when they were paired."""


class HoldsOut(About, frozen=True, tag="holds_out"):
    """They are phased out until it leaves the battlefield (CR 610.4)."""

    public = True
    taps: bool = False
    """As they phase in."""


class InRoom(Fact, frozen=True, tag="in_room"):
    """Where a venture marker is (CR 309.4)."""

    public = True
    dungeon: str
    room: int

    @property
    def label(self) -> str:
        return self.dungeon


class InLastRoom(Fact, frozen=True, tag="in_last_room"):
    public = True


class Manifested(Fact, frozen=True, tag="manifested"):
    public = True


class CopiesFlipCard(Fact, frozen=True, tag="copies_flip_card"):
    """It entered as a copy of one."""

    public = True


class Flipped(Fact, frozen=True, tag="flipped"):
    """For a permanent that has halves only through a copy effect (CR 110.5c). Any other has a `face` instead."""

    public = True


class DoorsUnlocked(Fact, frozen=True, tag="doors_unlocked"):
    """As `Flipped`, for a copy of a Room."""

    public = True
    face: int


class HasDevoured(Fact, frozen=True, tag="devoured"):
    public = True
    count: int


class StoredResults(Fact, frozen=True, tag="stored_results"):
    """CR 706.8a. Each is a die's number of sides and its result."""

    public = True
    rolls: tuple[tuple[int, int], ...]

    @property
    def label(self) -> str:
        return ", ".join(str(result) for _, result in self.rolls)


class NotedTypes(Fact, frozen=True, tag="noted_types"):
    """Creature types, with commas between them."""

    public = True
    words: str

    @property
    def label(self) -> str:
        return self.words


class XPaid(Fact, frozen=True, tag="x_paid"):
    """To turn it face up (CR 702.37f)."""

    public = True
    x: int


class LifePaid(Fact, frozen=True, tag="life_paid"):
    """As it entered."""

    public = True
    amount: int


class Unrecognized(Fact, frozen=True, tag="unrecognized"):
    """Only the upcaster makes one: release 0.1.0 let a scenario give a name that no rule read."""


ObjectFact: TypeAlias = (
    HasDesignation
    | LinkedTo
    | ExiledBy
    | WordChosen
    | SecretChoice
    | MayBeCast
    | PermissionUsed
    | DoneOnce
    | PairedWith
    | HoldsOut
    | InRoom
    | InLastRoom
    | Manifested
    | CopiesFlipCard
    | Flipped
    | DoorsUnlocked
    | HasDevoured
    | StoredResults
    | NotedTypes
    | XPaid
    | LifePaid
    | Unrecognized
)
