"""Effects that are simple alone, and that rulings settle when they meet."""

import pytest
from msgspec.structs import replace

from domain.events.terms import Format
from domain.oracle.cards import pin
from tests.story import known_cards, pinned


def test_a_cost_that_counts_a_commanders_colors_needs_a_commander(table):
    you, _ = table(you="Council Chamber", them="")
    assert not you.can_activate("Council Chamber")
    you, _ = table(you="Council Chamber; command: Neheb, the Eternal", them="", format=Format.COMMANDER)
    you.activate("Council Chamber")
    assert you.life == 19


@pytest.mark.parametrize(("yours", "tokens"), [("2 Treasure Hoarder", 3), ("3 Treasure Hoarder", 4)])
def test_an_additional_token_is_added_once_for_each_effect(table, yours, tokens):
    you, _ = table(you=f"{yours}; hand: Lucky Find", them="")
    you.cast("Lucky Find")
    table.resolve()
    assert you.battlefield.count("Treasure Token") == tokens


def test_reconfigured_equipment_falls_off_when_it_is_a_creature_again(table):
    you, _ = table(you="Living Blades; Hill Giant; 4 Island; hand: March of the Machines", them="")
    you.activate("Living Blades", "Attach", at="Hill Giant")
    table.resolve()
    assert you["Living Blades"].attached_to == you["Hill Giant"].id
    you.cast("March of the Machines")
    table.resolve()
    assert you["Living Blades"].attached_to is None


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("Boundless Mind", "Narrow Mind", 2),
        ("Narrow Mind", "Boundless Mind", 9),
        ("Fleeting Genius", "Narrow Mind", 2),
        ("Narrow Mind", "Fleeting Genius", 9),
    ],
)
def test_the_latest_effect_on_maximum_hand_size_wins(table, first, second, kept):
    you, _ = table(you=f"hand: {first}; {second}; 9 Island", them="")
    for card in (first, second):
        you.cast(card)
        table.resolve()
    table.next_turn()
    assert len(you.hand) == kept


@pytest.mark.parametrize(("effect", "gained"), [("Death's Echo", 21), ("Death's Hush", 1)])
def test_a_sacrifice_trigger_is_not_caused_by_the_death(table, effect, gained):
    you, them = table(you=f"{effect}; Altar Keeper; Mogg Fanatic", them="")
    you.activate("Mogg Fanatic", at=them)
    table.resolve()
    assert you.life == 20 + gained


def test_a_target_that_has_left_is_compared_with_the_other_as_it_last_was(table):
    you, them = table(you="Mogg Fanatic; hand: Parting of Ways", them="Hill Giant; hand: Sudden Treason")
    you.cast("Parting of Ways")
    them.cast("Sudden Treason", at="Mogg Fanatic")
    table.resolve_top()
    them.activate("Mogg Fanatic", at=you)
    table.resolve()
    assert them.battlefield == ["Hill Giant"]


def test_a_vehicle_has_an_added_creature_type_only_while_it_is_a_creature(table):
    you, _ = table(you="Empty Cart; 2 Hill Giant; hand: Oil Bath", them="")
    you.activate("Empty Cart", "", "Hill Giant")
    table.resolve()
    you.cast("Oil Bath")
    table.resolve()
    table.next_turn()
    assert you["Empty Cart"].now.subtypes == ("Vehicle",)
    you.activate("Empty Cart")
    table.resolve()
    assert you["Empty Cart"].now.subtypes == ("Vehicle", "Phyrexian")


def test_changeling_gives_no_creature_types_to_a_noncreature(table):
    you, them = table(you="2 Island; hand: Mimic Cart", them="Shifting Statue")
    you.cast("Mimic Cart")
    you.will(True)
    table.resolve()
    assert them["Shifting Statue"].now.every_creature_type
    assert not you["Shifting Statue"].now.every_creature_type


def test_card_data_may_give_a_mutating_creature_a_layout_of_its_own():
    card = pin(replace(known_cards()["Free Mutant"], layout="mutate"))
    assert card.faces == pinned("Free Mutant").faces
