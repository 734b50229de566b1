"""Doors, cards that become foretold, looking beneath face-down permanents, and effects that go by the step."""

from domain.events.facts import Relation
from domain.events.terms import Step


def test_a_door_can_be_locked_and_unlocked_by_an_effect(table):
    you, _ = table(you="House Keys; hand: Front Hall", them="")
    you.cast("Front Hall")
    table.resolve()
    for choice in ("Unlock Back Hall", "Lock Front Hall"):
        you.activate("House Keys", "Lock", choice)
        table.resolve()
    you.activate("House Keys", "gain life")
    table.resolve()
    assert (you.battlefield, you.life) == (["House Keys", "Back Hall"], 23)


def test_a_player_may_pay_to_ignore_an_effect(table):
    you, _ = table(you="4 Forest; hand: 2 Free Tutor; library: 2 Grizzly Bears", them="Search Arbiter")
    you.cast("Free Tutor")
    table.resolve()
    you.activate("Search Arbiter")
    you.cast("Free Tutor", "Grizzly Bears")
    table.resolve()
    assert (you.hand, you.can_activate("Search Arbiter")) == (["Grizzly Bears"], False)


def test_effects_can_begin_and_end_with_the_end_step(table):
    you, _ = table(you="Evening Guard", them="")
    you.activate("Evening Guard")
    table.resolve()
    assert (you.size("Evening Guard"), "Flying" in you["Evening Guard"].now.abilities) == ("3/4", False)
    table.advance_to(Step.END)
    assert (you.size("Evening Guard"), "Flying" in you["Evening Guard"].now.abilities) == ("2/4", True)


def test_a_card_can_become_foretold_at_a_lower_cost(table):
    you, _ = table(you="3 Plains; hand: Seer's Draw; Serra Angel", them="")
    you.cast("Seer's Draw")
    table.resolve()
    assert not you.can_cast("Serra Angel", "foretell")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert you.can_cast("Serra Angel", "foretell")


def test_the_discovered_card_is_known_afterwards(table):
    you, _ = table(you="hand: Rich Discovery; library: Serra Angel; Grizzly Bears", them="")
    you.cast("Rich Discovery")
    table.resolve()
    assert you.life == 22


def test_life_is_paid_for_each_creature_that_is_kept(table):
    you, them = table(you="3 Grizzly Bears; hand: Toll of Life", them="Serra Angel")
    you.cast("Toll of Life", ["Grizzly Bears", "Grizzly Bears"])
    table.resolve()
    assert (you.life, you.battlefield, them.battlefield) == (4, ["Grizzly Bears"] * 2, [])


def test_a_player_may_look_beneath_a_face_down_creature_for_a_time(table):
    you, them = table(you="Peeking Lens", them="")
    for words in ("Target opponent", "look"):
        you.activate("Peeking Lens", words)
        table.resolve()
    assert them[""].linked(Relation.ONLOOKER) == (you.seat,)
    table.next_turn()
    assert them[""].linked(Relation.ONLOOKER) == ()
