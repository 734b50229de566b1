"""What X may be, and what was spent on it."""

import pytest


@pytest.mark.parametrize(
    ("board", "answers", "life"),
    [("3 Swamp", [], 22), ("Swamp; 2 Mountain", [], 20), ("Blood Broker; Swamp; Mountain", [True, False, False], 19)],
)
def test_black_mana_that_paid_a_black_symbol_was_not_spent_on_x(table, board, answers, life):
    you, _ = table(you=f"{board}; hand: Dark Tithe", them="")
    you.cast("Dark Tithe", 2, *answers)
    table.resolve()
    assert you.life == life


@pytest.mark.parametrize(("lands", "cast"), [(1, False), (2, True)])
def test_x_in_a_suspend_cost_is_not_0_even_when_the_spell_is_cast_for_it(table, lands, cast):
    you, _ = table(you=f"Patient Patron; {lands} Mountain; hand: Slow Giant", them="")
    you.activate("Patient Patron")
    you.will(*["Slow Giant"] * cast)
    table.resolve()
    assert ("Slow Giant" in you.battlefield) is cast


def test_mana_for_costs_with_x_pays_for_a_spell_whose_kicker_has_x(table):
    you, _ = table(you="Mana For X; hand: Kicked For X", them="")
    you.cast("Kicked For X", True)
    table.resolve()
    assert "Kicked For X" in you.battlefield
