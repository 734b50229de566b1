"""Card data lists more than the cards that a deck can hold."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from domain.cards.facts import CardFacts

MELDS_INTO = "meld them into "

_OWN_DECK_OR_NONE = {
    "Token": "a token",  # CR 108.2b
    "Emblem": "an emblem",  # CR 114.5
    "Dungeon": "a dungeon",  # CR 309.2
    "Plane": "a plane",  # CR 311.2
    "Phenomenon": "a phenomenon",  # CR 312.2
    "Vanguard": "a vanguard",  # CR 313.2
    "Scheme": "a scheme",  # CR 314.2
    "Conspiracy": "a conspiracy",  # CR 315.3
    "Stickers": "a sticker sheet",  # CR 123.2
    "Attraction": "an Attraction",  # CR 717.2
    "Contraption": "a Contraption",
}


def not_for_decks(card: CardFacts, melders: Callable[[], Iterable[CardFacts]]) -> str | None:
    """What it is, if no deck can hold it. `melders` gives the cards whose text has `MELDS_INTO`."""
    front = card.faces[0]
    words = front.type_line.split()
    if kind := next((_OWN_DECK_OR_NONE[word] for word in words if word in _OWN_DECK_OR_NONE), None):
        return kind
    if front.mana_cost or "Land" in words:
        return None
    # Data does not always give a meld result its layout.
    if card.layout == "meld" or any(MELDS_INTO + front.name in other.faces[0].text for other in melders()):
        return "the back of two meld cards"  # CR 712.4b
    return None


def with_melded_face(card: CardFacts, find: Callable[[str], CardFacts | None]) -> CardFacts:
    """Data lists what a pair melds into as a card. It becomes the second face of the one that melds them, so that a
    game pins it with that card."""
    _, melds, rest = card.faces[0].text.partition(MELDS_INTO)
    result = find(rest.partition(".")[0]) if melds and len(card.faces) == 1 else None
    return replace(card, faces=(card.faces[0], result.faces[-1]), layout="meld") if result else card
