import pytest

from domain.cards.companions import companion_problems, left_to_players
from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import DeckFormat
from domain.cards.house_rules import NO_HOUSE_RULES, DeckRule, HouseRules
from domain.oracle.assisted import pin_assisted
from tests.story import pinned


def breaches(companion, deck, format=DeckFormat.MODERN, house=NO_HOUSE_RULES):
    problems = companion_problems(pinned(companion), deck, {name: pinned(name) for name in deck}, format, house)
    return [problem.removesuffix(f" does not meet the condition of {companion}") for problem in problems]


def assisted(name, text):
    return pin_assisted(CardFacts(name, (FaceFacts(name, "Artifact", "{1}", text),)))


@pytest.mark.parametrize(
    ("companion", "fitting", "other"),
    [
        ("Keruga, the Macrosage", ["Forest", "Giant Spider"], "Rancor"),
        ("Lurrus of the Dream-Den", ["Forest", "Rancor", "Zombify"], "Giant Spider"),
        ("Even Companion", ["Forest", "Giant Spider"], "Rancor"),
        ("Odd Companion", ["Forest", "Rancor"], "Giant Spider"),
        ("Tribal Companion", ["Rancor", "Lurrus of the Dream-Den", "Any Shape"], "Giant Spider"),
        ("One-Type Companion", ["Forest", "Giant Spider", "Any Shape"], "Rancor"),
        ("Activating Companion", ["Forest", "Llanowar Elves", "Zombify"], "Giant Spider"),
        ("Symbol Companion", ["Forest", "Giant Spider"], "Serra Angel"),
    ],
)
def test_a_companion_names_each_card_that_breaks_its_condition_once(companion, fitting, other):
    assert breaches(companion, fitting * 4) == []
    assert breaches(companion, [*fitting, other] * 4) == [other]


def test_different_names_counts_the_copies_of_all_but_lands():
    deck = ["Forest"] * 20 + ["Lightning Bolt", "Rancor"]
    assert breaches("Singleton Companion", deck) == []
    assert breaches("Singleton Companion", [*deck, "Rancor"]) == ["a deck with 2 cards named Rancor"]


@pytest.mark.parametrize(("format", "size"), [("modern", 80), ("casual", 60), ("commander", 120)])
def test_the_minimum_deck_size_is_the_formats(format, size):
    assert breaches("Large Companion", ["Forest"] * size, DeckFormat(format)) == []
    assert breaches("Large Companion", ["Forest"] * (size - 1), DeckFormat(format)) == [
        f"a deck of fewer than {size} cards"
    ]


@pytest.mark.parametrize("format", [DeckFormat.MODERN, DeckFormat.COMMANDER])
def test_where_the_deck_size_is_waived_the_minimum_is_an_opening_hand(format):
    house = HouseRules(waived=(DeckRule.SIZE,))
    assert breaches("Large Companion", ["Forest"] * 27, format, house) == []
    assert breaches("Large Companion", ["Forest"] * 26, format, house) == ["a deck of fewer than 27 cards"]


def test_an_assisted_companion_is_left_to_the_players_only_if_its_condition_is_not_understood():
    def judged(text):
        card = assisted("Juggler", text)
        return left_to_players(card), companion_problems(card, ["Forest"], {}, DeckFormat.CASUAL, NO_HOUSE_RULES)

    assert judged("Juggle.") == (False, ["Juggler can't be a companion"])
    assert judged("Companion — Your starting deck can juggle.") == (True, [])
    assert judged(f"{pinned('Large Companion').texts[0]}\nJuggle.") == (
        False,
        ["a deck of fewer than 60 cards does not meet the condition of Juggler"],
    )


def test_an_activated_ability_counts_even_if_it_is_played_by_hand():
    texts = {"Own": "Juggle a card: Juggle.", "Granted": 'Jugglers juggle "{T}: Juggle."'}
    cards = {name: assisted(name, text) for name, text in texts.items()}
    (problem,) = companion_problems(
        pinned("Activating Companion"), list(cards), cards, DeckFormat.CASUAL, NO_HOUSE_RULES
    )
    assert problem.startswith("Granted does not")
