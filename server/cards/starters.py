"""The starter decks as games use them: in the pool's own wording, whatever cards have been imported."""

from collections.abc import Iterable, Mapping
from functools import cache

from domain.cards.starter import StarterDeck, commander_decks, starter_cards, starter_decks
from domain.events.game_rules import USUAL_RULES
from domain.events.terms import Format
from domain.events.values import Card
from domain.oracle.cards import pin


def starters_for(format: Format) -> Mapping[str, StarterDeck]:
    return commander_decks() if USUAL_RULES[format].commanders else starter_decks()


def pin_starters(names: Iterable[str]) -> list[Card]:
    return [_pinned(name) for name in dict.fromkeys(names)]


@cache
def _pinned(name: str) -> Card:
    return pin(starter_cards()[name])
