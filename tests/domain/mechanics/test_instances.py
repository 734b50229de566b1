"""Several instances of one ability each work by themselves (CR 113.2c)."""

import pytest


@pytest.mark.parametrize(("answers", "copies"), [((True, False), 1), ((False, True), 1), ((True, True), 2)])
@pytest.mark.parametrize("granter", ["Whispered Plot", "Cruel Orator"])
def test_each_instance_of_conspire_or_casualty_copies_for_its_own_payment(table, granter, answers, copies):
    you, them = table(you=f"2 {granter}; 4 Hill Giant; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", *answers, at=them)
    assert len(table.stack) == 1 + copies
    table.resolve()
    assert them.life == 17 - 3 * copies


def test_each_instance_of_replicate_has_a_trigger_of_its_own(table):
    you, them = table(you="Echoing Lamp; 8 Mountain; hand: Pyromatics", them="")
    you.cast("Pyromatics", True, False, True, True, at=them)
    assert len(table.stack) == 3
    table.resolve_top()
    assert len(table.stack) == 2 + 2
    table.resolve()
    assert them.life == 16


def test_a_replicate_cost_that_is_the_mana_cost_has_the_same_x(table):
    you, them = table(you="Echoing Lamp; 6 Mountain; hand: Blaze", them="")
    you.cast("Blaze", True, False, at=them)
    table.resolve()
    assert them.life == 16


def test_each_instance_of_squad_counts_its_own_payments(table):
    you, _ = table(you="5 Plains; hand: Twin Recruiter", them="")
    you.cast("Twin Recruiter", True, True, False, True)
    table.resolve()
    assert you.battlefield.count("Twin Recruiter") == 4


def test_one_payment_of_offspring_makes_one_token(table):
    you, _ = table(you="3 Plains; hand: Twin Parent", them="")
    you.cast("Twin Parent", False, True)
    table.resolve()
    assert you.battlefield.count("Twin Parent") == 2


def test_each_instance_of_an_ability_triggers_once_each_turn(table):
    you, _ = table(you="Thankful Shrine; 2 Weighing Altar; 2 Grizzly Bears", them="")
    for _ in range(2):
        you.activate("Weighing Altar")
        table.resolve()
    assert (you.life, len(you.hand)) == (24, 2)


def test_each_enlisted_creature_gives_its_power_once(table):
    you, _ = table(you="Twin Sergeant; Grizzly Bears; Hill Giant", them="")
    you.will("Grizzly Bears", "Hill Giant").attack("Twin Sergeant")
    table.resolve()
    assert you.size("Twin Sergeant") == "6/1"


def test_each_instance_of_an_activated_ability_has_its_own_limit(table):
    you, _ = table(you="Twice Blessed", them="")
    for _ in range(2):
        you.activate("Twice Blessed")
        table.resolve()
    assert (you.life, you.can_activate("Twice Blessed")) == (22, False)
