from collections import Counter

import pytest

from domain.cards.starter import commander_decks, starter_cards, starter_decks
from tests.story import pinned

BASICS = {"Plains", "Island", "Swamp", "Mountain", "Forest"}


def most_copies(cards):
    return max(count for name, count in Counter(cards).items() if name not in BASICS)


def colors(cards):
    return {color for name in cards for color in pinned(name).color_identity}


def test_every_starter_card_is_supported():
    assert [pinned(name).name for name in starter_cards()] == list(starter_cards())


@pytest.mark.parametrize("deck", starter_decks().values(), ids=starter_decks())
def test_a_starter_deck_has_sixty_cards_and_fifteen_of_its_colors_and_at_most_four_of_each(deck):
    cards = deck.cards + deck.sideboard
    assert (len(deck.cards), len(deck.sideboard), colors(cards)) == (60, 15, set(deck.colors))
    assert most_copies(cards) <= 4


@pytest.mark.parametrize("deck", commander_decks().values(), ids=commander_decks())
def test_a_commander_deck_is_a_hundred_different_cards_in_its_commanders_colors(deck):
    cards = deck.cards + deck.commanders
    assert (len(cards), most_copies(cards), colors(cards)) == (100, 1, colors(deck.commanders))


def test_the_starter_decks_feature_the_founding_cards():
    played = {name for deck in starter_decks().values() for name in deck.cards}
    assert played >= {
        "Neheb, the Eternal",
        "Moraug, Fury of Akoum",
        "Angelic Arbiter",
        "Brain in a Jar",
        "Yixlid Jailer",
    }
    assert any(line.startswith("Flashback") for name in played for line in pinned(name).faces[0].abilities)
