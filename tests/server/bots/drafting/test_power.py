from itertools import pairwise

import pytest

from domain.cards.facts import CardFacts, FaceFacts
from server.bots.drafting.power import power
from server.cards.pinning import compiled_or_assisted


def priced(text, kind="Sorcery", cost="{2}{B}", size=(None, None)):
    card, not_understood = compiled_or_assisted(CardFacts("Card", (FaceFacts("Card", kind, cost, text, "", *size),)))
    assert not_understood is None
    return power(card)


def falls(prices):
    return all(first.surplus > second.surplus for first, second in pairwise(prices))


@pytest.mark.parametrize(
    "texts",
    [
        ["Destroy target creature.", "Destroy target creature with flying.", "Destroy target land."],
        ["Exile target creature.", "Return target creature to its owner's hand.", "Tap target creature."],
        [
            "~ deals 4 damage to target creature.",
            "Target creature gets -2/-2 until end of turn.",
            "~ deals 4 damage to target player.",
        ],
        [
            "Destroy all creatures your opponents control.",
            "Destroy all creatures.",
            "Destroy all creatures you control.",
        ],
        [
            "Draw two cards.",
            "Draw two cards, then discard a card.",
            "Each player draws two cards.",
            "Each opponent draws two cards.",
        ],
        ["Put two +1/+1 counters on target creature.", "Target creature gets +2/+2 until end of turn."],
        [
            "Exile target creature.",
            "Exile target creature. Return it to the battlefield at the beginning of the next end step.",
        ],
        [
            "Draw two cards.\nFlashback {4}{B}",
            "Draw two cards.",
            "As an additional cost to cast this spell, sacrifice a creature.\nDraw two cards.",
        ],
        [
            "Choose one —\n• Draw two cards.\n• You gain 4 life.",
            "Draw two cards.",
            "If you control an artifact, draw two cards.",
        ],
    ],
)
def test_spells_of_one_cost_are_in_the_order_that_a_drafter_would_put_them(texts):
    assert falls([priced(text) for text in texts])


@pytest.mark.parametrize(
    "texts",
    [
        ["Flying", "Vigilance", "", "~ can't block.", "~ doesn't untap during your untap step."],
        ["At the beginning of your upkeep, draw a card.", "When ~ enters, draw a card.", "When ~ dies, draw a card."],
        ["{T}: Draw a card.", "{5}, {T}: Draw a card.", "{5}, Sacrifice ~: Draw a card."],
        ["Other creatures you control get +1/+1.", "Other Elves you control get +1/+1.", ""],
        ["", "When ~ enters, each opponent creates a 2/2 black Zombie creature token."],
    ],
)
def test_so_are_creatures_of_one_size(texts):
    assert falls([priced(text, "Creature — Bear", size="22") for text in texts])


def test_a_body_needs_both_power_and_toughness_and_a_cost_that_can_be_reached():
    assert falls([priced("", "Creature — Bear", size=size) for size in ("33", "51", "06")])
    assert falls([priced("", "Creature — Bear", f"{{{size}}}", (str(size),) * 2) for size in (4, 7, 9)])


def test_an_aura_that_stops_a_creature_is_removal_and_one_that_helps_is_not():
    texts = "can't attack or block.", "gets +2/+2."
    stops, helps = (priced(f"Enchant creature\nEnchanted creature {text}", "Enchantment — Aura") for text in texts)
    assert stops.price.removal > helps.price.total > helps.price.removal == 0


def test_a_card_costs_what_it_usually_takes_to_cast():
    assert (
        priced("~ deals X damage to any target.", cost="{X}{R}").cost
        > priced("Convoke\nDraw a card.", cost="{3}{U}").cost
    )
