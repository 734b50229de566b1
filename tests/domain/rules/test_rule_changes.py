"""Whom and what an effect that changes the rules is about (CR 109.5, 611.2c)."""

import pytest

from domain.events.terms import Step


@pytest.mark.parametrize("shield", ["Shielding Plax", "Vines of Vastwood"])
def test_your_opponents_are_those_of_the_effects_controller(table, shield):
    you, them = table(you=f"hand: {shield}; Free Tap", them="Grizzly Bears; hand: Free Tap")
    you.cast(shield, at="Grizzly Bears")
    table.resolve()
    assert you.can_cast("Free Tap")
    assert not them.can_cast("Free Tap")


def test_that_is_not_hexproof_and_cannot_be_ignored_as_such(table):
    you, them = table(you="Grizzly Bears; hand: Shielding Plax", them="Nowhere to Run; hand: Free Tap")
    you.cast("Shielding Plax", at="Grizzly Bears")
    table.resolve()
    assert not them.can_cast("Free Tap")


def test_a_players_creatures_miss_one_untap_step_even_those_that_were_not_yet_tapped(table):
    you, them = table(you="hand: Misstep; Free Tap", them="Hill Giant; tapped Plains")
    you.cast("Misstep", at=them)
    table.resolve()
    you.cast("Free Tap", at="Hill Giant")
    table.next_turn()
    assert (them["Hill Giant"].tapped, them["Plains"].tapped) == (True, False)
    table.advance_to(Step.UPKEEP, 4)
    assert not them["Hill Giant"].tapped


def test_each_opponent_misses_their_own_untap_step(table):
    you, second, third = table(you="hand: Mass Misstep", second="tapped Memnite", third="tapped Memnite")
    you.cast("Mass Misstep")
    table.advance_to(Step.UPKEEP, 3)
    assert (second["Memnite"].tapped, third["Memnite"].tapped) == (True, True)
    table.advance_to(Step.UPKEEP, 6)
    assert (second["Memnite"].tapped, third["Memnite"].tapped) == (False, False)


def test_the_creatures_that_were_attacking_miss_their_untap_step(table):
    you, them = table(you="Hill Giant; Memnite; hand: Free Tap", them="hand: Tangle")
    you.attack("Hill Giant")
    you.cast("Free Tap", at="Memnite")
    them.cast("Tangle")
    table.advance_to(Step.UPKEEP, 3)
    assert (you["Hill Giant"].tapped, you["Memnite"].tapped) == (True, False)
    table.advance_to(Step.UPKEEP, 5)
    assert not you["Hill Giant"].tapped


def test_their_next_untap_step_is_that_of_the_target(table):
    you, second, third = table(you="hand: Exhaustion", second="tapped Plains", third="tapped Memnite; tapped Plains")
    you.cast("Exhaustion", at=third)
    table.advance_to(Step.UPKEEP, 3)
    assert (second["Plains"].tapped, third["Plains"].tapped, third["Memnite"].tapped) == (False, True, True)
    table.advance_to(Step.UPKEEP, 6)
    assert not third["Plains"].tapped


def test_each_exalted_counter_is_an_instance_of_exalted(table):
    you, them = table(you="Memnite; hand: Double Honors", them="")
    you.cast("Double Honors")
    table.resolve()
    you.attack("Memnite")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 17
