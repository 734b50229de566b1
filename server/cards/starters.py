"""The starter decks as games use them: in the pool's own wording, whatever cards have been imported."""

from collections.abc import Iterable, Mapping
from functools import cache

from domain.cards.formats import DeckFormat
from domain.cards.starter import StarterDeck, commander_decks, starter_cards, starter_decks
from domain.events.game_rules import USUAL_RULES
from domain.events.terms import Format
from domain.events.values import Card
from domain.oracle.cards import pin
from server.cards.playable_deck import PlayableDeck


def starters_for(format: Format) -> Mapping[str, StarterDeck]:
    return commander_decks() if USUAL_RULES[format].commanders else starter_decks()


def playable_starter(
    deck: StarterDeck, format: DeckFormat | None = None, *, sideboarding: bool = False
) -> PlayableDeck:
    sideboard = deck.sideboard if sideboarding else ()
    cards = tuple(pin_starters(deck.cards + deck.commanders + sideboard))
    format = format or (DeckFormat.COMMANDER if deck.commanders else DeckFormat.CASUAL)
    return PlayableDeck(deck.name, deck.cards, cards, deck.commanders, sideboard=sideboard, format=format)


def pin_starters(names: Iterable[str]) -> list[Card]:
    return [_pinned(name) for name in dict.fromkeys(names)]


@cache
def _pinned(name: str) -> Card:
    return pin(starter_cards()[name])
