"""What is kept of a card, whichever service its data came from."""

from collections.abc import Iterable, Mapping

from msgspec import Struct, ValidationError

from domain.cards.facts import CardFacts
from domain.cards.formats import DeckFormat, Legality
from domain.cards.names import name_key
from domain.events.terms import COLORS
from server.cards.set_files import CardSet
from server.system.errors import Unusable


class CardDataError(Unusable):
    """Card data cannot be fetched, read or stored. The message names the cause."""


class Ruling(Struct, frozen=True):
    date: str
    text: str


class Art(Struct, frozen=True):
    """A card's illustration without its frame. Scryfall asks that it is not shown without the artist's name."""

    link: str
    artist: str


class CardRecord(Struct, frozen=True):
    facts: CardFacts
    legalities: dict[str, Legality] | None = None
    """By the data's name for the format, leaving out those where it is not legal. None if the data does not say."""
    rulings: tuple[Ruling, ...] = ()
    images: tuple[str, ...] = ()
    """A link for each printed side."""
    oracle_id: str = ""
    art: tuple[Art, ...] = ()
    """For each printed side, from the same printing as `images`."""

    def legality(self, format: DeckFormat) -> Legality | None:
        if (key := format.definition.legality) is None:
            return Legality.LEGAL
        return None if self.legalities is None else self.legalities.get(key, Legality.NOT_LEGAL)


class CardData(Struct):
    """The contents of one file."""

    cards: list[CardRecord]
    rulings: dict[str, list[Ruling]]
    """By oracle id, when they come apart from the cards."""
    skipped: int = 0
    """Tokens, emblems and the like."""
    malformed: list[str] = []
    """Where each record that could not be read is, and why. These are left out too."""
    card_set: CardSet | None = None
    """A set file gives this and nothing else."""


_NOT_CARDS = frozenset({"token", "double_faced_token", "emblem", "art_series"})


def is_card(facts: CardFacts) -> bool:
    """False for a token, an emblem or the like (CR 108.2). Raises ValidationError if it lacks what every card has."""
    if facts.layout in _NOT_CARDS or facts.faces[0].type_line.startswith("Token"):
        return False
    if not all(name_key(name) for name in (facts.name, *(face.name for face in facts.faces))):
        raise ValidationError("it has no name")
    if not all(face.type_line.strip() for face in facts.faces):
        raise ValidationError("it has no type line")
    return True


def color_letters(colors: Iterable[str]) -> str:
    present = set(colors)
    return "".join(color for color in COLORS if color in present)


_STATUSES = {status.value: status for status in Legality if status is not Legality.NOT_LEGAL}


def read_legalities(legalities: Mapping[str, str] | None) -> dict[str, Legality] | None:
    if legalities is None:
        return None
    return {format: _STATUSES[word.lower()] for format, word in legalities.items() if word.lower() in _STATUSES}
