import pytest

from domain.events.terms import Step


def test_a_life_total_is_exchanged_with_toughness(table):
    you, them = table(you="Trading Tree", them="")
    you.activate("Trading Tree")
    table.resolve()
    assert (them.life, you.size("Trading Tree")) == (13, "0/20")


def test_nothing_is_exchanged_with_a_creature_that_has_left(table):
    you, them = table(you="Trading Tree; hand: 3 Free Blast", them="")
    you.activate("Trading Tree")
    for _ in range(3):
        you.cast("Free Blast", at="Trading Tree")
    table.resolve()
    assert them.life == 20


def test_each_life_total_is_handed_out_once(table):
    you, them = table(you="hand: Free Blast; Free Reversal", them="")
    you.cast("Free Reversal")
    you.cast("Free Blast", at=you)
    you.will("20")
    table.resolve()
    assert (you.life, them.life) == (20, 15)


def test_a_fatal_loss_of_life_is_replaced_once_for_all_the_simultaneous_damage(table):
    you, them = table(you="Grizzly Bears; Serra Angel", them="Last-Gasp Charm", life=5)
    you.attack("Grizzly Bears", "Serra Angel")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, them["Last-Gasp Charm"].counters) == (3, {"charge": 1})


@pytest.mark.parametrize(("pays", "life"), [(True, 20), (False, 18)])
def test_a_delayed_loss_of_life_can_be_paid_off_beforehand(table, pays, life):
    you, them = table(you="hand: Slow Venom", them="")
    you.cast("Slow Venom", at=them)
    table.resolve()
    assert not you.can_activate("Slow Venom")
    if pays:
        them.activate("Slow Venom", "End the effect")
    table.next_turn()
    assert them.life == life


def test_either_of_two_costs_pays_for_an_ability(table):
    you, _ = table(you="Two-Way Shard; Mountain", them="")
    you.activate("Two-Way Shard")
    table.resolve()
    assert you.life == 21


def test_life_for_damage_by_a_creature_that_had_to_attack(table):
    you, _ = table(you="Upkeep Tally; Eager Ox; Grizzly Bears", them="")
    you.attack("Eager Ox", "Grizzly Bears")
    table.advance_to(Step.END_COMBAT)
    assert you.life == 21
