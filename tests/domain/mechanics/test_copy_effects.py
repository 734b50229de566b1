"""Entering as a copy, exceptions to a copy, and copies of spells."""


def test_a_permanent_can_enter_as_a_copy_for_one_turn(table):
    you, _ = table(you="hand: Passing Mirror", them="Serra Angel")
    you.cast("Passing Mirror", True)
    table.resolve()
    assert "Haste" in you["Serra Angel"].now.abilities
    table.next_turn()
    assert you.battlefield == ["Passing Mirror"]


def test_only_the_next_creatures_to_enter_are_copies(table):
    you, them = table(you="hand: Free Reflection; 2 Two Recruits", them="Serra Angel")
    you.cast("Free Reflection", at=them["Serra Angel"])
    table.resolve()
    for _ in range(2):
        you.cast("Two Recruits")
        table.resolve()
    assert you.battlefield == ["Serra Angel"] * 2 + ["Soldier Token"] * 2


def test_other_creatures_can_be_made_to_enter_as_copies(table):
    you, _ = table(you="Pattern Avatar; hand: Two Recruits", them="")
    you.cast("Two Recruits")
    table.resolve()
    assert you.battlefield == ["Pattern Avatar"] * 3


def test_a_copy_of_one_exiled_card_is_measured_by_the_other(table):
    you, _ = table(you="hand: Two-Card Mimic; graveyard: Grizzly Bears", them="graveyard: Serra Angel")
    you.cast("Two-Card Mimic", True, "Grizzly Bears")
    table.resolve()
    assert you.size("Grizzly Bears") == "6/6"


def test_exceptions_can_depend_on_what_is_copied(table):
    you, them = table(you="Serra Angel; hand: 2 Loyal Double", them="Grizzly Bears")
    for original in (you["Serra Angel"], them["Grizzly Bears"]):
        you.cast("Loyal Double", True, original)
        table.resolve()
    _, angel, bears = you.objects(you["Serra Angel"].zone)
    assert (angel.counters, angel.now.abilities.count("Flying")) == ({"shield": 1}, 1)
    assert (bears.counters, bears.now.abilities) == ({}, ("Flying", "Lifelink"))


def test_a_token_copy_can_have_a_measured_size_and_counters(table):
    you, them = table(you="hand: Cut in Two", them="Serra Angel")
    you.cast("Cut in Two", at=them["Serra Angel"])
    table.resolve()
    assert (you.size("Serra Angel"), you["Serra Angel"].counters) == ("2/5", {"charge": 2})


def test_a_copy_can_be_given_its_target(table):
    you, them = table(you="Spell Thief; Forest; hand: Giant Growth", them="Grizzly Bears")
    you.cast("Giant Growth", at=them["Grizzly Bears"])
    you.will(True)
    table.resolve()
    assert (you.size("Spell Thief"), them.size("Grizzly Bears")) == ("5/7", "5/5")


def test_what_a_copy_of_a_permanent_spell_gains_stays_with_the_token(table):
    you, _ = table(you="Hasty Echoes; 2 Forest; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears")
    table.resolve()
    bears = [obj for obj in you.objects(you["Forest"].zone) if obj.is_creature]
    assert ([obj.now.abilities for obj in bears], you.life) == ([("Haste",), ()], 21)


def test_a_spell_that_cant_be_copied_is_not(table):
    you, _ = table(you="Hasty Echoes; hand: Unique Insight", them="")
    you.cast("Unique Insight")
    table.resolve()
    assert you.life == 25


def test_the_resolving_ability_is_not_among_the_other_abilities(table):
    you, _ = table(you="Echoing Titan; hand: Unique Insight", them="")
    you.cast("Unique Insight")
    table.resolve_top()
    assert table.stack == ["Unique Insight"]


def test_a_spells_original_target_is_copied_as_it_last_was(table):
    you, them = table(
        you="Aimed Duplicates; Grizzly Bears; Forest; hand: Giant Growth", them="Mountain; hand: Lightning Bolt"
    )
    you.cast("Giant Growth", at=you["Grizzly Bears"])
    them.cast("Lightning Bolt", at=you["Grizzly Bears"])
    table.resolve()
    assert (you.size("Grizzly Bears"), "Grizzly Bears" in you.graveyard) == ("2/2", True)
