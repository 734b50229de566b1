"""The starter decks as games use them: in the pool's own wording, whatever cards have been imported."""

from collections.abc import Iterable
from functools import cache

from domain.cards.starter import starter_cards
from domain.events.values import Card
from domain.oracle.cards import pin


def pin_starters(names: Iterable[str]) -> list[Card]:
    return [_pinned(name) for name in dict.fromkeys(names)]


@cache
def _pinned(name: str) -> Card:
    return pin(starter_cards()[name])
