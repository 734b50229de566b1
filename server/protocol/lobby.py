"""What a socket can ask without being at a table."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct

from domain.cards.formats import DeckFormat
from server.cards.decks import UnknownName, UnsupportedCard
from server.protocol.frames import Id, Name, Reply, Request


class Welcome(Reply, frozen=True, tag="welcome"):
    """The first frame on every socket."""

    protocol: int
    key: str
    """The host's Ed25519 public key, in hex."""


class ListDecks(Request, frozen=True, tag="list_decks"):
    """Answered with `decks`."""


class DeckSummary(Struct, frozen=True):
    id: str
    name: str
    description: str
    colors: str
    commanders: tuple[str, ...]
    """A deck with any is for Commander tables alone, and one with none for the others."""


class Decks(Reply, frozen=True, tag="decks"):
    decks: tuple[DeckSummary, ...]


class DeckText(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A deck list in any form that `tapedeck deck check` reads."""

    text: str
    commanders: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=2)] = ()
    """The player's choice among the list's cards, in place of any that it marks."""
    title: Name = "Custom deck"
    """A bot is named after it. A person's is shown to nobody else."""


DeckChoice: TypeAlias = Id | DeckText
"""A starter deck's id, or a list."""


class CheckDeck(Request, frozen=True, tag="check_deck"):
    """Answered with `deck_checked`. Nothing is stored."""

    cost: ClassVar[int] = 100
    deck: DeckChoice
    format: DeckFormat = DeckFormat.CASUAL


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


Requests: TypeAlias = ListDecks | CheckDeck
Replies: TypeAlias = Welcome | Decks | DeckChecked
