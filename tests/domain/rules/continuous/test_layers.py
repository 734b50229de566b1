"""Continuous effects (CR 611, 613)."""

import pytest

from domain.events.by_hand import Counters
from domain.events.inputs import Correct
from domain.events.objects import ControlChanged
from domain.events.terms import Step

LANDS = "4 Island; 4 Plains; 4 Forest; 4 Mountain"


def cast_each(player, *cards, at=None):
    for card in cards:
        player.cast(card, at=at)
        player.table.resolve()


@pytest.mark.parametrize("spells", [("Giant Growth", "Turn to Frog"), ("Turn to Frog", "Giant Growth")])
def test_setting_size_comes_before_modifying_it_whichever_came_first(table, spells):
    you, _ = table(you=f"Spike Feeder; Glorious Anthem; {LANDS}; hand: {'; '.join(spells)}", them="")
    cast_each(you, *spells)
    frog = you["Spike Feeder"].now
    assert (you.size("Spike Feeder"), frog.colors, frog.subtypes, frog.abilities) == ("7/7", "U", ("Frog",), ())


def test_switching_comes_after_an_effect_that_began_later(table):
    you, _ = table(you=f"Giant Spider; Bonesplitter; {LANDS}; hand: Twisted Image", them="")
    cast_each(you, "Twisted Image")
    you.activate("Bonesplitter")
    table.resolve()
    assert you.size("Giant Spider") == "4/4"


def test_a_defined_size_gives_way_to_an_earlier_effect_that_sets_it(table):
    you, _ = table(you="Humility; Nightmare; 3 Swamp", them="")
    assert you.size("Nightmare") == "1/1"


@pytest.mark.parametrize(
    ("order", "flies"), [("Levitation; Gravity Sphere", False), ("Gravity Sphere; Levitation", True)]
)
def test_within_a_layer_the_later_effect_wins(table, order, flies):
    you, _ = table(you=f"{order}; Hill Giant", them="")
    assert ("Flying" in you["Hill Giant"].now.abilities) is flies


@pytest.mark.parametrize(("spells", "flies"), [(("Jump", "Turn to Frog"), False), (("Turn to Frog", "Jump"), True)])
def test_an_ability_gained_after_all_were_lost_stays(table, spells, flies):
    you, _ = table(you="Hill Giant; 3 Island; hand: Jump; Turn to Frog", them="")
    cast_each(you, *spells)
    assert ("Flying" in you["Hill Giant"].now.abilities) is flies


def test_equipment_gets_a_new_timestamp_when_it_is_attached(table):
    you, _ = table(you="Basilisk Collar; Humility; Hill Giant; 2 Plains", them="")
    you.activate("Basilisk Collar")
    table.resolve()
    assert sorted(you["Hill Giant"].now.abilities) == ["Deathtouch", "Lifelink"]


@pytest.mark.parametrize("order", ["Urborg, Tomb of Yawgmoth; Blood Moon", "Blood Moon; Urborg, Tomb of Yawgmoth"])
def test_an_effect_waits_for_one_that_it_depends_on(table, order):
    you, _ = table(you=f"{order}; Plains", them="")
    assert (you["Plains"].now.subtypes, you["Urborg, Tomb of Yawgmoth"].now.subtypes) == (("Plains",), ("Mountain",))


def test_a_basic_land_type_brings_its_mana_ability_and_setting_one_removes_the_rest(table):
    you, _ = table(you="Shivan Reef; Blood Moon", them="")
    assert [action.text for action in you.actions()] == ["{T}: Add {R}."]


def test_an_added_land_type_keeps_the_old_abilities(table):
    you, _ = table(you="Plains", them="Urborg, Tomb of Yawgmoth")
    assert [action.text for action in you.actions()] == ["{T}: Add {W}.", "{T}: Add {B}."]


def test_a_lord_that_loses_its_abilities_gives_no_bonus(table):
    you, _ = table(you="Lord of the Accursed; Gravecrawler; 2 Island; hand: Turn to Frog", them="")
    assert you.size("Gravecrawler") == "3/2"
    cast_each(you, "Turn to Frog", at="Lord of the Accursed")
    assert you.size("Gravecrawler") == "2/1"


def test_a_type_change_is_seen_by_later_layers(table):
    you, _ = table(you="Lord of Atlantis; Glorious Anthem; Mutavault; Plains", them="")
    you.activate("Mutavault", "becomes")
    table.resolve()
    assert (you.size("Mutavault"), "Islandwalk" in you["Mutavault"].now.abilities) == ("4/4", True)
    table.next_turn()
    assert not you["Mutavault"].is_creature


def test_an_effect_goes_on_applying_to_what_it_applied_to_in_an_earlier_layer(table):
    you, _ = table(you="March of the Machines; Icy Manipulator", them="")
    assert you.size("Icy Manipulator") == "4/4"


def test_a_resolved_effect_keeps_its_objects_but_a_static_ability_takes_in_new_ones(table):
    you, _ = table(you="Garruk Wildspeaker; Hill Giant; Glorious Anthem; hand: Ornithopter", them="")
    table.apply(Correct("scenario", you.seat, Counters("loyalty", 1), (you["Garruk Wildspeaker"].id,)))
    you.activate("Garruk Wildspeaker", "trample")
    table.resolve()
    cast_each(you, "Ornithopter")
    assert (you.size("Hill Giant"), you.size("Ornithopter")) == ("7/7", "1/3")


def test_a_bonus_for_attacking_creatures_stays_after_combat(table):
    you, _ = table(you="Hill Giant; Grizzly Bears; 3 Mountain; hand: Trumpet Blast", them="")
    you.attack("Hill Giant")
    cast_each(you, "Trumpet Blast")
    table.advance_to(Step.END)
    assert (you.size("Hill Giant"), you.size("Grizzly Bears")) == ("5/3", "2/2")


def test_an_effect_that_changes_the_rules_covers_creatures_that_come_later(table):
    you, them = table(you="5 Plains; hand: Safe Passage; Ornithopter", them="Mountain; hand: Lightning Bolt")
    cast_each(you, "Safe Passage", "Ornithopter")
    cast_each(them, "Lightning Bolt", at="Ornithopter")
    assert "Ornithopter" in you.battlefield


def test_the_later_control_effect_wins_and_the_earlier_outlasts_it(table):
    you, them = table(
        you="5 Island; hand: Mind Control", them="Hill Giant; Glorious Anthem; 3 Mountain; hand: Act of Treason"
    )
    cast_each(you, "Mind Control")
    assert you.size("Hill Giant") == "3/3"
    table.next_turn()
    cast_each(them, "Act of Treason")
    assert them.size("Hill Giant") == "4/4"
    table.next_turn()
    assert you.size("Hill Giant") == "3/3"


def test_a_stolen_lord_works_for_its_new_controller(table):
    you, them = table(you="Gravecrawler; 5 Island; hand: Mind Control", them="Lord of the Accursed; Gravecrawler")
    cast_each(you, "Mind Control", at="Lord of the Accursed")
    assert (you.size("Gravecrawler"), them.size("Gravecrawler")) == ("3/2", "2/1")


def test_tarmogoyf_grows_before_the_bolt_can_kill_it(table):
    you, them = table(you="Mountain; hand: Lightning Bolt; graveyard: Forest; Firebolt", them="Tarmogoyf")
    assert them.size("Tarmogoyf") == "2/3"
    cast_each(you, "Lightning Bolt", at="Tarmogoyf")
    assert (them.battlefield, them.size("Tarmogoyf")) == (["Tarmogoyf"], "3/4")


def test_a_changeling_that_loses_its_abilities_keeps_its_types(table):
    you, _ = table(you="Swamp; Humility; Woodland Changeling; graveyard: Gravecrawler", them="")
    assert you.can_cast("Gravecrawler")


def test_a_kindred_spell_has_its_creature_type_and_both_card_types(table):
    you, them = table(you="Mountain; Tarmogoyf; hand: Tarfire", them="")
    cast_each(you, "Tarfire", at=them)
    assert (you.size("Tarmogoyf"), you["Tarfire"].now.subtypes) == ("2/3", ("Goblin",))


@pytest.mark.parametrize("card", ["Lord of the Accursed", "Yixlid Jailer"])
def test_a_static_ability_works_again_once_the_effect_that_removed_it_ends(table, card):
    you, _ = table(you=f"{card}; Gravecrawler; 2 Island; hand: Turn to Frog; graveyard: Firebolt", them="")
    before = you["Gravecrawler"].now, you["Firebolt"].now
    cast_each(you, "Turn to Frog", at=card)
    assert (you["Gravecrawler"].now, you["Firebolt"].now) != before
    table.advance_to(Step.UPKEEP)
    assert (you["Gravecrawler"].now, you["Firebolt"].now) == before


def test_a_static_ability_works_again_once_the_permanent_that_removed_it_leaves(table):
    you, _ = table(you="Humility; Yixlid Jailer; 2 Plains; hand: Disenchant; graveyard: Firebolt", them="")
    cast_each(you, "Disenchant")
    assert you["Firebolt"].now.abilities == ()


def test_a_condition_on_a_static_ability_follows_the_game(table):
    you, them = table(you="Bloodghast; Serra Avatar; hand: Gut Shot", them="", life=11)
    assert "Haste" not in you["Bloodghast"].now.abilities
    cast_each(you, "Gut Shot", at=them)
    assert ("Haste" in you["Bloodghast"].now.abilities, you.size("Serra Avatar")) == (True, "9/9")


@pytest.mark.parametrize("in_response", [False, True])
def test_an_effect_for_as_long_as_its_source_remains_ends_or_never_begins(table, in_response):
    you, them = table(you="4 Island; hand: Sower of Temptation", them="Hill Giant; Island; hand: Unsummon")
    you.cast("Sower of Temptation", "Hill Giant")
    table.resolve_top() if in_response else table.resolve()
    them.cast("Unsummon", at="Sower of Temptation")
    table.resolve()
    assert ("Hill Giant" in them.battlefield, len(table.events(ControlChanged))) == (True, 0 if in_response else 2)


def test_a_characteristic_defining_ability_applies_first_in_its_layer(table):
    you, _ = table(you="Darkest Hour; Kozilek's Sentinel", them="")
    assert you["Kozilek's Sentinel"].now.colors == "B"


def test_an_effect_that_waits_for_one_on_another_object_waits_for_every_object(table):
    """CR 613.8a."""
    hand = "Leveller of Peaks; Creeping Mire; Sudden Peak; Mountain"
    you, _ = table(you=f"Mountain; Forest; Plains; 3 Swamp; hand: {hand}", them="")
    cast_each(you, "Leveller of Peaks", "Creeping Mire")
    assert you["Mountain"].now.subtypes == ("Plains", "Swamp")
    cast_each(you, "Sudden Peak", at=you["Forest"])
    you.play("Mountain")
    peaks = [obj.now.subtypes for obj in you.objects("battlefield") if obj.card == "Mountain"]
    assert peaks == [("Plains",), ("Plains",)]
