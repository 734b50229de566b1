"""Restrictions that read the turn's history. No other real card has the Arbiter's text, so a namesake stands in."""

import pytest

from domain.events.stack import SpellCast
from domain.events.terms import Step
from tests.story import CANCEL


@pytest.fixture(params=["Angelic Arbiter", "Namesake of Angelic Arbiter"])
def arbiter(request):
    return request.param


@pytest.fixture(params=["Leyline of Anticipation", "Vedalken Orrery"])
def flash(request):
    return request.param


@pytest.mark.parametrize("attackers", [["Hill Giant"], ["Hill Giant", "Grizzly Bears"]])
def test_attacking_with_any_creature_forbids_spells_for_the_turn(table, arbiter, attackers):
    them, _ = table(them="Hill Giant; Grizzly Bears; Forest; hand: Fog", you=arbiter)
    assert them.can_cast("Fog")
    them.attack(*attackers)
    assert not them.can_cast("Fog")
    table.advance_to(Step.END)
    assert not them.can_cast("Fog")
    table.advance_to(Step.UPKEEP)
    assert them.can_cast("Fog")


def test_an_attack_counts_after_the_attacker_has_died(table, arbiter):
    them, you = table(them="Hill Giant; Forest; hand: Fog", you=arbiter)
    them.attack("Hill Giant")
    you.block((arbiter, "Hill Giant"))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.graveyard, them.can_cast("Fog")) == (["Hill Giant"], False)


def test_an_attack_on_somebody_else_counts_and_binds_only_the_attacker(table, arbiter):
    them, _, third = table(them="Hill Giant; Forest; hand: Fog", you=arbiter, third="Forest; hand: Fog")
    them.attack("Hill Giant", at=third)
    assert (them.can_cast("Fog"), third.can_cast("Fog")) == (False, True)


def test_declaring_no_attackers_is_not_attacking(table, arbiter):
    them, _ = table(them="Hill Giant; Forest; hand: Fog", you=arbiter)
    them.attack()
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.can_cast("Fog")


def test_a_spell_cast_before_it_entered_forbids_attacking(table, arbiter, flash):
    them, you = table(them="Hill Giant; hand: Ornithopter", you=f"{flash}; 7 Plains; hand: {arbiter}")
    them.cast("Ornithopter")
    table.resolve()
    you.cast(arbiter)
    table.resolve()
    assert them.possible_attackers() == []


def test_an_attack_made_before_it_entered_forbids_spells(table, arbiter, flash):
    them, you = table(them="Hill Giant; Forest; hand: Fog", you=f"{flash}; 7 Plains; hand: {arbiter}")
    them.attack("Hill Giant")
    you.cast(arbiter)
    assert them.can_cast("Fog")
    table.resolve()
    assert not them.can_cast("Fog")


def test_goblin_cohort_also_sees_a_spell_cast_before_it_entered(table):
    you, _ = table(you="Fervor; 4 Swamp; hand: Ornithopter; Zombify; graveyard: Goblin Cohort", them="")
    for card in ("Ornithopter", "Zombify"):
        you.cast(card)
        table.resolve()
    assert "Goblin Cohort" in you.possible_attackers()
    table.next_turn()
    table.next_turn()
    assert you.possible_attackers() == ["Ornithopter"]


def test_a_flash_permission_is_for_its_controllers_spells_and_not_for_lands(table, flash):
    them, you = table(them="hand: Ornithopter", you=f"{flash}; hand: Ornithopter; Plains")
    table.advance_to(Step.END)
    assert not them.can_cast("Ornithopter")
    assert [table.state.name(action.object) for action in you.actions()] == ["Ornithopter"]


def test_it_does_nothing_in_your_own_turn(table, arbiter):
    you, them = table(
        you=f"{arbiter}; Forest; hand: Ornithopter; Fog", them="Hill Giant; 2 Forest; Giant Spider; hand: 2 Fog"
    )
    you.cast("Ornithopter")
    them.cast("Fog")
    you.attack(arbiter)
    them.block(("Giant Spider", arbiter))
    assert (you.can_cast("Fog"), them.can_cast("Fog")) == (True, True)
    table.next_turn()
    assert them.possible_attackers() == ["Hill Giant", "Giant Spider"]


def test_destroying_it_with_a_spell_allows_the_attack(table, arbiter):
    them, _ = table(them="Hill Giant; 2 Swamp; hand: Doom Blade", you=arbiter)
    them.cast("Doom Blade", at=arbiter)
    table.resolve()
    assert them.possible_attackers() == ["Hill Giant"]


def test_killing_it_in_combat_allows_spells_again(table, arbiter):
    them, you = table(them="Pelakka Wurm; Forest; hand: Fog", you=arbiter)
    them.attack("Pelakka Wurm")
    you.block((arbiter, "Pelakka Wurm"))
    assert not them.can_cast("Fog")
    table.advance_to(Step.END_COMBAT)
    assert them.can_cast("Fog")


def test_casting_a_spell_forbids_attacking_for_that_turn_even_if_it_is_countered(table, arbiter):
    them, you = table(them="Hill Giant; hand: 2 Ornithopter", you=f"{arbiter}; 2 Island; hand: Counterspell")
    them.cast("Ornithopter")
    you.cast("Counterspell")
    table.resolve()
    assert them.can_cast("Ornithopter")
    assert them.possible_attackers() == []
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    assert them.possible_attackers() == ["Hill Giant"]


def test_lands_and_abilities_are_free_before_and_after_an_attack(table, arbiter):
    them, you = table(them="Shivan Dragon; Exploration; 3 Plains; hand: 2 Mountain; Renewed Faith", you=arbiter)
    them.play("Mountain")
    them.activate("Shivan Dragon")
    them.activate("Renewed Faith", "Draw")
    table.resolve()
    them.attack("Shivan Dragon")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    them.play("Mountain")
    assert (you.life, them.can_activate("Shivan Dragon")) == (14, True)


def test_a_spell_cannot_be_cast_during_a_resolution_after_an_attack(table, arbiter):
    them, _ = table(them="Hill Giant; Brain in a Jar; Island; hand: Preordain", you=arbiter)
    them.attack("Hill Giant")
    them.activate("Brain in a Jar", "without paying", "Preordain")
    table.resolve()
    assert (them.hand, them.answers.pop()) == (["Preordain"], "Preordain")


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_cancelled_cast_neither_adds_to_nor_takes_from_the_spells_cast_this_turn(table, arbiter, earlier):
    them, _ = table(them="Hill Giant; Mountain; hand: Ornithopter; Lightning Bolt", you=arbiter)
    if earlier:
        them.cast("Ornithopter")
        table.resolve()
    them.cast("Lightning Bolt", CANCEL)
    assert len(table.state.this_turn(SpellCast)) == earlier
    assert them.possible_attackers() == ([] if earlier else ["Hill Giant"])
