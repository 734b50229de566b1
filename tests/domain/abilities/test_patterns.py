import pytest

from domain.events.terms import Step


@pytest.mark.parametrize(("company", "size"), [(1, "2/3"), (2, "4/3")])
def test_battalion_needs_two_other_attackers(table, company, size):
    you, _ = table(you="Warmind Infantry; 2 Memnite", them="")
    you.attack("Warmind Infantry", *["Memnite"] * company)
    table.resolve()
    assert you.size("Warmind Infantry") == size


def test_only_targeting_an_opponent_or_their_things_is_a_crime(table):
    you, them = table(you="Blood Hustler; 2 Mountain; hand: 2 Lightning Bolt", them="")
    you.cast("Lightning Bolt", at=you)
    table.resolve()
    assert you.size("Blood Hustler") == "1/1"
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert you.size("Blood Hustler") == "2/2"


def test_the_first_draw_of_a_draw_step_is_excepted(table):
    you, them = table(you="Orcish Bowmasters", them="2 Island; hand: Think Twice")
    table.advance_to(Step.DRAW, 2)
    assert you.battlefield == ["Orcish Bowmasters"]
    you.will(them)
    them.cast("Think Twice")
    table.resolve()
    assert them.life == 19


def test_an_ability_counts_its_own_resolutions(table):
    you, _ = table(you="Scythecat Cub; Memnite; 3 Forest; hand: Forest; Cultivate", them="")
    you.play("Forest", "Scythecat Cub")
    table.resolve()
    you.will(["Plains"], "Memnite").cast("Cultivate")
    table.resolve()
    assert (you.size("Scythecat Cub"), you.size("Memnite")) == ("3/3", "1/1")


def test_the_first_time_that_it_is_targeted_is_the_first_by_anyone(table):
    you, them = table(you="Jetting Glasskite; Mountain; hand: Lightning Bolt", them="Mountain; hand: Lightning Bolt")
    you.cast("Lightning Bolt", at="Jetting Glasskite")
    table.resolve()
    them.cast("Lightning Bolt", at="Jetting Glasskite")
    table.resolve()
    assert you["Jetting Glasskite"].damage == 3
