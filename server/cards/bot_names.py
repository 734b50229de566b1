"""What the bots at a table are called."""

import re
from collections.abc import Iterator, Sequence

from domain.cards.starter import commander_decks, starter_decks
from domain.events.values import Card
from server.cards.playable_deck import PlayableDeck
from server.system.names import one_line

_NAME = re.compile(r"bot(?: \d+(?:: (?P<repeated>.*))?)?|(?P<first>.*) bot", re.IGNORECASE)


def bot_names(decks: Sequence[PlayableDeck]) -> Iterator[str]:
    """After the title, or else the commander. A number comes first, as a phone has no room for the end of a name."""
    seen = set()
    for number, deck in enumerate(decks, 1):
        label = one_line(deck.name, "a deck's title") if deck.titled else _commander(deck.commanders, deck.cards)
        if not label:
            yield f"Bot {number}" if len(decks) > 1 else "Bot"
        else:
            yield f"Bot {number}: {label}" if label in seen else f"{label} bot"
        seen.add(label)


def is_bot_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def has_typed_title(name: str, commanders: Sequence[str], cards: Sequence[Card]) -> bool:
    """Whether a bot's name may hold a player's own words."""
    if (parts := _NAME.fullmatch(name)) is None:
        return True
    starters = (deck.name for deck in (*starter_decks().values(), *commander_decks().values()))
    return (parts["repeated"] or parts["first"]) not in (None, _commander(commanders, cards), *starters)


def _commander(commanders: Sequence[str], cards: Sequence[Card]) -> str:
    """The short name of the first that is no signature spell, or nothing."""
    spells = {card.name for card in cards if card.faces[0].is_instant_or_sorcery}
    return next((re.split(",| the | of | // ", name)[0] for name in commanders if name not in spells), "")
