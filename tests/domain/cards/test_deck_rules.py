"""The formats with rules of their own, and the house rules that waive them."""

import pytest

from domain.cards.deck_rules import deck_problems, unconfirmed_rarities
from domain.cards.formats import Deck, DeckCard, DeckFormat, Legality
from domain.cards.house_rules import DeckRule, HouseRules
from domain.events.game_rules import GameRules
from tests.domain.cards.test_formats import card

LEGAL, BANNED, RESTRICTED, NOT_LEGAL = Legality.LEGAL, Legality.BANNED, Legality.RESTRICTED, Legality.NOT_LEGAL
CARDS = {
    facts.name: DeckCard(facts, legality)
    for facts, legality in [
        (card("Island", "Basic Land — Island", identity="U"), LEGAL),
        (card("Swamp", "Basic Land — Swamp", identity="B"), LEGAL),
        (card("Peek", "Instant", identity="U"), LEGAL),
        (card("Shock", "Instant", identity="R"), LEGAL),
        (card("Recall", "Instant", identity="U"), BANNED),
        (card("Joke", "Artifact"), NOT_LEGAL),
        (card("Will", "Legendary Planeswalker — Will", "Partner", "U"), LEGAL),
        (card("Rowan", "Legendary Planeswalker — Rowan", "Partner", "R"), LEGAL),
        (card("Wizard", identity="U"), LEGAL),
        (card("Golem"), LEGAL),
        (card("Urza", identity="U"), RESTRICTED),
        (card("Drake", "Creature — Drake", identity="U"), NOT_LEGAL),
        (card("Leech", "Creature — Leech", identity="U"), BANNED),
    ]
}


def problems(format, commanders, others="", size=None, **house):
    format, commanders, others = DeckFormat(format), tuple(commanders.split()), others.split()
    main = (*others, *["Island"] * ((size or format.definition.least) - len(commanders) - len(others)))
    return deck_problems(Deck(main, commanders=commanders), CARDS, format, HouseRules(**house))


@pytest.mark.parametrize(
    ("format", "commanders", "others", "problem"),
    [
        ("commander", "Will", "", "Will can't be a commander"),
        ("commander", "Golem", "", "Island is outside the commander's color identity"),
        ("brawl", "Will", "", None),
        ("brawl", "Wizard", "Peek Peek", "the deck has 2 copies of Peek and may have at most 1"),
        ("standardbrawl", "Golem", "", None),
        ("standardbrawl", "Golem", "Swamp", "Swamp is outside the commander's color identity"),
        ("standardbrawl", "Golem", "Peek", "Peek is outside the commander's color identity"),
        ("oathbreaker", "Will Peek", "", None),
        ("oathbreaker", "Peek Will", "", None),
        ("oathbreaker", "Rowan Will Peek Shock", "", None),
        ("oathbreaker", "Rowan Will Peek", "", "each oathbreaker has one signature spell, and the list names 1 for 2"),
        ("oathbreaker", "Will Shock", "", "Shock is outside the color identity of Will"),
        ("oathbreaker", "Will Recall", "", "Recall is banned in Oathbreaker"),
        ("oathbreaker", "Will Peek", "Peek", "the deck has 2 copies of Peek and may have at most 1"),
        ("oathbreaker", "Will", "", "the list does not say which instant or sorcery is the signature spell"),
        ("oathbreaker", "Peek", "", "the list does not say which card is the oathbreaker"),
        ("oathbreaker", "Wizard Peek", "", "Wizard can't be an oathbreaker"),
        ("duel", "Wizard", "Urza", None),
        ("duel", "Urza", "", "Urza is banned as a commander in Duel Commander"),
        ("paupercommander", "Drake", "", None),
        ("paupercommander", "Urza", "", None),
        ("paupercommander", "Wizard", "Drake", "Drake is not legal in Pauper Commander"),
        ("paupercommander", "Drake", "Urza", "Urza is legal in Pauper Commander only as a commander"),
        ("paupercommander", "Leech", "", "Leech is banned in Pauper Commander"),
        ("paupercommander", "Will", "", "Will can't be a commander"),
        ("premodern", "", "Peek Peek Peek Peek Joke", "Joke is not legal in Premodern"),
    ],
)
def test_each_format_has_its_own_commanders_and_cards(format, commanders, others, problem):
    assert problems(format, commanders, others) == ([problem] if problem else [])


def test_a_standard_brawl_deck_has_exactly_sixty_cards():
    assert problems("standardbrawl", "Will", size=61) == [
        "the deck has 61 cards with its commanders and needs exactly 60"
    ]


@pytest.mark.parametrize(("commander", "notes"), [("Drake", 1), ("Wizard", 1), ("Urza", 0)])
def test_a_commanders_rarity_is_noted_unless_the_data_vouches_for_it(commander, notes):
    assert len([*unconfirmed_rarities(Deck(commanders=(commander,)), CARDS, DeckFormat.PAUPERCOMMANDER)]) == notes


@pytest.mark.parametrize("waived", DeckRule)
def test_a_waiver_lifts_one_rule_and_no_other(waived):
    deck = "commander", "Will", "Peek Peek Recall Joke Shock", 40
    words = {"size": "needs", "copies": "copies", "bans": "banned", "card_pool": "not legal"}
    word = (words | {"color_identity": "outside", "commander": "can't be"})[waived]
    (lifted,) = set(problems(*deck)) - set(problems(*deck, waived=(waived,)))
    assert (word in lifted, len(problems(*deck, waived=(waived,)))) == (True, len(DeckRule) - 1)


@pytest.mark.parametrize(
    ("format", "commanders", "twice"),
    [("duel", "Wizard Wizard", "Wizard"), ("oathbreaker", "Will Rowan Peek Peek", "Peek")],
)
def test_no_waiver_puts_one_card_in_the_command_zone_twice(format, commanders, twice):
    assert problems(format, commanders, waived=tuple(DeckRule)) == [f"{twice} can be in the command zone only once"]


def test_an_allowed_card_is_held_to_the_other_rules():
    assert problems("commander", "Wizard", "Recall Recall Leech", allowed=("RECALL",)) == [
        "the deck has 2 copies of Recall and may have at most 1",
        "Leech is banned in Commander",
    ]


def test_a_deck_of_any_size_still_needs_an_opening_hand():
    assert problems("modern", "", size=6, waived=(DeckRule.SIZE,)) == ["the main deck has 6 cards and needs at least 7"]


@pytest.mark.parametrize(
    ("format", "seats", "rules"),
    [
        ("premodern", 2, None),
        ("commander", 4, None),
        ("brawl", 2, GameRules(25, 1, commanders=True)),
        ("standardbrawl", 3, GameRules(30, 1, commanders=True)),
        ("oathbreaker", 4, GameRules(20, commanders=True, signature_spells=True)),
        ("duel", 2, GameRules(20, commanders=True, one_commander_cast=True)),
        ("paupercommander", 4, GameRules(30, commanders=True, commander_damage=16)),
    ],
)
def test_a_game_records_its_formats_rules_unless_they_are_the_usual_ones(format, seats, rules):
    assert DeckFormat(format).recorded_rules(seats) == rules


def test_house_rules_take_the_place_of_the_formats():
    assert DeckFormat.BRAWL.game_rules(4, HouseRules(50, 0)) == GameRules(50, 0, commanders=True)
