"""The cards and decks that a server has before any card data is imported."""

from collections.abc import Mapping
from functools import cache

from domain.cards.facts import CardFacts
from domain.cards.shorthand import read_cards
from domain.cards.starter import black, blue, colorless, commander, green, red, white
from domain.cards.starter.decks import COMMANDER_DECKS, DECKS, StarterDeck

__all__ = ["StarterDeck", "commander_decks", "starter_cards", "starter_decks"]


@cache
def starter_cards() -> Mapping[str, CardFacts]:
    return read_cards("\n".join(color.CARDS for color in (white, blue, black, red, green, colorless, commander)))


def starter_decks() -> Mapping[str, StarterDeck]:
    return {deck.id: deck for deck in DECKS}


def commander_decks() -> Mapping[str, StarterDeck]:
    return {deck.id: deck for deck in COMMANDER_DECKS}
