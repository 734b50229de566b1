"""Effects that multiply triggers, or replace tokens, counters, entering and damage."""

import pytest

from domain.events.terms import Step


def test_an_entering_creatures_trigger_happens_once_more_for_each_doubler(table):
    you, _ = table(you="2 Panharmonicon; 2 Plains; hand: Wall of Omens", them="")
    you.cast("Wall of Omens")
    table.resolve()
    assert len(you.hand) == 3


def test_expending_counts_mana_over_several_spells_and_triggers_once(table):
    you, _ = table(you="Wandertale Mentor; 6 Forest; hand: 3 Grizzly Bears", them="")
    sizes = []
    for _ in range(3):
        you.cast("Grizzly Bears")
        table.resolve()
        sizes.append(you.size("Wandertale Mentor"))
    assert sizes == ["2/2", "3/3", "3/3"]


def test_counters_are_doubled_by_who_puts_them_and_not_by_who_gets_them(table):
    you, them = table(
        you="Vorinclex, Monstrous Raider; Forest; Memnite; hand: Battlegrowth",
        them="Forest; Ornithopter; hand: Battlegrowth",
    )
    you.cast("Battlegrowth", at="Ornithopter")
    them.cast("Battlegrowth", at="Memnite")
    table.resolve()
    assert (them.size("Ornithopter"), you.size("Memnite")) == ("2/4", "2/2")


def test_each_of_two_token_replacements_applies_once_to_every_token(table):
    you, _ = table(you="2 Academy Manufactor", them="")
    you.activate("Academy Manufactor")
    table.resolve()
    assert [you.battlefield.count(f"{kind} Token") for kind in ("Clue", "Food", "Treasure")] == [3, 3, 3]


def test_a_creature_that_was_not_cast_is_exiled_instead_of_entering(table):
    you, _ = table(you="Plains; hand: Patch Up; Memnite; graveyard: Grizzly Bears", them="Containment Priest")
    you.cast("Patch Up", ["Grizzly Bears"])
    table.resolve()
    you.cast("Memnite")
    table.resolve()
    assert (you.exile, you.battlefield) == (["Grizzly Bears"], ["Plains", "Memnite"])


@pytest.mark.parametrize(("pays", "graveyard"), [(True, ["Forest"]), (False, ["Mox Diamond"])])
def test_a_permanent_whose_price_is_not_paid_never_enters(table, pays, graveyard):
    you, _ = table(you="hand: Mox Diamond; Forest", them="")
    you.will(pays).cast("Mox Diamond")
    table.resolve()
    assert you.graveyard == graveyard


def test_a_phantom_loses_one_counter_for_simultaneous_damage(table):
    you, them = table(you="Phantom Wurm", them="2 Hill Giant")
    you.attack("Phantom Wurm")
    them.block(("Hill Giant", None), ("Hill Giant", None))
    table.advance_to(Step.END_COMBAT)
    assert you.size("Phantom Wurm") == "5/3"


def test_excess_damage_goes_to_the_controller(table):
    you, them = table(you="Mountain; hand: Flame Spill", them="Memnite")
    you.cast("Flame Spill")
    table.resolve()
    assert (them.life, them.graveyard) == (17, ["Memnite"])


def test_life_is_gained_only_as_damage_is_prevented(table):
    you, them = table(you="Plains; hand: Candles' Glow", them="Prodigal Pyromancer")
    you.cast("Candles' Glow", at=you)
    table.resolve()
    them.activate("Prodigal Pyromancer", at=you)
    table.resolve()
    assert you.life == 21


def test_a_process_is_repeated_until_its_condition_fails(table):
    you, them = table(you="Grindstone", them="library: 4 Hill Giant; Grizzly Bears; Lightning Bolt")
    you.activate("Grindstone", at=them)
    table.resolve()
    assert len(them.graveyard) == 6


def test_permanents_untap_in_another_players_untap_step(table):
    you, _ = table(you="Seedborn Muse; Forest", them="")
    you.activate("Forest")
    table.next_turn()
    assert not you["Forest"].tapped


def test_an_enlisted_creature_is_tapped_and_lends_its_power(table):
    you, them = table(you="Benalish Faithbonder; Hill Giant", them="")
    you.will("Hill Giant").attack("Benalish Faithbonder")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, you["Hill Giant"].tapped) == (16, True)
