"""What is done as a permanent is turned face up is part of that event (CR 708.11, 702.37b)."""

import pytest


def cast_face_down(table, you, name):
    you.cast(name, way="morph")
    table.resolve()


@pytest.mark.parametrize("name", ["Coiled Hydra", "Coiled Adder"])
def test_triggers_see_the_counters_that_it_is_turned_up_with(table, name):
    you, _ = table(you=f"Admirer of Giants; Scorner of Runts; 3 Forest; hand: {name}", them="")
    cast_face_down(table, you, name)
    you.activate("", "Turn face up")
    assert table.stack == ["Admirer of Giants"]


def test_so_they_do_when_an_effect_turns_it_up(table):
    you, _ = table(you="Admirer of Giants; Scorner of Runts; 3 Forest; hand: Coiled Hydra; Unmask All", them="")
    cast_face_down(table, you, "Coiled Hydra")
    you.cast("Unmask All")
    table.resolve()
    assert you.life == 23


def test_no_state_trigger_sees_it_without_them(table):
    you, _ = table(you="Brittle Banner; 3 Forest; hand: Coiled Hydra", them="")
    cast_face_down(table, you, "Coiled Hydra")
    you.activate("", "Turn face up")
    assert (table.stack, you.size("Coiled Hydra")) == ([], "5/5")
