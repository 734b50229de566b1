"""Looking back at a game. These requests need no table: each says what it is about, and by what right."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct, field

from domain.events.terms import MAX_PLAYERS, Seat
from domain.events.values import Characteristics
from projections.replay.replay import Stop
from projections.view import FaceIndex, HistoryLine, Onlooker, TableView, Viewpoint, Words
from projections.why.explanation import Explanation
from server.protocol.frames import Count, Id, Reply, Request, SeatNumber
from server.protocol.table import MatchResult

MAX_PART = 2**18
Ordinal: TypeAlias = Annotated[int, Meta(ge=1, lt=2**31)]


class LineAt(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the `lines` of the decision at that event."""

    event: Ordinal
    number: Count


class Source(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A game and a viewer of it. Positions, lines, faces and ids are that viewer's own."""

    game: Id | None = None
    """A game's id, or a table's for its latest game. Left out, the file that this socket has sent."""
    token: Id | None = None
    """A seat's, unless the socket's identity sits there. With neither, a spectator's rights."""
    judge: Id | None = None
    """The token of a judge who has come to that table."""
    viewpoint: SeatNumber | Onlooker | None = field(default=None, name="as")
    """By default one's own, and for a `.tape` everything."""
    line: LineAt | None = None
    """The game as it would have gone with that line, to the end of the turn. It needs the right to a review."""


class OpenReplay(Request, frozen=True, tag="open_replay"):
    """Answered with `outline`. Ask again, with `after`, for the rest of a long game or the news of a live one."""

    source: Source
    after: Count = 0
    """How many positions you already have."""


class Outline(Reply, frozen=True, tag="outline"):
    """The timeline and history of the positions that follow `after`, as far as one frame should hold."""

    game: str
    viewpoint: Viewpoint = field(name="as")
    viewpoints: tuple[Viewpoint, ...]
    """Those that you may ask for."""
    players: tuple[str, ...]
    positions: int
    """How many there are so far, from 1: one for each event that the viewer saw, and one for the end of each move."""
    after: int
    stops: list[Stop]
    history: list[HistoryLine]
    faces: list[Characteristics]
    games: tuple[str, ...] = ()
    """All of its match that have begun."""
    live: bool = False
    withheld: str = ""
    """Why you may not see every card, if you may not."""
    forkable: bool = False
    you: Seat | None = None
    assisted: bool = False
    forked_from: str | None = None
    result: MatchResult | None = None
    """Of its match, which a judge may have amended since the game ended. A file has none."""
    reviewable: bool = False


class Seek(Request, frozen=True, tag="seek"):
    """Answered with `position`."""

    cost: ClassVar[int] = 4
    source: Source
    position: Ordinal
    """Past the end means the end."""
    faces: Count = 0
    """How many faces you already have. `view.faces` then has only the rest."""


class Position(Reply, frozen=True, tag="position"):
    position: int
    view: TableView
    effects: tuple[Words, ...] = ()
    """What resolved spells and abilities have left in force."""
    libraries: dict[Seat, tuple[FaceIndex, ...]] = field(default_factory=dict)
    """Top first, for a viewer who sees everything."""


class AskWhy(Request, frozen=True, tag="why"):
    """Answered with `explanation`. The lines of a replay are those of the same viewer's live history, from 1."""

    source: Source
    line: Ordinal


class AskEffects(Request, frozen=True, tag="effects"):
    """Answered with `explanation`: each effect on an object, in layer order. A live view's ids hold here too."""

    source: Source
    object: Count
    position: Ordinal | None = None
    """By default the latest."""


class Explained(Reply, frozen=True, tag="explanation"):
    explanation: Explanation


class ExportPosition(Request, frozen=True, tag="export_position"):
    """Answered with `file`: a scenario."""

    source: Source
    position: Ordinal


class ExportView(Request, frozen=True, tag="export_view"):
    """Answered with `file`: a `.view` of all that this viewer has seen."""

    cost: ClassVar[int] = 200
    source: Source


class File(Reply, frozen=True, tag="file"):
    name: str
    content: bytes
    left_out: tuple[str, ...] = ()
    """What its format cannot carry."""


class PlayOn(Request, frozen=True, tag="fork"):
    """Opens a table for a new game, from the last question of priority at or before that position.

    Answered with `table_created`, whose invitation is for `seat`. Nobody brings a deck, and bots take the other seats.
    """

    cost: ClassVar[int] = 200
    creates: ClassVar[int] = 1
    source: Source
    position: Ordinal
    seat: SeatNumber
    friends: Annotated[frozenset[SeatNumber], Meta(max_length=MAX_PLAYERS)] = frozenset()
    """The seats to leave open, for the table's own invitation."""


class SendFile(Request, frozen=True, tag="send_file"):
    """A part of a `.tape` or `.view`. Answered with `file_received`. Nothing is stored, and nobody else can open it."""

    size: Annotated[int, Meta(ge=0)]
    """Of the whole file."""
    offset: Count
    """0 begins a new file, in place of any other."""
    content: Annotated[bytes, Meta(max_length=MAX_PART)]


class FileReceived(Reply, frozen=True, tag="file_received"):
    received: int
