"""Clauses that matter only in positions that random games hardly reach."""

import pytest

from domain.events.terms import Step

WRAITH = "Plundering Wraith"


def test_a_copy_that_a_delayed_trigger_makes_is_cast_then(table):
    you, them = table(you="Serra Angel; hand: Echoing Charge; graveyard: Lightning Bolt", them="")
    you.cast("Echoing Charge", at="Lightning Bolt")
    table.resolve()
    you.will("Lightning Bolt", them)
    you.attack("Serra Angel")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 13


def test_one_of_them_is_one_of_those_that_entered(table):
    you, _ = table(you="hand: Armory Keeper; library: Plain Cleaver", them="")
    you.cast("Armory Keeper")
    you.will(True, "Plain Cleaver", True)
    table.resolve()
    assert you.size("Armory Keeper") == "3/1"


def test_x_is_not_defined_by_the_x_cards(table):
    you, _ = table(you=WRAITH, them="")
    you.attack(WRAITH)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert len(you.exile) == 3


def test_the_exiled_card_gains_suspend(table):
    you, _ = table(you="hand: Patient Seer; library: Serra Angel", them="")
    you.cast("Patient Seer")
    table.resolve()
    you.will(True)
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    assert you.size("Serra Angel") == "4/4"


def test_counters_go_on_some_of_the_cards_just_exiled(table):
    you, _ = table(you="hand: Glimpse of Later; library: Slow Gift; Lightning Bolt", them="")
    you.cast("Glimpse of Later")
    table.resolve()
    counters = {table.state.name(id): dict(table.state.counters(id)) for id in table.state.exile}
    assert counters == {"Slow Gift": {"time": 4}, "Lightning Bolt": {}}


def test_other_than_target_player_leaves_out_only_that_player(table):
    you, them, third = table(you="hand: Dragons for the Rest", them="", third="")
    you.cast("Dragons for the Rest", at=them)
    table.resolve()
    assert [player.battlefield for player in (you, them, third)] == [["Dragon Token"], [], ["Dragon Token"]]


@pytest.mark.parametrize(("company", "size"), [("Plains", "2/2"), ("Llanowar Elves", "4/4")])
def test_no_other_creatures_are_other_than_the_target(table, company, size):
    you, them = table(you="hand: Stalker of Strays", them=f"Serra Angel; {company}")
    you.cast("Stalker of Strays")
    table.resolve()
    assert them.size("Serra Angel") == size


def test_prevention_that_speaks_of_a_creature_follows_up_for_each(table):
    you, them = table(you="Scarred Hydra", them=f"Serra Angel; {WRAITH}")
    you.attack("Scarred Hydra")
    them.block(("Serra Angel", "Scarred Hydra"), (WRAITH, "Scarred Hydra"))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.size("Scarred Hydra") == "2/3"


@pytest.mark.parametrize("side", [f"{WRAITH}; hand: Wraith Champion", f"hand: Wraith Champion; {WRAITH}"])
def test_a_cost_exiles_what_it_beholds(table, side):
    you, _ = table(you=side, them="")
    you.cast("Wraith Champion")
    table.resolve()
    assert you.exile == [WRAITH]
    you.activate("Wraith Champion")
    table.resolve()
    assert you.hand == [WRAITH]


def test_a_cost_that_beholds_needs_something_to_behold(table):
    you, _ = table(you="Serra Angel; hand: Wraith Champion", them="")
    assert not you.can_cast("Wraith Champion")


def test_the_starting_life_total_is_the_formats_and_not_the_positions(table):
    you, _ = table(life=3, you="hand: Life Anew", them="")
    you.cast("Life Anew")
    table.resolve()
    assert you.life == 20
