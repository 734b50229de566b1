"""Offering (CR 702.48) and assist (CR 702.132)."""

import pytest

from domain.events.terms import Step, Zone


def test_an_offering_takes_off_its_mana_cost_and_gives_flash(table):
    _, them = table(you="", them="Hybrid Goblin; Mountain; 2 Plains; hand: Goblin Idol", step=Step.END)
    assert not them.can_cast("Goblin Idol")
    them.cast("Goblin Idol", way="offering")
    assert (them.graveyard, table.stack) == (["Hybrid Goblin"], ["Goblin Idol"])


@pytest.mark.parametrize("side", ["Hybrid Goblin; 3 Plains", "Hybrid Goblin; 2 Mountain", "6 Mountain"])
def test_an_offering_needs_the_permanent_and_the_rest_of_the_cost(table, side):
    you, _ = table(you=f"{side}; hand: Goblin Idol", them="")
    assert not you.can_cast("Goblin Idol", "offering")


def test_another_player_pays_generic_mana_for_a_spell_with_assist(table):
    you, them = table(you="2 Forest; hand: Joint Venture", them="3 Plains")
    them.will(2)
    you.cast("Joint Venture", them)
    assert table.stack == ["Joint Venture"]
    assert sum(land.tapped for land in them.objects(Zone.BATTLEFIELD)) == 2


def test_a_spell_is_taken_back_if_the_help_falls_short(table):
    you, them = table(you="2 Forest; hand: Joint Venture", them="3 Plains")
    them.will(1)
    you.cast("Joint Venture", them)
    assert (you.hand, them["Plains"].tapped) == (["Joint Venture"], False)


def test_assist_pays_no_colored_mana(table):
    you, _ = table(you="Plains; hand: Joint Venture", them="5 Forest")
    assert not you.can_cast("Joint Venture")
