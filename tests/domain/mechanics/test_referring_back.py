"""Instructions that speak of what an earlier one looked at, paid or did not do."""

import pytest

from domain.events.terms import Step


def test_it_can_be_a_hand_that_was_looked_at(table):
    you, them = table(you="2 Swamp; hand: Deep-Cavern Bat; Free Removal", them="hand: Forest; Serra Angel")
    you.cast("Deep-Cavern Bat")
    you.will(True, "Serra Angel")
    table.resolve()
    assert them.hand == ["Forest"]
    you.cast("Free Removal", at="Deep-Cavern Bat")
    table.resolve()
    assert them.hand == ["Forest", "Serra Angel"]


def test_that_many_is_how_often_a_cost_was_paid(table):
    you, _ = table(you="5 Plains; hand: Intrepid Adversary", them="")
    you.cast("Intrepid Adversary")
    you.will(2)
    table.resolve()
    assert you.size("Intrepid Adversary") == "5/3"


def test_a_card_that_was_not_cast_is_still_that_card(table):
    you, _ = table(you="hand: Breaching Dragonstorm; library: Forest; Serra Angel", them="")
    you.cast("Breaching Dragonstorm")
    table.resolve()
    assert you.hand == ["Serra Angel"]


def test_a_card_that_nobody_was_offered_was_not_cast(table):
    you, _ = table(you="hand: Beseech the Mirror; library: Grizzly Bears", them="")
    you.cast("Beseech the Mirror")
    you.will("Grizzly Bears")
    table.resolve()
    assert you.hand == ["Grizzly Bears"]


def test_a_spell_is_copied_for_each_creature_that_it_could_target(table):
    you, _ = table(you="Zada, Hedron Grinder; Grizzly Bears; Hill Giant; Forest; hand: Giant Growth", them="")
    you.cast("Giant Growth", at="Zada, Hedron Grinder")
    table.resolve()
    assert [you.size(name) for name in ("Zada, Hedron Grinder", "Grizzly Bears", "Hill Giant")] == ["6/6", "5/5", "6/6"]


def test_a_creature_stays_phased_out_until_the_source_leaves(table):
    you, them = table(you="3 Swamp; 2 Plains; hand: Oubliette; Disenchant", them="Serra Angel")
    you.cast("Oubliette")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert them.battlefield == []
    you.cast("Disenchant", at="Oubliette")
    table.resolve()
    assert [angel.tapped for angel in them.objects("battlefield")] == [True]


def test_that_color_is_the_one_just_chosen(table):
    you, them = table(you="Mondo Gecko", them="Swamp; Swamp; Swamp; hand: Murder")
    you.activate("Mondo Gecko")
    you.will("black")
    table.resolve()
    assert not them.can_cast("Murder")


@pytest.mark.parametrize(("kicked", "rest"), [(False, 1), (True, 3)])
def test_them_is_whichever_cards_were_looked_at(table, kicked, rest):
    you, _ = table(you="Island; hand: Farsight Ritual; library: 4 Forest", them="")
    you.cast("Farsight Ritual", kicked)
    table.resolve()
    assert (you.hand, you.graveyard.count("Forest")) == (["Forest"], rest)


@pytest.mark.parametrize(("kept", "life"), [("Ornithopter", 23), ("Forest", 20)])
def test_what_went_to_the_graveyard_was_not_put_into_the_hand(table, kept, life):
    you, _ = table(you="hand: Chrome Courier; library: Ornithopter; Forest", them="")
    you.cast("Chrome Courier")
    you.will(kept)
    table.resolve()
    assert you.life == life


def test_otherwise_is_also_for_a_player_who_declines(table):
    you, _ = table(you="hand: Fecund Greenshell; library: Forest", them="")
    you.cast("Fecund Greenshell")
    you.will(False)
    table.resolve()
    assert you.hand == ["Forest"]


def test_twice_that_much_is_of_the_damage_that_it_replaces(table):
    you, them = table(you="hand: Cut Propulsion", them="Plated Bird")
    you.cast("Cut Propulsion")
    table.resolve()
    assert them.graveyard == ["Plated Bird"]
