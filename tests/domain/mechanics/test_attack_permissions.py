"""Whom a creature may attack, with whom, and where its damage may go."""

import pytest

from domain.engine.admission import Refused
from domain.events.terms import Step
from domain.rules.combat.attacking import goaders


def test_a_creature_that_can_only_attack_alone_has_no_company(table):
    you, them = table(you="Lone Demon; Grizzly Bears", them="")
    with pytest.raises(Refused):
        you.attack("Lone Demon", "Grizzly Bears")
    you.attack("Lone Demon")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 19


def test_a_defender_may_attack_only_who_attacked_in_their_last_turn(table):
    you, left, _ = table(you="Grudging Wall", left="Grizzly Bears", right="")
    assert you.possible_attackers() == []
    table.next_turn()
    left.attack("Grizzly Bears", at=you)
    table.advance_to(Step.PRECOMBAT_MAIN, 4)
    you.possible_attackers()
    assert [row.candidates for row in table.prompt.combatants] == [(left.seat,)]


def test_haste_can_be_lent_only_for_attacking_some_players(table):
    you, _, right = table(you="hand: Quick Recruit", left="Shared Spurs", right="")
    you.cast("Quick Recruit")
    you.possible_attackers()
    assert [row.candidates for row in table.prompt.combatants] == [(right.seat,)]


def test_goading_ends_only_for_the_creatures_named(table):
    you, them = table(you="Calming Sleuth", them="Grizzly Bears")
    for words in ("Goad each", "no longer"):
        you.activate("Calming Sleuth", words)
        table.resolve()
    creatures = (you["Calming Sleuth"], them["Grizzly Bears"])
    assert [goaders(table.engine.game, each.id) for each in creatures] == [[], [you.seat]]


def test_damage_tramples_over_a_planeswalker_that_entered_with_x_loyalty(table):
    you, them = table(you="2 Forest; hand: Growing Walker", them="Walker Trampler")
    you.cast("Growing Walker", 2)
    table.next_turn()
    them.attack("Walker Trampler", at="Growing Walker")
    table.advance_to(Step.END_COMBAT)
    assert (you.life, you.graveyard) == (15, ["Growing Walker"])
