"""What replaces one part of simultaneous damage cannot change what happens to the rest (CR 510.2, 615.5)."""

import pytest

from domain.events.combat import DamageDealt
from domain.events.objects import CountersAdded
from domain.events.terms import Step


def test_the_last_counter_prevents_the_damage_of_two_blockers(table):
    you, them = table(you="Undergrowth Champion", them="Grizzly Bears; Hill Giant")
    you.attack("Undergrowth Champion")
    them.block(("Grizzly Bears", "Undergrowth Champion"), ("Hill Giant", "Undergrowth Champion"))
    table.advance_to(Step.END_COMBAT)
    assert (you["Undergrowth Champion"].damage, you.size("Undergrowth Champion")) == (0, "2/2")


def test_two_blockers_take_one_shield_counter(table):
    you, them = table(you="Memnite; hand: 2 Boon of Safety", them="Grizzly Bears; Hill Giant")
    for _ in range(2):
        you.cast("Boon of Safety", at="Memnite")
    table.resolve()
    you.attack("Memnite")
    them.block(("Grizzly Bears", "Memnite"), ("Hill Giant", "Memnite"))
    table.advance_to(Step.END_COMBAT)
    assert you["Memnite"].counters == {"shield": 1}


def test_what_is_done_instead_waits_for_the_rest_of_the_damage(table):
    you, them = table(you="Szadek, Lord of Secrets; Memnite", them="")
    you.attack("Szadek, Lord of Secrets", "Memnite")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, len(them.graveyard)) == (19, 5)
    assert table.events(DamageDealt)[-1].n < table.events(CountersAdded)[-1].n


def test_damage_that_is_partly_redirected_is_still_dealt_at_once(table):
    you, them = table(you="Zhalfirin Crusader", them="Grizzly Bears")
    you.activate("Zhalfirin Crusader", at=them)
    table.resolve()
    you.attack("Zhalfirin Crusader")
    them.block(("Grizzly Bears", "Zhalfirin Crusader"))
    table.advance_to(Step.END_COMBAT)
    assert (them.life, you["Zhalfirin Crusader"].damage) == (19, 1)
    assert len({dealt.batch or dealt.n for dealt in table.events(DamageDealt)}) == 1


@pytest.mark.parametrize(
    ("guard", "life", "giants", "left"),
    [
        ("Ali from Cairo", 6, 2, 2),
        ("Ali from Cairo", 2, 3, 1),
        ("Elderscale Wurm", 7, 3, 7),
        ("Elderscale Wurm", 6, 2, 2),
    ],
)
def test_a_limit_on_losing_life_counts_the_life_gained_at_the_same_time(table, guard, life, giants, left):
    you, them = table(you=f"Memnite; {giants} Hill Giant", them=f"{guard}; Vampire Nighthawk", life=life)
    you.attack("Memnite", *["Hill Giant"] * giants)
    them.block(("Vampire Nighthawk", "Memnite"))
    table.advance_to(Step.END_COMBAT)
    assert them.life == left


def test_a_limit_on_losing_life_counts_the_life_that_preventing_other_damage_gains(table):
    you, them = table(you="Hill Giant; Serra Angel", them="Ali from Cairo; Plains; hand: Awe Strike", life=2)
    you.attack("Hill Giant", "Serra Angel")
    them.cast("Awe Strike", at=you["Serra Angel"])
    table.advance_to(Step.END_COMBAT)
    assert them.life == 2 + 4 - 3
