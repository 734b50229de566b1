"""Effects that are simple alone, and that rulings settle when they meet."""

import pytest
from msgspec.structs import replace

from domain.events.terms import Format, Step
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


@pytest.mark.parametrize(
    ("yours", "card"),
    [
        ("Herald's Bell", "Stray Changeling"),
        ("Goat Pen", "Stray Changeling"),
        ("Herald's Bell; 4 Island", "Field Giant"),
    ],
)
def test_a_spells_defining_abilities_count_toward_whether_it_can_be_paid_for(table, yours, card):
    you, _ = table(you=f"{yours}; hand: {card}", them="")
    you.cast(card)
    table.resolve()
    assert card in you.battlefield


def test_the_legend_rule_applies_as_soon_as_nothing_suspends_it(table):
    you, _ = table(you="Hall of Mirrors; 2 Lone Hero", them="")
    assert you.battlefield.count("Lone Hero") == 2
    you.activate("Hall of Mirrors")
    table.settle()
    assert you.battlefield == ["Lone Hero"]


def test_a_limited_ability_gained_from_two_creatures_has_two_limits(table):
    you, _ = table(you="Borrowing Toy; 2 Puffing Lizard", them="")
    for _ in range(2):
        you.activate("Borrowing Toy")
        table.resolve()
    assert you.size("Borrowing Toy") == "6/6"
    assert not you.can_activate("Borrowing Toy")


def test_living_weapon_goes_to_the_token_of_your_choice(table):
    you, _ = table(you="Squirrel Escort; hand: Germ Shell", them="")
    you.cast("Germ Shell")
    you.will("Squirrel Token")
    table.resolve()
    assert you.size("Squirrel Token") == "2/2"


@pytest.mark.parametrize("attacker", ["Rallying Cathar", "Many-Fronted Scout"])
def test_each_of_doubled_tokens_may_attack_the_player_or_a_planeswalker(table, attacker):
    you, them, third = table(you=f"Twin Births; {attacker}", them="", third="Idle Walker")
    you.attack(attacker, at=them)
    you.will(third, "Idle Walker")
    table.advance_to(Step.END_COMBAT)
    assert (third.life, third["Idle Walker"].counters["loyalty"]) == (19, 4)


def test_no_token_is_added_when_none_would_be_created(table):
    you, _ = table(you="Treasure Hoarder; hand: Empty Chest", them="")
    you.cast("Empty Chest")
    table.resolve()
    assert you.battlefield == ["Treasure Hoarder"]
