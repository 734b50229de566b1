"""What the server sends: one JSON object to a text frame, told apart by `type`.

A field at its default is left out. Clients ignore types and fields that they do not know.
"""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import Seat
from projections.view import HistoryLine, Patch, TableView
from server.cards.decks import UnknownName, UnsupportedCard
from server.prompts import WirePrompt
from server.protocol.errors import ErrorCode
from server.trust.statements import Signed

PROTOCOL_VERSION = 1


class Reply(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    pass


class Welcome(Reply, frozen=True, tag="welcome"):
    """The first frame on every socket."""

    protocol: int
    key: str
    """The host's Ed25519 public key, in hex."""


class DeckSummary(Struct, frozen=True):
    id: str
    name: str
    description: str
    colors: str
    commanders: tuple[str, ...]
    """A deck with any is for Commander tables alone, and one with none for the others."""


class Decks(Reply, frozen=True, tag="decks"):
    decks: tuple[DeckSummary, ...]


class DeckChecked(Reply, frozen=True, tag="deck_checked"):
    """A deck is playable if nothing is unknown, unsupported or a problem. Names are users' text."""

    playable: bool
    main: int
    """Commanders apart."""
    sideboard: int
    colors: str
    commanders: tuple[str, ...] = ()
    companion: str | None = None
    candidates: tuple[str, ...] = ()
    """If a Commander list marks no commander: the cards that could be one, or one of a pair."""
    unknown: tuple[UnknownName, ...] = ()
    unsupported: tuple[UnsupportedCard, ...] = ()
    problems: tuple[str, ...] = ()
    """Lines that could not be read, and breaches of the format's rules."""
    notes: tuple[str, ...] = ()


class TableCreated(Reply, frozen=True, tag="table_created"):
    """The id lets anybody watch; with the invitation, they can take a seat. Links carry both in their fragment."""

    table: str
    invitation: str


class Seated(Reply, frozen=True, tag="seated"):
    """The token is the seat. It is sent only this once: keep it, and never put it in a link."""

    table: str
    seat: Seat
    token: str


class Stage(StrEnum):
    SEATING = "seating"
    SHUFFLING = "shuffling"
    """The host has committed, and waits for a `nonce` from each person whose seat shows none."""
    PLAYING = "playing"
    OVER = "over"


class SeatStatus(Struct, frozen=True):
    name: str | None
    """None while the seat is open."""
    bot: bool
    connected: bool
    nonce: str | None


class TableStatus(Reply, frozen=True, tag="table"):
    """Sent on joining, and again whenever any of it changes."""

    table: str
    format: DeckFormat
    stage: Stage
    seats: tuple[SeatStatus, ...]
    you: Seat | None
    """None for a spectator."""
    invitation: str | None = None
    """For seated players, while a seat is open."""
    game: str | None = None
    """The id that `export`, `replay` and `audit` take."""
    commitment: Signed | None = None
    archive: str | None = None
    """For players, once the match is over: the path of the `.tape`. GET it with `Authorization: Bearer TOKEN`."""


class Snapshot(Reply, frozen=True, tag="snapshot"):
    """All that this viewer may know. It replaces whatever the client held."""

    moment: int
    """How many updates with something to show this viewer has had."""
    view: TableView
    history: list[HistoryLine]
    head: str
    """In hex, the chain's head after the last move that this viewer made or was shown something of."""
    prompt: WirePrompt | None = None
    """The question that this seat must answer, if there is one."""
    receipt: Signed | None = None
    """For a seat: a receipt for the game so far, which makes up for any that it missed."""


class Update(Reply, frozen=True, tag="update"):
    """One stored move, as this viewer may know it. A move that shows a viewer nothing sends them nothing."""

    moment: int
    """One more than before if the patch or the history has anything in it; otherwise the same."""
    patch: Patch
    head: str
    history: tuple[HistoryLine, ...] = ()
    """Lines to append."""
    prompt: WirePrompt | None = None
    """The question that this seat must now answer. Without one, it has none."""
    accepted: str | None = None
    """If this seat made the move: its input as stored, JSON text, to check and add to the digest of its answers."""
    receipt: Signed | None = None
    """For a seat, when a turn or the game has ended."""


class Moment(Reply, frozen=True, tag="moment"):
    """The answer to `seek`. Moments run from 1 to `moments`, and count only what that audience sees."""

    moment: int
    moments: int
    view: TableView
    history: list[HistoryLine]


class Error(Reply, frozen=True, tag="error"):
    code: ErrorCode
    message: str


AnyReply: TypeAlias = (
    Welcome | Decks | DeckChecked | TableCreated | Seated | TableStatus | Snapshot | Update | Moment | Error
)
