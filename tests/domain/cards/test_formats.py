import pytest

from domain.cards.commanders import can_command
from domain.cards.deck_rules import deck_problems
from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import Deck, DeckCard, DeckFormat, Legality


def card(name, type_line="Legendary Creature — Human", text="", identity="", power=None):
    return CardFacts(name, (FaceFacts(name, type_line, text=text, power=power),), color_identity=identity)


CARDS = {
    facts.name: DeckCard(facts, legality)
    for facts, legality in [
        (card("Island", "Basic Land — Island", identity="U"), Legality.LEGAL),
        (card("Shock", "Instant", identity="R"), Legality.LEGAL),
        (card("Lotus", "Artifact"), Legality.RESTRICTED),
        (card("Orb", "Artifact"), Legality.BANNED),
        (card("Joke", "Artifact"), Legality.NOT_LEGAL),
        (card("Rats", "Creature", "A deck can have any number of cards named Rats."), Legality.LEGAL),
        (card("Dwarves", "Creature", "A deck can have up to seven cards named Dwarves."), Legality.LEGAL),
        (card("Wizard", identity="U"), Legality.LEGAL),
        (card("Piper", text="If Piper is your commander, choose a color before the game begins."), Legality.LEGAL),
    ]
}


def problems(format, *, size=60, sideboard=(), commanders=(), **counts):
    named = [name for name, count in counts.items() for _ in range(count)]
    main = (*named, *["Island"] * (size - len(named)))
    return deck_problems(Deck(main, tuple(sideboard), tuple(commanders)), CARDS, format)


def test_a_constructed_deck_has_sixty_cards_and_at_most_fifteen_beside_it():
    assert problems(DeckFormat.MODERN, sideboard=["Island"] * 15) == []
    assert problems(DeckFormat.MODERN, size=59, sideboard=["Island"] * 16) == [
        "the main deck has 59 cards and needs at least 60",
        "the sideboard has 16 cards and may have at most 15",
    ]


def test_copies_are_counted_over_deck_and_sideboard():
    assert problems(DeckFormat.MODERN, Shock=4, sideboard=["Shock"]) == [
        "the deck has 5 copies of Shock and may have at most 4"
    ]


def test_a_card_can_set_its_own_limit():
    assert problems(DeckFormat.MODERN, Rats=30, Dwarves=7) == []
    assert problems(DeckFormat.MODERN, Dwarves=8) == ["the deck has 8 copies of Dwarves and may have at most 7"]


def test_banned_restricted_and_illegal_cards_are_named():
    assert problems(DeckFormat.VINTAGE, Lotus=1) == []
    assert problems(DeckFormat.VINTAGE, Lotus=2, Orb=1, Joke=1) == [
        "Lotus is restricted to one copy in Vintage, and the deck has 2",
        "Orb is banned in Vintage",
        "Joke is not legal in Vintage",
    ]


def test_casual_play_asks_only_for_forty_cards():
    assert problems(DeckFormat.CASUAL, size=40, Orb=20) == []
    assert problems(DeckFormat.CASUAL, size=39) == ["the main deck has 39 cards and needs at least 40"]


def test_a_commander_deck_is_a_hundred_single_cards_in_its_commanders_colors():
    assert problems(DeckFormat.COMMANDER, size=99, commanders=["Wizard"], sideboard=["Orb"]) == []
    assert problems(DeckFormat.COMMANDER, size=100, commanders=["Wizard"], Shock=1, Wizard=1) == [
        "the deck has 101 cards with its commanders and needs exactly 100",
        "Shock is outside the commander's color identity",
        "the deck has 2 copies of Wizard and may have at most 1",
    ]
    assert "Island can't be a commander" in problems(DeckFormat.COMMANDER, size=99, commanders=["Island"])


BACKGROUND = card("B", "Legendary Enchantment — Background")


@pytest.mark.parametrize(
    ("cards", "allowed"),
    [
        ([card("A", "Legendary Artifact — Vehicle")], True),
        ([card("A", "Legendary Artifact — Spacecraft", power="3")], True),
        ([card("A", "Legendary Artifact — Spacecraft")], False),
        ([card("A", "Legendary Planeswalker — A", "A can be your commander.")], True),
        ([card("A", "Legendary Planeswalker — A")], False),
        ([BACKGROUND], False),
        ([card("A"), card("B")], False),
        ([card("A", text="Flying\nPartner (Reminder.)"), card("B", text="Haste, partner")], True),
        ([card("A", text="Partner"), card("B", text="Partner with A")], False),
        ([card("A", text="Partner with B, the Bold"), card("B, the Bold", text="Partner with A")], True),
        ([card("A", text="Partner—Survivors"), card("B", text="Partner")], False),
        ([card("A", text="Friends forever"), card("B", text="Partner—Friends forever")], True),
        ([BACKGROUND, card("A", text="Choose a Background")], True),
        ([card("A", text="Doctor's companion"), card("B", "Legendary Creature — Time Lord Doctor")], True),
        ([card("A", text="Doctor's companion"), card("B", "Legendary Creature — Human Doctor")], False),
        ([card(name, text="Partner") for name in "ABC"], False),
        ([card("A", text="Partner\nChoose a Background"), BACKGROUND], True),  # CR 702.124g
        ([card("A", text="Partner\nChoose a Background"), BACKGROUND, card("C", text="Partner")], False),
    ],
)
def test_which_cards_can_be_commanders(cards, allowed):
    assert can_command(*cards) is allowed


def test_a_commander_that_chooses_its_color_allows_one():
    assert problems(DeckFormat.COMMANDER, size=99, commanders=["Piper"]) == []
    assert problems(DeckFormat.COMMANDER, size=99, commanders=["Piper"], Shock=1) == [
        "Shock is outside the commander's color identity"
    ]
