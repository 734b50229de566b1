"""Deck lists, as programs export them and people type them."""

import re

from domain.cards.decklists.entries import DeckError, DeckList
from domain.cards.decklists.markup import read_xml
from domain.cards.decklists.table import read_table
from domain.cards.decklists.text import read_text

__all__ = ["MOST_CHARACTERS", "DeckError", "DeckList", "read_deck_list"]

MOST_CHARACTERS = 200_000
MOST_CARDS = 1_000
_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
"""Lists copied from a chat come between two of these."""


def read_deck_list(text: str) -> DeckList:
    """The format is told from the contents, since pasted text has no file name."""
    if len(text) > MOST_CHARACTERS:
        raise DeckError(f"a deck list may have at most {MOST_CHARACTERS:,} characters")
    text = _CODE_FENCE.sub("", text.removeprefix("\ufeff"))
    deck = read_xml(text) if text.lstrip().startswith("<") else read_table(text) or read_text(text)
    if not deck.entries:
        raise DeckError("; ".join([*deck.unread[:3], "the list holds no cards"]))
    if sum(max(entry.count, 1) for entry in deck.entries) + len(deck.unread) > MOST_CARDS:
        raise DeckError(f"a deck list may have at most {MOST_CARDS:,} cards")
    return deck
