import pytest

from domain.events.combat import DamagePrevented
from domain.events.stack import AbilityTriggered
from domain.events.terms import Step


def test_prevention_of_simultaneous_damage_triggers_once_for_the_total(table):
    you, them = table(you="Vengeful Wall", them="Grizzly Bears; Serra Angel")
    you.will(them)
    you.attack("Vengeful Wall")
    them.block(("Grizzly Bears", "Vengeful Wall"), ("Serra Angel", "Vengeful Wall"))
    table.advance_to(Step.END_COMBAT)
    assert (them.life, len(table.events(AbilityTriggered))) == (14, 1)


def test_one_shield_for_several_recipients_is_shared_out_by_its_controller(table):
    you, them = table(you="hand: Free Quake", them="Grizzly Bears; hand: Free Deflection")
    you.cast("Free Quake")
    them.cast("Free Deflection", at=you)
    them.will("Free Quake", 1)
    table.resolve()
    assert (you.life, them.life, them["Grizzly Bears"].damage) == (15, 20, 1)


def test_prevention_is_divided_as_the_spell_is_cast(table):
    you, _ = table(you="Serra Angel; hand: Free Salve; Free Quake", them="")
    you.cast("Free Salve", [you, "Serra Angel"], (2, 1))
    table.resolve()
    you.cast("Free Quake")
    table.resolve()
    assert (you.life, you["Serra Angel"].damage) == (20, 1)


def test_a_replacement_can_be_for_damage_of_some_size(table):
    you, them = table(you="Damage Cap; hand: Free Blast; Free Quake", them="")
    you.cast("Free Blast", at=them)
    you.cast("Free Quake")
    table.resolve()
    assert them.life == 15


def test_the_results_of_damage_can_be_changed(table):
    you, them = table(you="Withering Air; hand: Free Quake", them="Serra Angel")
    you.cast("Free Quake")
    table.resolve()
    assert (you.life, them.life, them.size("Serra Angel")) == (20, 18, "2/2")


def test_triggers_see_excess_damage_and_the_total_that_a_source_deals_at_once(table):
    you, _ = table(you="Overkill Tally; hand: Free Quake", them="Llanowar Elves; Serra Angel")
    you.cast("Free Quake")
    table.resolve()
    assert (you.life, you["Overkill Tally"].counters) == (19, {"charge": 1, "page": 1})


def test_combat_damage_may_be_divided_among_others_than_blockers(table):
    you, them = table(you="Wandering Giant", them="Grizzly Bears; Serra Angel")
    you.will(True, (2, 2, 0))
    you.attack("Wandering Giant")
    them.block(("Serra Angel", "Wandering Giant"))
    table.advance_to(Step.END_COMBAT)
    assert (them.life, them.graveyard) == (18, ["Grizzly Bears"])


def test_a_counter_prevents_only_one_of_all_the_simultaneous_damage(table):
    you, them = table(you="hand: Shedding Hydra", them="2 Grizzly Bears")
    you.cast("Shedding Hydra")
    table.resolve()
    you.attack("Shedding Hydra")
    them.block(*((bear, "Shedding Hydra") for bear in them.objects("battlefield")))
    table.advance_to(Step.END_COMBAT)
    assert sum(event.amount for event in table.events(DamagePrevented)) == 3
    assert "Shedding Hydra" in you.graveyard


def test_lethal_damage_may_have_to_come_from_one_source(table):
    you, them = table(you="hand: 2 Free Quake; Free Blast", them="Stubborn Ogre")
    for _ in range(2):
        you.cast("Free Quake")
    table.resolve()
    assert them["Stubborn Ogre"].damage == 4
    you.cast("Free Blast", at="Stubborn Ogre")
    table.resolve()
    assert them.graveyard == ["Stubborn Ogre"]


@pytest.mark.parametrize(("order", "exiled"), [(1, False), (-1, True)])
def test_an_effect_may_count_only_the_damage_that_follows_it(table, order, exiled):
    you, them = table(you="hand: Free Quake; Free Late Doom; Free Ruin", them="Serra Angel")
    for name in (*("Free Quake", "Free Late Doom")[::order], "Free Ruin"):
        you.cast(name)
        table.resolve()
    assert (them.battlefield, "Serra Angel" in them.exile) == ([], exiled)
