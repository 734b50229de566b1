"""Casting a spell during a resolution, without paying. Only a namesake has the whole of Brain in a Jar's text."""

import pytest

from domain.events.by_hand import Counters
from domain.events.game import Asked
from domain.events.inputs import Correct
from domain.events.objects import CountersAdded
from domain.events.stack import SpellCast
from domain.events.terms import Purpose

JARS = ["Brain in a Jar", "Namesake of Brain in a Jar"]


@pytest.fixture(params=JARS)
def jar(request):
    return request.param


@pytest.fixture(params=[*JARS, "Omnispell Adept"])
def caster(request):
    return request.param


def charge(player, card, amount):
    player.table.apply(Correct("scenario", player.seat, Counters("charge", amount), (player[card].id,)))


def offered(player, caster):
    """The spells that the ability offers to cast. Islands pay for it, so that the lands left over are known."""
    for _ in range(1 if caster in JARS else 3):
        player.activate("Island")
    player.activate(caster, "without paying")
    table = player.table
    table.run(lambda: table.prompt.purpose is not Purpose.PRIORITY or not table.stack)
    return [option.label for option in table.prompt.options] if table.stack else []


def cast_free(player, caster, *answers):
    offered(player, caster)
    player.will(*answers)
    player.table.settle()


def test_the_new_counter_counts(table, jar):
    you, _ = table(you=f"{jar}; Island; hand: Preordain; Raise the Alarm; Call of the Herd; Grizzly Bears", them="")
    charge(you, jar, 1)
    assert offered(you, jar) == ["Raise the Alarm"]
    you.will("Raise the Alarm")
    table.settle()
    assert (table.stack, you[jar].counters) == (["Raise the Alarm"], {"charge": 2})


def test_nobody_gets_priority_between_the_counter_and_the_spell(table, jar):
    you, _ = table(you=f"{jar}; Island; hand: Preordain", them="2 Plains; hand: Disenchant")
    cast_free(you, jar, "Preordain")
    (counter,), (cast,) = table.events(CountersAdded), table.events(SpellCast)
    between = [(asked.player, asked.purpose) for asked in table.events(Asked) if counter.n < asked.n < cast.n]
    assert between == [(you.seat, Purpose.OBJECTS)]


def test_the_spell_may_be_declined_and_cannot_be_cast_free_later(table, caster):
    you, _ = table(you=f"{caster}; 3 Island; hand: Firebolt", them="")
    cast_free(you, caster, [])
    assert (you.hand, you.can_cast("Firebolt")) == (["Firebolt"], False)


def test_a_sorcery_can_be_cast_this_way_in_an_opponents_turn(table, caster):
    you, them = table(you=f"{caster}; 3 Island; hand: Firebolt", them="")
    table.next_turn()
    cast_free(you, caster, "Firebolt", them)
    table.resolve()
    assert them.life == 18


@pytest.mark.parametrize("card", ["Clutch of Currents", "Electrickery"])
def test_no_alternative_cost_can_be_chosen(table, caster, card):
    you, them = table(you=f"{caster}; 8 Island; 2 Mountain; hand: {card}", them="Llanowar Elves; Blood Pet")
    cast_free(you, caster, card, "Blood Pet")
    assert (table.stack, you[card].bindings.way) == ([card], "free")
    table.resolve()
    assert Purpose.WAY_TO_CAST not in [asked.purpose for asked in table.events(Asked)]
    assert (them.battlefield, you["Island"].is_creature) == (["Llanowar Elves"], False)


def test_a_creature_cast_without_paying_is_not_evoked(table):
    you, them = table(you="7 Mountain; 3 Island; hand: Electrodominance; Mulldrifter", them="")
    you.cast("Electrodominance", 5, them, "Mulldrifter")
    table.resolve()
    assert "Mulldrifter" in you.battlefield


@pytest.mark.parametrize(("kicked", "life", "tapped"), [(True, 16, 4), (False, 18, 0)])
def test_kicker_can_be_paid(table, caster, kicked, life, tapped):
    you, them = table(you=f"{caster}; {1 if caster in JARS else 3} Island; 4 Plains; hand: Burst Lightning", them="")
    cast_free(you, caster, "Burst Lightning", kicked, them)
    table.resolve()
    assert them.life == life
    assert sum(land.tapped for land in you.objects("battlefield") if land.now.name == "Plains") == tapped


def test_a_mandatory_additional_cost_is_paid(table, caster):
    you, them = table(you=f"{caster}; 3 Island; hand: Lightning Axe; Forest", them="Serra Angel")
    cast_free(you, caster, "Lightning Axe", *["Serra Angel"] * (caster not in JARS))
    table.resolve()
    assert (you.graveyard, them.graveyard) == (["Forest", "Lightning Axe"], ["Serra Angel"])


def test_a_spell_whose_mandatory_cost_cannot_be_paid_cannot_be_cast(table, caster):
    you, _ = table(you=f"{caster}; 3 Island; hand: Lightning Axe", them="Serra Angel")
    assert offered(you, caster) == []


def test_a_cost_increase_is_paid(table, jar):
    you, _ = table(you=f"{jar}; Island; Plains; hand: Preordain", them="Thalia, Guardian of Thraben")
    cast_free(you, jar, "Preordain")
    assert (table.stack, you["Plains"].tapped) == (["Preordain"], True)


def test_the_counters_that_it_had_when_it_left_are_used(table, jar):
    hand = "Preordain; Raise the Alarm; Call of the Herd"
    you, them = table(you=f"{jar}; Island; hand: {hand}", them="2 Plains; hand: Disenchant")
    charge(you, jar, 2)
    you.activate(jar, "without paying")
    them.cast("Disenchant")
    table.resolve_top()
    you.will("Raise the Alarm")
    table.resolve_top()
    assert (table.stack, you[jar].counters, len(table.events(CountersAdded))) == (["Raise the Alarm"], {}, 1)


def test_the_count_is_that_of_the_moment_it_left_and_not_of_the_activation(table, jar):
    you, them = table(you=f"{jar}; Island; hand: Preordain; Call of the Herd", them="2 Plains; hand: Disenchant")
    you.activate(jar, "without paying")
    charge(you, jar, 3)
    them.cast("Disenchant")
    table.resolve_top()
    you.will("Call of the Herd")
    table.resolve_top()
    assert table.stack == ["Call of the Herd"]


def test_ratchet_bomb_uses_its_last_known_counters_too(table):
    you, them = table(you="Ratchet Bomb", them="Ornithopter; Grizzly Bears")
    charge(you, "Ratchet Bomb", 2)
    you.activate("Ratchet Bomb", "Destroy")
    table.resolve()
    assert them.graveyard == ["Grizzly Bears"]


def test_aether_vial_uses_its_last_known_counters_too(table):
    you, them = table(you="Aether Vial; hand: Ornithopter; Grizzly Bears", them="2 Plains; hand: Disenchant")
    charge(you, "Aether Vial", 2)
    you.activate("Aether Vial")
    them.cast("Disenchant")
    you.will(True)
    table.resolve()
    assert you.battlefield == ["Grizzly Bears"]


def test_x_must_be_zero(table, caster):
    you, them = table(you=f"{caster}; 3 Island; 5 Mountain; hand: Blaze", them="")
    cast_free(you, caster, "Blaze", them)
    assert (table.stack, you["Blaze"].bindings.x) == (["Blaze"], 0)
    table.resolve()
    assert (them.life, you["Mountain"].tapped) == (20, False)


def test_x_cannot_be_raised_to_match_the_counters(table, jar):
    you, _ = table(you=f"{jar}; Island; 5 Mountain; hand: Blaze", them="")
    charge(you, jar, 2)
    assert offered(you, jar) == []


def test_removing_x_counters_scries_that_many(table):
    you, _ = table(you="Brain in a Jar; 3 Island; library: Forest; Swamp; Mountain", them="")
    charge(you, "Brain in a Jar", 3)
    you.activate("Brain in a Jar", "Scry", 2, ["Forest", "Swamp"])
    table.resolve()
    assert (you["Brain in a Jar"].counters, you.library[-1]) == ({"charge": 1}, "Mountain")
