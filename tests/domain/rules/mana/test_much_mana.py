"""Amounts of mana are counts, so a great deal of it is no more work than a little."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.abilities.mana_mix import mix_of
from domain.events.mana import by_type, written
from domain.events.objects import EffectBegan
from domain.events.players import ManaAdded, ManaLost, ManaSpent
from domain.events.terms import Step
from domain.events.upcasting import read_move
from domain.rules.mana.planner import Planner


def counts(table, kind):
    return [[(mana.type, mana.count) for mana in event.mana] for event in table.events(kind)]


@pytest.mark.parametrize("ancients", [16, 40, 100])
def test_one_land_pays_the_greatest_x_and_every_event_stays_small(table, ancients):
    you, them = table(you=f"Mountain; Mana Flare; {ancients} Nyxbloom Ancient; hand: Blaze", them="", life=20_000)
    before = len(table.moves)
    you.cast("Blaze", 10_000, at=them)
    table.advance_to(Step.END)
    assert them.life == 10_000
    assert counts(table, ManaAdded) == [[("R", 3**ancients)], [("R", 1)]]
    assert counts(table, ManaSpent) == [[("R", 10_001)]]
    assert counts(table, ManaLost) == [[("R", 3**ancients - 10_001), ("R", 1)]]
    for move in table.moves[before:]:
        assert len(line := msgspec.json.encode(move)) < 4_000
        assert read_move(line) == move


def test_doublers_and_triplers_multiply(table):
    you, _ = table(you="Forest; 20 Nyxbloom Ancient; 20 Mana Reflection", them="")
    you.activate("Forest")
    assert you.mana == f"{{G}}×{6**20}"


def test_an_x_that_only_one_color_pays_is_paid_in_bulk(table):
    you, them = table(you="Swamp; Blood Bargainer; 16 Nyxbloom Ancient; hand: Siphon Soulfire", them="", life=1)
    you.cast("Siphon Soulfire", 10_000, at=them)
    assert counts(table, ManaSpent) == [[("B", 10_001)]]


def test_any_amount_is_paid_in_bulk(table):
    you, _ = table(you="Forest; Deep Well; 40 Nyxbloom Ancient", them="")
    you.activate("Deep Well")
    you.will(9_000)
    table.resolve()
    assert you.life == 9_020


def test_any_share_of_two_great_amounts_can_pay_generic_mana(table):
    you, them = table(you="Prism Grove; Mountain; 10 Nyxbloom Ancient; hand: Blaze", them="", life=20_000)
    you.activate("Prism Grove")
    you.cast("Blaze", 10_000, them, "Other amounts", 1_000, 0)
    assert by_type(table.events(ManaSpent)[0].mana) == {"R": 1, "G": 1_000, "U": 9_000}


def test_many_triggers_with_a_choice_of_type_do_not_multiply_the_forecast(table):
    you, them = table(you="Prism Grove; Mountain; 30 Mana Flare; hand: Blaze", them="", life=100)
    you.cast("Blaze", at=them)
    table.resolve()
    assert them.life == 100 - 62


amounts = st.integers(0, 4).map(lambda thousands: 1_000 * thousands)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(amounts, amounts, amounts, amounts, amounts)
def test_thousands_of_pips_are_payable_exactly_when_there_is_enough(white, blue, plain, hybrid, generic):
    planner = Planner(mix_of([("W", white), ("U", blue)]), ())
    cost = written([(str(generic), 1), ("W", plain), ("W/U", hybrid)])
    assert planner.can_pay(cost) is (white >= plain and white + blue >= plain + hybrid + generic)


@pytest.mark.parametrize(
    ("land", "size"),
    [("Hall of the Bandit Lord", "1/1"), ("Nursery Cave", "10001/10001")],
)
def test_what_each_mana_gives_a_spell_is_one_effect(table, land, size):
    """CR 106.6a."""
    you, _ = table(you=f"{land}; 16 Nyxbloom Ancient; hand: Swift Giant", them="")
    you.cast("Swift Giant", 10_000)
    assert len(table.events(EffectBegan)) == 1
    table.resolve()
    assert you.size("Swift Giant") == size
