"""Replacement and prevention effects (CR 614-616)."""

import pytest

from domain.events.terms import Purpose, Step

BOLT = "Mountain; hand: Lightning Bolt"


@pytest.mark.parametrize(("furnaces", "life"), [(1, 14), (2, 8)])
def test_each_replacement_applies_once(table, furnaces, life):
    you, them = table(you=f"{furnaces} Furnace of Rath; {BOLT}", them="")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert them.life == life


@pytest.mark.parametrize(("first", "life"), [("Prevent", 16), ("double", 15)])
def test_the_affected_player_orders_replacement_and_prevention(table, first, life):
    them, you = table(them="Samite Healer", you=f"Furnace of Rath; {BOLT}")
    them.activate("Samite Healer", at=them)
    table.resolve()
    you.cast("Lightning Bolt", at=them)
    them.will(first)
    table.resolve()
    assert them.life == life


@pytest.mark.parametrize(("first", "counters"), [("plus one", 6), ("twice", 5)])
def test_the_controller_orders_replacements_of_counters_that_a_permanent_enters_with(table, first, counters):
    you, _ = table(you="Hardened Scales; Doubling Season; 3 Forest; hand: Spike Feeder", them="")
    you.cast("Spike Feeder", first)
    table.resolve()
    assert you["Spike Feeder"].counters == {"+1/+1": counters}


@pytest.mark.parametrize(("first", "zone"), [("exile it", "exile"), ("shuffle", "library")])
def test_once_one_replacement_has_applied_another_may_no_longer_fit(table, first, zone):
    you, them = table(you="Rest in Peace; 2 Swamp; hand: Chainer's Edict", them="Darksteel Colossus")
    you.cast("Chainer's Edict", at=them)
    them.will(first)
    table.resolve()
    assert "Darksteel Colossus" in getattr(them, zone)


def test_a_replaced_event_triggers_nothing(table):
    you, them = table(you=f"Rest in Peace; Blood Artist; {BOLT}", them="Doomed Traveler")
    you.cast("Lightning Bolt", at="Doomed Traveler")
    table.resolve_top()
    assert (table.stack, them.exile) == ([], ["Doomed Traveler"])


def test_a_replacement_applies_to_its_own_source_leaving_but_not_to_the_spell_that_did_it(table):
    you, them = table(you="2 Plains; hand: Disenchant", them="Rest in Peace")
    you.cast("Disenchant")
    table.resolve()
    assert (them.exile, you.graveyard) == (["Rest in Peace"], ["Disenchant"])


def test_a_spells_own_instead_applies_before_other_replacements(table):
    you, them = table(you="Furnace of Rath; 5 Mountain; hand: Burst Lightning", them="")
    you.cast("Burst Lightning", True, at=them)
    table.resolve()
    assert them.life == 12


@pytest.mark.parametrize(("others", "tapped"), [("", True), ("Mountain", False), ("Blood Moon", False)])
def test_how_a_land_enters_depends_on_the_board_and_on_what_it_would_be_there(table, others, tapped):
    you, _ = table(you=f"{others}; hand: Rootbound Crag", them="")
    you.play("Rootbound Crag")
    assert you["Rootbound Crag"].tapped is tapped


def test_a_creature_that_would_have_no_abilities_enters_without_its_counters(table):
    you, _ = table(you="Humility; 3 Forest; hand: Spike Feeder", them="")
    you.cast("Spike Feeder")
    table.resolve()
    assert you["Spike Feeder"].counters == {}


def test_a_general_enters_replacement_covers_tokens_and_only_whom_it_names(table):
    you, them = table(you="4 Plains; hand: Kismet; Plains", them="2 Plains; hand: Raise the Alarm")
    you.cast("Kismet")
    table.resolve()
    you.play("Plains")
    them.cast("Raise the Alarm")
    table.resolve()
    assert (you.objects("battlefield")[-1].tapped, them["Soldier Token"].tapped) == (False, True)


def test_a_result_of_damage_can_itself_be_replaced(table):
    you, them = table(you="Rhox Faithmender; Furnace of Rath", them="")
    you.attack("Rhox Faithmender")
    table.advance_to(Step.END_COMBAT)
    assert (you.life, them.life) == (24, 18)


def test_a_shield_is_used_up(table):
    you, them = table(you="Samite Healer", them="2 Mountain; hand: 2 Lightning Bolt")
    you.activate("Samite Healer", at=you)
    table.resolve()
    for life in (18, 15):
        them.cast("Lightning Bolt", at=you)
        table.resolve()
        assert you.life == life


def test_the_player_chooses_which_simultaneous_damage_a_shield_prevents(table):
    you, them = table(you="Samite Healer", them="Glistener Elf; Grizzly Bears")
    table.next_turn()
    them.attack("Glistener Elf", "Grizzly Bears")
    you.activate("Samite Healer", at=you)
    table.resolve()
    table.run(lambda: table.prompt.purpose is not Purpose.PRIORITY or table.state.step is Step.END_COMBAT)
    assert (table.prompt.seat, table.state.step, you.life) == (you.seat, Step.COMBAT_DAMAGE, 20)


def test_prevented_damage_gives_no_life_and_kills_nothing(table):
    you, them = table(you="Vampire Nighthawk", them="Serra Angel; Forest; hand: Fog")
    you.attack("Vampire Nighthawk")
    them.block(("Serra Angel", "Vampire Nighthawk"))
    them.cast("Fog")
    table.advance_to(Step.END_COMBAT)
    assert (you.life, you.graveyard, them.graveyard) == (20, [], ["Fog"])


def test_preventing_combat_damage_leaves_other_damage_and_later_turns_alone(table):
    you, them = table(you=f"Hill Giant; {BOLT}", them="Forest; hand: Fog")
    you.cast("Lightning Bolt", at=them)
    them.cast("Fog")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    you.attack("Hill Giant")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 14


def test_damage_that_cannot_be_prevented_is_dealt_and_life_that_cannot_be_gained_is_not(table):
    you, them = table(you="2 Mountain; hand: Skullcrack", them="5 Plains; hand: Safe Passage; Whitesun's Passage")
    them.cast("Whitesun's Passage")
    you.cast("Skullcrack", at=them)
    them.cast("Safe Passage")
    table.resolve()
    assert them.life == 17


def test_regeneration_replaces_one_destruction(table):
    you, them = table(you="Drudge Skeletons; Swamp", them="2 Mountain; hand: 2 Lightning Bolt")
    you.attack("Drudge Skeletons")
    them.cast("Lightning Bolt", at="Drudge Skeletons")
    you.activate("Drudge Skeletons")
    table.resolve()
    skeletons = you["Drudge Skeletons"]
    assert (you.graveyard, skeletons.damage, skeletons.attacking, skeletons.tapped) == ([], 0, None, True)
    them.cast("Lightning Bolt", at="Drudge Skeletons")
    table.resolve()
    assert you.graveyard == ["Drudge Skeletons"]
