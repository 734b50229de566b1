"""What players do in the lobby. Each has a series of offers and one of lines, which are read from the end."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import MAX_PLAYERS
from server.model.records import Fact


class MatchKind(Struct, frozen=True, forbid_unknown_fields=True):
    """There is a queue for each."""

    format: DeckFormat
    seats: Annotated[int, Meta(ge=2, le=MAX_PLAYERS)] = 2
    best_of: Literal[1, 3] = 1


class OfferFact(Fact, frozen=True):
    prefix: ClassVar[str] = "offers/"
    at: int


class OfferMade(OfferFact, frozen=True, tag="offer.made"):
    """It is open until the player's next fact."""

    kind: MatchKind
    to: str | None = None
    """The player who is challenged. With none, it is a place in the queue."""


class OfferEnd(StrEnum):
    WITHDRAWN = "withdrawn"
    DECLINED = "declined"
    EXPIRED = "expired"
    LEFT = "left"
    """Its player stayed away from the lobby, or was barred from it."""


class OfferEnded(OfferFact, frozen=True, tag="offer.ended"):
    why: OfferEnd


class TableFound(OfferFact, frozen=True, tag="offer.table_found"):
    """Stored for each of its players, together with the table."""

    table: str
    kind: MatchKind


class SaidInLobby(Fact, frozen=True, tag="lobby.said"):
    prefix: ClassVar[str] = "lines/"
    at: int
    name: str
    text: str
    claimed: bool = False
