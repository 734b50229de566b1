"""A player's own results. These requests need `identify`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from server.protocol.frames import Id, Reply, Request
from server.protocol.summary import Summary


class Opponents(StrEnum):
    ALL = "all"
    PEOPLE = "people"
    """At least one opponent was a person."""
    BOTS = "bots"


class ReadRecord(Request, frozen=True, tag="read_record"):
    """Answered with `record`."""

    against: Opponents = Opponents.ALL
    deck: Annotated[str, Meta(max_length=500)] | None = None
    """One of the reply's `decks`, to count only its games."""


class PlayerRecord(Reply, frozen=True, tag="record"):
    summary: Summary
    decks: tuple[str, ...]
    unread: int = 0
    """How many matches have yet to be read for this to be the whole answer: ask again."""


class RecordRows(StrEnum):
    GAMES = "games"
    EVENTS = "events"
    """Only of the games whose archives the player may have."""


class ExportRecord(Request, frozen=True, tag="export_record"):
    """Answered with `record_part`."""

    rows: RecordRows
    after: Id | None = None
    """The `next` of the part before."""


class RecordPart(Reply, frozen=True, tag="record_part"):
    content: bytes
    """Gzipped. Unzipped and joined, the parts are one CSV file."""
    next: str | None = None
