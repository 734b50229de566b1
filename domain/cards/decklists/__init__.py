"""Deck lists, as programs export them and people type them."""

import re

from domain.cards.decklists.entries import DeckError, DeckList
from domain.cards.decklists.markup import read_xml
from domain.cards.decklists.table import read_table
from domain.cards.decklists.text import read_text

__all__ = ["MOST_CHARACTERS", "MOST_CUBE_CHARACTERS", "DeckError", "DeckList", "read_cube_list", "read_deck_list"]

MOST_CHARACTERS = 200_000
MOST_CARDS = 1_000
MOST_CUBE_CHARACTERS = 800_000
MOST_CUBE_CARDS = 4_000
_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
"""Lists copied from a chat come between two of these."""


def read_deck_list(text: str) -> DeckList:
    """The format is told from the contents, since pasted text has no file name."""
    return _read(text, "a deck list", MOST_CHARACTERS, MOST_CARDS, counted=True)


def read_cube_list(text: str) -> DeckList:
    """As a deck list, but a table needs no column of counts: CubeCobra's has a row for each copy."""
    return _read(text, "a cube", MOST_CUBE_CHARACTERS, MOST_CUBE_CARDS, counted=False)


def _read(text: str, what: str, most_characters: int, most_cards: int, *, counted: bool) -> DeckList:
    if len(text) > most_characters:
        raise DeckError(f"{what} may have at most {most_characters:,} characters")
    text = _CODE_FENCE.sub("", text.removeprefix("\ufeff"))
    deck = read_xml(text) if text.lstrip().startswith("<") else read_table(text, counted=counted) or read_text(text)
    if not deck.entries:
        raise DeckError("; ".join([*deck.unread[:3], "the list holds no cards"]))
    if sum(max(entry.count, 1) for entry in deck.entries) + len(deck.unread) > most_cards:
        raise DeckError(f"{what} may have at most {most_cards:,} cards")
    return deck
