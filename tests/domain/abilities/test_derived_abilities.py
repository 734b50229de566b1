"""Abilities that are worked out from other objects."""

from domain.events.terms import Step


def test_each_variant_of_a_keyword_is_shared_and_then_settled(table):
    you, _ = table(you="Sharing Marshal; Guarded Walker; Mountain; hand: Strip Defenses", them="Serra Angel")
    table.advance_to(Step.BEGIN_COMBAT)
    assert you["Sharing Marshal"].now.abilities[1:] == ("Hexproof from red", "Gatewalk")
    you.cast("Strip Defenses")
    table.resolve()
    assert you["Guarded Walker"].now.abilities == ("Gatewalk", "Gatewalk")


def test_a_static_ability_follows_the_cards_that_have_the_keywords(table):
    you, them = table(you="Grave Wanderer; 2 Mountain; hand: 2 Lightning Bolt", them="Serra Angel")
    assert you["Grave Wanderer"].now.abilities[1:] == ()
    for _ in range(2):
        you.cast("Lightning Bolt", at=them["Serra Angel"])
    table.resolve()
    assert you["Grave Wanderer"].now.abilities[1:] == ("Flying", "Vigilance")


def test_the_order_of_abilities_from_two_graveyards_is_the_same_in_any_turn(table):
    you, them = table(
        you="Grave Wanderer; graveyard: Serra Angel", them="Mountain; hand: Lightning Bolt; graveyard: Pelakka Wurm"
    )
    before = you["Grave Wanderer"].now.abilities
    table.next_turn()
    them.cast("Lightning Bolt", at=you)
    table.resolve()
    assert you["Grave Wanderer"].now.abilities == before
    assert before[1:] == ("Flying", "Vigilance", "Trample")


def test_each_creature_is_protected_from_its_own_colors(table):
    you, them = table(you="Fellowship of Colors; Grizzly Bears", them="Serra Angel")
    assert you["Grizzly Bears"].now.abilities == ("Protection from green",)
    assert them["Serra Angel"].now.abilities[-1] == "Protection from white"


def test_protection_from_a_mana_value(table):
    you, them = table(you="Architect of Values; Llanowar Elves", them="Forest; hand: Giant Growth")
    them.cast("Giant Growth")
    table.resolve()
    assert (you.size("Architect of Values"), you.size("Llanowar Elves")) == ("3/4", "4/4")


def test_protection_can_leave_auras_attached(table):
    you, _ = table(you="Grizzly Bears; Plains; hand: Ward of All Colors", them="")
    you.cast("Ward of All Colors", at=you["Grizzly Bears"])
    table.resolve()
    assert "Ward of All Colors" in you.battlefield


def test_the_most_common_color_may_be_tied(table):
    you, _ = table(you="Outnumbered Djinn; Forest; hand: Llanowar Elves", them="2 Serra Angel")
    assert you.size("Outnumbered Djinn") == "6/6"
    you.cast("Llanowar Elves")
    table.resolve()
    assert you.size("Outnumbered Djinn") == "4/4"
