"""When and how lands are played, what their mana finds, and what a spell costs once it has left the hand."""

import pytest

from domain.events.terms import Format, Step


@pytest.mark.parametrize(("first", "tapped"), [("enter untapped", True), ("enters tapped", False)])
def test_a_lands_controller_orders_entering_tapped_and_untapped(table, first, tapped):
    you, _ = table(you="Open Trails; hand: Slow Meadow", them="")
    you.play("Slow Meadow", first)
    assert you["Slow Meadow"].tapped is tapped


def test_by_default_such_a_land_enters_untapped(table):
    you, _ = table(you="Open Trails; hand: Slow Meadow", them="")
    you.play("Slow Meadow")
    assert not you["Slow Meadow"].tapped


def test_a_land_with_flash_is_played_at_any_time_in_its_owners_turn(table):
    side = "Sudden Summons; hand: 2 Walking Glade; Forest"
    you, them = table(you=side, them=side, step=Step.UPKEEP)
    with pytest.raises(AssertionError, match="not allowed"):
        you.play("Forest")
    you.play("Walking Glade")
    assert "Walking Glade" in you.battlefield
    for player in (you, them):
        with pytest.raises(AssertionError, match="not allowed"):
            player.play("Walking Glade")


@pytest.mark.parametrize(("spell", "waiting"), [("Llanowar Elves", 2), ("Elf Captain", 2), ("Walking Boar", 1)])
def test_your_commanders_creature_types_are_seen_in_any_zone(table, spell, waiting):
    side = "Kindred Trail; hand: Llanowar Elves; Walking Boar; command: Elf Captain"
    you, _ = table(you=side, them="", format=Format.COMMANDER)
    you.cast(spell)
    assert len(table.stack) == waiting


def test_a_triggered_mana_ability_is_a_mana_ability(table):
    you, _ = table(you="hand: Mana Finder; library: Mighty Relic; Flaring Stone", them="")
    you.cast("Mana Finder")
    you.will("Flaring Stone")
    table.resolve()
    assert you.hand == ["Flaring Stone"]


@pytest.mark.parametrize(("others", "affordable"), [(2, False), (3, True)])
def test_a_spell_is_priced_as_permanents_are_once_it_has_left_the_hand(table, others, affordable):
    you, _ = table(you=f"Handful Spirit; hand: Mighty Relic; {others} Forest", them="")
    assert you.can_cast("Mighty Relic") is affordable
