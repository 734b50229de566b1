"""Casting a spell during a resolution, without paying. Only a namesake has the whole of Brain in a Jar's text."""

import pytest

from domain.events.inputs import PlaceCounters
from domain.events.terms import Purpose

JARS = ["Brain in a Jar", "Namesake of Brain in a Jar"]


@pytest.fixture(params=JARS)
def jar(request):
    return request.param


@pytest.fixture(params=[*JARS, "Omnispell Adept"])
def caster(request):
    return request.param


def charge(player, card, amount):
    player.table.apply(PlaceCounters(player.seat, player[card].id, "charge", amount))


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


def test_ratchet_bomb_uses_its_last_known_counters_too(table):
    you, them = table(you="Ratchet Bomb", them="Ornithopter; Grizzly Bears")
    charge(you, "Ratchet Bomb", 2)
    you.activate("Ratchet Bomb", "Destroy")
    table.resolve()
    assert them.graveyard == ["Grizzly Bears"]


def test_removing_x_counters_scries_that_many(table):
    you, _ = table(you="Brain in a Jar; 3 Island; library: Forest; Swamp; Mountain", them="")
    charge(you, "Brain in a Jar", 3)
    you.activate("Brain in a Jar", "Scry", 2, ["Forest", "Swamp"])
    table.resolve()
    assert (you["Brain in a Jar"].counters, you.library[-1]) == ({"charge": 1}, "Mountain")
