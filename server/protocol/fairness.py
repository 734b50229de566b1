"""Clocks, what the players agree on, and their talk."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from domain.events.table import Back, Motion
from domain.events.terms import Seat
from server.protocol.frames import Count, Name, Reply, RoomRequest, SeatNumber

MAX_CHAT = 500


class ClockReading(Struct, frozen=True, omit_defaults=True):
    """As the frame was sent. Count down from it."""

    left: tuple[int | None, ...]
    """Milliseconds for each seat; None for a bot."""
    running: Seat | None = None
    grace: int = 0
    """That seat is disconnected, and its clock starts only after this many milliseconds."""


class Pause(Struct, frozen=True, omit_defaults=True):
    ends_in: int | None = None
    """Milliseconds, for a pause that the players agreed on. Nobody can answer meanwhile."""
    judge: str = ""
    """Who stopped the clocks, if a judge did. Play may go on."""


class Propose(RoomRequest, frozen=True, tag="propose"):
    """Asks the other people in the game to agree. One motion is open at a time, and `table` shows it."""

    motion: Motion
    seat: SeatNumber | None = None
    """Whom to `remove`."""
    minutes: Annotated[int, Meta(ge=1, le=60)] = 5
    """How long to `pause`."""
    card: Annotated[str, Meta(max_length=200)] = ""
    """The name of the card to `assist`, if not the table's `suspect`."""
    back: Back = Back.ACTION
    """How far a `takeback` goes."""


class Vote(RoomRequest, frozen=True, tag="vote"):
    """One no ends the motion, which is also how its proposer withdraws it."""

    motion: Count
    """The open motion's `number`."""
    yes: bool


class OpenMotion(Struct, frozen=True, omit_defaults=True):
    number: int
    motion: Motion
    by: Seat
    awaiting: tuple[Seat, ...]
    ends_in: int
    """Milliseconds until it lapses."""
    seat: Seat | None = None
    minutes: int = 0
    card: str = ""
    turn: int = 0
    """The turn that a takeback returns to."""
    back: Back | None = None
    seen: bool = False
    """A warning: hidden cards or random results have been seen since the point that a takeback returns to."""


class Say(RoomRequest, frozen=True, tag="say"):
    """Players' talk reaches players and judges. Spectators' reaches only spectators."""

    cost: ClassVar[int] = 200
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]
    name: Name = "Spectator"
    """A spectator's. A player speaks under the name of their seat."""
    unless_said_after: int | None = None
    """For a line that may have been lost: the `at` of the last line that you had seen when you first sent it."""


class ChatLine(Struct, frozen=True, omit_defaults=True):
    name: str
    text: str
    at: int
    seat: Seat | None = None


class Chat(Reply, frozen=True, tag="chat"):
    """Names and texts are users' text."""

    lines: tuple[ChatLine, ...]
    earlier: bool = False
    """These were said before you joined, and replace what you hold."""
