"""CR 200-213."""

import pytest

from domain.abilities.mana_cost import mana_value
from tests.domain.comprehensive.books import do
from tests.domain.comprehensive.workbench import cast, name, newest, use


def test_legends_with_no_name_do_not_have_the_same_name(table):
    """CR 201.2a."""
    you, _ = table(you="Workbench; All Are Legends", them="")
    use(you, "Manifest")
    use(you, "Manifest")
    assert you.battlefield == ["Workbench", "All Are Legends", "", ""]


def test_a_creature_with_no_name_does_not_have_a_different_name(table):
    """CR 201.2b."""
    you, _ = table(you="Workbench; Name Collector; Memnite", them="")
    use(you, "Manifest")
    assert not you.can_activate("Name Collector")
    use(you, "Dwarf")
    assert you.can_activate("Name Collector")


def test_a_tokens_name_is_not_a_card_name(table):
    """CR 201.4."""
    you, _ = table(you="Token Press; Plains; hand: Pithing Needle; Memnite", them="2 Plains")
    you.activate("Token Press", "Blood")
    table.resolve()
    you.cast("Pithing Needle")
    name(you, "Blood Token")
    table.next_turn()
    table.next_turn()
    assert you.can_activate("Blood Token")


def test_one_half_of_a_split_card_is_named(table):
    """CR 201.4b."""
    you, _ = table(you="2 Mountain; Plains; Exploration; hand: Name Ban; Wear", them="")
    you.cast("Name Ban")
    name(you, "Wear")
    assert you.can_cast("Tear")
    assert not you.can_cast("Wear")


def test_the_name_of_a_back_face_does_not_stop_the_front(table):
    """CR 201.4d."""
    you, _ = table(you="hand: Name Ban; Quiet Hill", them="")
    you.cast("Name Ban")
    name(you, "Windy Hill")
    assert you.can_cast("Quiet Hill")


def test_an_adventures_name_stops_only_the_adventure(table):
    """CR 201.4f."""
    you, _ = table(you="3 Mountain; Memnite; hand: Name Ban; Rimrock Knight", them="")
    you.cast("Name Ban")
    name(you, "Boulder Rush")
    assert you.can_cast("Rimrock Knight")
    assert not you.can_cast("Boulder Rush")


def test_hybrid_and_phyrexian_symbols_give_their_colors_and_their_greater_half(table):
    """CR 202.2d, 202.3f-g."""
    you, _ = table(you="Mixed Costs", them="")
    assert (you["Mixed Costs"].now.colors, mana_value(you["Mixed Costs"])) == ("WUBG", 4)


def test_a_copy_of_a_back_face_has_no_mana_value(table):
    """CR 202.3b."""
    you, _ = table(you="Workbench; Tavern Ruffian", them="")
    for _ in range(2):
        table.next_turn()
    use(you, "Create a token that's a copy")
    assert newest(you).now.name != "Tavern Ruffian"
    assert mana_value(newest(you)) == 0


def test_a_new_card_type_replaces_the_old_ones_and_their_subtypes(table):
    """CR 205.1a."""
    you, _ = table(you="Memnite; hand: Turn to Woods", them="")
    cast(you, "Turn to Woods")
    assert (you["Memnite"].now.types, you["Memnite"].now.subtypes) == (("Land",), ("Forest",))


def test_an_enchantment_that_becomes_an_artifact_creature_is_all_three(table):
    """CR 205.1b."""
    you, _ = table(you="Workbench; March of the Machines; Exploration", them="")
    use(you, "becomes an artifact", at="Exploration")
    assert set(you["Exploration"].now.types) == {"Artifact", "Creature", "Enchantment"}


def test_a_new_creature_type_leaves_land_types_and_supertypes_alone(table):
    """CR 205.3c, 205.4b."""
    you, _ = table(you="Walking Grove; 2 Island; hand: Turn to Frog", them="")
    cast(you, "Turn to Frog")
    grove = you["Walking Grove"].now
    assert (grove.supertypes, set(grove.subtypes)) == (("Legendary",), {"Forest", "Frog"})


def test_a_number_that_cannot_be_determined_is_zero(table):
    """CR 208.2a."""
    you, _ = table(you="hand: Envious Tally", them="Memnite")
    assert you.size("Envious Tally") == "1/1"
    cast(you, "Envious Tally")
    assert you.size("Envious Tally") == "1/2"


def test_a_vehicle_has_power_only_while_it_is_a_creature(table):
    """CR 208.3, 301.7a."""
    you, _ = table(you="Weighing Scale; Sky Skiff; Memnite", them="")
    lives = []
    for card in ("Weighing Scale", "Sky Skiff", "Weighing Scale"):
        you.activate(card, at="Sky Skiff" if card == "Weighing Scale" else None)
        table.resolve()
        lives.append(you.life)
    assert lives == [20, 20, 22]


def test_a_bonus_waits_for_a_permanent_to_become_a_creature(table):
    """CR 208.3a."""
    you, _ = table(you="Second Workbench; Combat Statue", them="")
    use(you, "permanent gets", at="Combat Statue")
    you.activate("Combat Statue")
    table.resolve()
    assert you.size("Combat Statue") == "4/7"


@pytest.mark.parametrize(("card", "face"), [("Flipping Monk", "Flipped Sage"), ("Upper Half", "Whole Horror")])
def test_a_flipped_or_melded_name_can_be_chosen_and_does_not_stop_the_card(table, card, face):
    """CR 201.4c, 201.4e, 710.5."""
    you, _ = table(you=f"2 Forest; hand: Name Ban; {card}", them="")
    you.cast("Name Ban")
    name(you, face)
    assert face in str(you["Name Ban"].facts)
    assert you.can_cast(card)


def test_a_name_in_a_text_means_that_object_alone_whatever_it_is_called(table):
    """CR 201.5, 201.5b."""
    you, _ = table(you="Necrotic Ooze; 2 Self-Pumping Ox; graveyard: Self-Pumping Ox", them="")
    you.activate("Necrotic Ooze")
    you.activate("Self-Pumping Ox")
    table.resolve()
    assert [obj.now.power for obj in you.objects("battlefield")] == [5, 2, 1]


def test_a_land_does_not_gain_a_creature_type(table):
    """CR 205.3d."""
    you, _ = table(you="Book of Types; Forest", them="")
    do(you, "Target permanent becomes a Bear", "Forest")
    assert you["Forest"].now.subtypes == ("Forest",)


def test_only_a_creature_type_is_chosen_as_one(table):
    """CR 205.3e."""
    you, _ = table(you="Book of Types; Memnite; Forest; Bonesplitter", them="")
    you.activate("Book of Types", "creature type of your choice")
    table.run(lambda: hasattr(table.prompt, "options"))
    offered = {option.label for option in table.prompt.options}
    assert (offered >= {"Construct", "Time Lord"}, offered & {"Forest", "Equipment"}) == (True, set())


def test_only_a_supertype_makes_a_land_basic_or_snow(table):
    """CR 205.4c, 205.4g, 305.8."""
    you, _ = table(you="Snow Counter; Snow-Named Grove; Forest; 2 Icehide Golem", them="")
    you.activate("Snow Counter", "snow")
    table.resolve()
    assert you.life == 22
    you.activate("Snow Counter", "nonbasic")
    table.resolve()
    assert you.life == 23


def test_a_creature_with_no_size_is_a_zero_zero(table):
    """CR 208.5."""
    you, _ = table(you="Book of Types; Glorious Anthem; Sol Ring", them="")
    do(you, "Target permanent becomes a creature in", "Sol Ring")
    assert you.size("Sol Ring") == "1/1"
