"""What a search asks for, and what it finds."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.cards.facts import FaceFacts
from domain.cards.formats import DeckFormat
from server.system.errors import Unusable

MOST_CHARACTERS = 500


class BadSearch(Unusable):
    """The message says what is not understood, or which limit is passed."""


class Query(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    words: Annotated[str, Meta(max_length=MOST_CHARACTERS)] = ""
    """In the syntax of docs/search.md. A card has each plain word in its name, type line or text."""
    format: DeckFormat = DeckFormat.CASUAL
    """Leaves out the cards that are known not to be legal in it."""
    colors: Annotated[str, Meta(pattern="^[WUBRG]*$", max_length=5)] = ""
    """If any are given, a card's color identity lies within them."""
    supported: bool = False
    """Leaves out the cards that are not."""


class FoundCard(Struct, frozen=True, omit_defaults=True):
    name: str
    faces: tuple[FaceFacts, ...]
    not_understood: str | None = None
    """Absent if the card is supported."""
    unchecked: bool = False
    """Only with `wait` false: it is not known yet whether the card is supported."""
