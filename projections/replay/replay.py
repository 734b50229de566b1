"""A game as one viewer saw it: every position, and the causes of every line. Like `view.py`, an allow-list.

A replay holds no event and no state, so whatever is made from it shows nothing that its viewer may not know. These
types are also the stored format of a `.view` file.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter, itemgetter
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from domain.events.base import Value
from domain.events.facts import ObjectFact
from domain.events.terms import Audience, Seat, Step
from domain.events.values import Bindings, Characteristics, LastingEffect
from projections.view import FaceIndex, HistoryLine, Patch, TableView, ViewId, Words

LinkIndex: TypeAlias = Annotated[int, Meta(ge=0)]
"""A place in `Replay.links`. A link refers only to earlier ones."""
KEPT_EVERY = 128
"""A seek starts from a kept table. Large tables are kept less often, so that memory follows the changes alone."""


class Row(Value, frozen=True):
    words: Words
    rule: str = ""
    cites: tuple[LinkIndex, ...] = ()


class Working(Value, frozen=True):
    """How an amount came about, or what was paid."""

    words: Words
    rows: tuple[Row, ...]


class Link(Value, frozen=True):
    """One event in a chain of causes."""

    words: Words
    cause: LinkIndex | None = None
    rule: str = ""
    card: FaceIndex | None = None
    """The face whose text bears on it."""
    workings: tuple[Working, ...] = ()
    line: int = 0
    """The line of history that tells of it, if one does."""
    event: int = 0
    """Its number in the log, only for a viewer who sees everything."""


class Caption(Value, frozen=True):
    line: HistoryLine
    links: tuple[LinkIndex, ...]
    """One for each event that the line tells of."""
    key: bool = False
    """It is one of the game's key moments."""


class Particulars(Value, frozen=True):
    """What is public about an object but not drawn on the table. A saved position needs it."""

    facts: tuple[ObjectFact, ...] = ()
    cast: Bindings = Bindings()
    controller: Seat | None = None
    """Without the effects that change control, if that is another player."""
    face: int | None = None
    altered: bool = False
    """Even without effects it is not that face of its card."""
    sides: tuple[Characteristics, ...] = ()
    sick: bool = False
    """Whether or not it is a creature."""
    struck_first: bool = False
    seen_by: Audience = None
    attacked: tuple[ViewId, ...] = ()
    """What it has been declared to attack this turn."""


NO_PARTICULARS = Particulars()


class Progress(Value, frozen=True):
    """How far the turn has got."""

    step: Step
    from_start: bool = False
    """Nothing has been done in the step."""
    lands_played: int = 0
    triggers: int = 0
    """How many wait to be put on the stack, unless the step's beginning is what they come from."""
    added: bool = False
    """Extra turns or phases are to come."""


class Position(Value, frozen=True):
    """What changed by the next visible event, or by the end of a move."""

    moment: int
    at: int
    """When its move was made, in milliseconds since 1970; 0 in a game that had no clock to read."""
    patch: Patch
    captions: tuple[Caption, ...] = ()
    links: tuple[Link, ...] = ()
    """To append."""
    sizes: tuple[tuple[ViewId, LinkIndex | None], ...] = ()
    """The objects whose effects have changed, each with the link that lists them now."""
    effects: tuple[Words, ...] | None = None
    """What resolved spells and abilities have left in force, if that has changed."""
    libraries: tuple[tuple[Seat, tuple[FaceIndex, ...]], ...] = ()
    """Those that have changed, top first. This and `event` are only for a viewer who sees everything."""
    event: int = 0
    particulars: tuple[tuple[ViewId, Particulars], ...] = ()
    """This and the next two are given when they change."""
    lasting: tuple[LastingEffect | None, ...] | None = None
    """For each of `effects`, the effect itself if it is on particular things that the viewer knows of."""
    progress: Progress | None = None
    public: int = 0
    """How many events a spectator has been told of by then. Unlike positions, every viewer counts these alike."""


class Stop(Value, frozen=True):
    """A position as a timeline needs it."""

    moment: int
    turn: int
    step: Step | None
    lines: int
    """How many have been told by then."""
    life: tuple[int, ...]
    at: int = 0
    event: int = 0
    key: int = 0
    """The line that makes it a key moment, if one does."""
    public: int = 0
    """How many events a spectator has been told of by then, which is the same for every viewer."""
    earlier_turns: int = 0
    """If the game was restarted, the turns before that. `turn` goes on counting from there."""


class FullView(Struct):
    """All that there is to see at one position."""

    view: TableView = field(default_factory=TableView.empty)
    sizes: dict[ViewId, LinkIndex | None] = field(default_factory=dict)
    effects: tuple[Words, ...] = ()
    libraries: dict[Seat, tuple[FaceIndex, ...]] = field(default_factory=dict)
    particulars: dict[ViewId, Particulars] = field(default_factory=dict)
    lasting: tuple[LastingEffect | None, ...] = ()
    progress: Progress | None = None

    def apply(self, position: Position) -> None:
        self.view.apply(position.patch)
        self.sizes.update(position.sizes)
        self.particulars.update(position.particulars)
        for id in position.patch.gone:
            self.sizes.pop(id, None)
            self.particulars.pop(id, None)
        self.progress = position.progress or self.progress
        if position.lasting is not None:
            self.lasting = position.lasting
        self.libraries.update(position.libraries)
        if position.effects is not None:
            self.effects = position.effects

    def copy(self) -> "FullView":
        old = self.view
        view = replace(old, players=dict(old.players), objects=dict(old.objects), faces=list(old.faces))
        sizes, libraries, particulars = dict(self.sizes), dict(self.libraries), dict(self.particulars)
        return replace(self, view=view, sizes=sizes, libraries=libraries, particulars=particulars)


class Replay:
    """Positions and lines are numbered from 1. It only grows."""

    def __init__(self, positions: Iterable[Position] = ()) -> None:
        self.positions: list[Position] = []
        self.stops: list[Stop] = []
        self.captions: list[Caption] = []
        self.links: list[Link] = []
        self.last = FullView()
        self._kept = [(0, FullView())]
        """Each with the position that it is at."""
        self._changes = 0
        """Since the last of them."""
        for position in positions:
            self.append(position)

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def faces(self) -> list[Characteristics]:
        return self.last.view.faces

    def append(self, position: Position) -> None:
        self.last.apply(position)
        view, told = self.last.view, len(self.captions)
        key = next((line for line, caption in enumerate(position.captions, told + 1) if caption.key), 0)
        self.positions.append(position)
        self.captions += position.captions
        self.links += position.links
        life = tuple([player.life for player in view.players.values()])
        turn, step, lines = view.status.turn, view.status.step, len(self.captions)
        at, event, earlier = position.at, position.event, view.status.earlier_turns
        self.stops.append(Stop(position.moment, turn, step, lines, life, at, event, key, position.public, earlier))
        self._changes += 1 + len(position.patch.objects) + len(position.particulars)
        held = len(view.objects) + len(view.faces) + len(self.last.sizes) + len(self.last.particulars)
        if self._changes > KEPT_EVERY + held:
            self._kept.append((len(self), self.last.copy()))
            self._changes = 0

    def at(self, position: int) -> FullView:
        start, kept = self._kept[bisect_right(self._kept, position, key=itemgetter(0)) - 1]
        full_view = kept.copy()
        for each in self.positions[start:position]:
            full_view.apply(each)
        return full_view

    def captions_at(self, position: int) -> list[Caption]:
        return self.captions[: self.stops[position - 1].lines]

    def position_of_line(self, line: int) -> int:
        return bisect_left(self.stops, line, key=attrgetter("lines")) + 1
