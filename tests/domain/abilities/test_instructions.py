"""Searching, casting, control, counters and prevention."""

from domain.events.objects import Shuffled
from domain.events.terms import Step, Zone


def test_one_card_goes_to_the_battlefield_and_the_other_to_the_hand(table):
    you, _ = table(you="3 Forest; hand: Cultivate; library: Island; Swamp", them="")
    you.will(["Island", "Swamp"], "Swamp").cast("Cultivate")
    table.resolve()
    assert you["Swamp"].tapped
    assert you.hand == ["Island"]


def test_another_players_library_is_searched_and_then_shuffled(table):
    you, them = table(you="5 Island; hand: Bribery", them="library: Serra Angel")
    you.will("Serra Angel").cast("Bribery")
    table.resolve()
    assert "Serra Angel" in you.battlefield
    assert [event.player for event in table.events(Shuffled)] == [them.seat]


def test_a_library_that_is_not_searched_is_not_shuffled(table):
    you, _ = table(you="4 Forest; hand: Finale of Devastation; graveyard: Grizzly Bears", them="")
    you.will(False, "Grizzly Bears").cast("Finale of Devastation", 2)
    table.resolve()
    assert "Grizzly Bears" in you.battlefield
    assert not table.events(Shuffled)


def test_control_is_exchanged_and_each_owner_takes_it_back(table):
    you, them = table(you="5 Island; Memnite; hand: Switcheroo", them="Serra Angel; Homeward Path")
    you.cast("Switcheroo")
    table.resolve()
    assert "Serra Angel" in you.battlefield
    assert "Memnite" in them.battlefield
    them.activate("Homeward Path", "gains control")
    table.resolve()
    assert "Memnite" in you.battlefield
    assert "Serra Angel" in them.battlefield


def test_a_spell_cast_from_the_graveyard_is_exiled_afterwards(table):
    you, them = table(you="6 Island; hand: Torrential Gearhulk; graveyard: Lightning Bolt", them="")
    you.will("Lightning Bolt", them).cast("Torrential Gearhulk")
    table.resolve()
    assert (them.life, you.exile) == (17, ["Lightning Bolt"])


def test_any_number_of_the_exiled_cards_may_be_cast(table):
    you, _ = table(you="Etali, Primal Storm; library: Giant Spider", them="library: Serra Angel")
    you.will("Giant Spider", "Serra Angel").attack("Etali, Primal Storm")
    table.resolve()
    assert sorted(you.battlefield) == ["Etali, Primal Storm", "Giant Spider", "Serra Angel"]


def test_a_shield_against_a_chosen_source_stops_only_that_source(table):
    you, them = table(you="2 Mountain; hand: 2 Lightning Bolt", them="Circle of Protection: Red; Plains")
    you.cast("Lightning Bolt", at=them)
    them.activate("Circle of Protection: Red")
    table.resolve_top()
    you.cast("Lightning Bolt", at=them)
    table.resolve_top()
    assert them.life == 17
    table.resolve()
    assert them.life == 17


def test_counters_are_put_on_instead_of_damage(table):
    you, _ = table(you="Phytohydra; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Phytohydra")
    table.resolve()
    assert (you.size("Phytohydra"), you["Phytohydra"].damage) == ("4/4", 0)


def test_all_counters_are_removed_without_a_question(table):
    you, _ = table(you="Phytohydra; Vampire Hexmage; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Phytohydra")
    table.resolve()
    you.activate("Vampire Hexmage", at="Phytohydra")
    table.resolve()
    assert you.size("Phytohydra") == "1/1"


def test_the_energy_paid_is_the_damage_dealt(table):
    you, them = table(you="Mountain; hand: Galvanic Discharge", them="Serra Angel")
    you.will(True, 2).cast("Galvanic Discharge")
    table.resolve()
    assert (them["Serra Angel"].damage, you.state.counters) == (2, {"energy": 1})


def test_x_is_chosen_as_it_is_paid(table):
    you, _ = table(you="Wildborn Preserver; 3 Forest; hand: Memnite", them="")
    you.will(True, 2).cast("Memnite")
    table.resolve()
    assert you.size("Wildborn Preserver") == "4/4"


def test_protection_is_from_the_color_chosen_on_resolution(table):
    you, them = table(you="Memnite; Plains; hand: Gods Willing", them="Mountain; hand: Lightning Bolt")
    them.cast("Lightning Bolt", at="Memnite")
    you.will("red").cast("Gods Willing")
    table.resolve()
    assert "Memnite" in you.battlefield


def test_a_permanent_may_be_left_tapped(table):
    you, them = table(you="Grizzly Bears", them="Ice Floe")
    you.attack("Grizzly Bears")
    them.will(True).activate("Ice Floe")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert them["Ice Floe"].tapped
    assert you["Grizzly Bears"].tapped


def test_everything_with_the_same_name_is_destroyed(table):
    you, them = table(you="2 Swamp; Forest; Memnite; hand: Maelstrom Pulse", them="2 Memnite; Serra Angel")
    you.cast("Maelstrom Pulse", at=them["Memnite"])
    table.resolve()
    assert "Memnite" in you.graveyard
    assert them.battlefield == ["Serra Angel"]


def test_what_is_already_tapped_cannot_be_tapped_for_a_reward(table):
    you, _ = table(you="2 Soothing Stone", them="")
    you.activate("Soothing Stone")
    you.will(True)
    table.advance_to(Step.END)
    assert you.life == 21
    assert all(stone.tapped for stone in you.objects(Zone.BATTLEFIELD))


def test_cards_drawn_this_way_include_those_of_a_replaced_draw(table):
    you, _ = table(you="Thought Reflection; 2 Island; 2 Swamp; hand: Ancient Excavation; Memnite", them="")
    you.cast("Ancient Excavation")
    table.resolve()
    assert len(you.hand) == 1


def test_mana_remembers_the_type_chosen_for_its_source(table):
    you, _ = table(you="hand: Unclaimed Territory; Llanowar Elves; Diregraf Ghoul", them="")
    you.play("Unclaimed Territory", "Elf")
    assert you.can_cast("Llanowar Elves")
    assert not you.can_cast("Diregraf Ghoul")
