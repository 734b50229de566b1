"""Cards that stay revealed in a hand (CR 701.20a, 702.49b, 702.57b)."""

import pytest

from domain.events.terms import Step, Zone
from projections.replay.builder import ReplayBuilder
from projections.viewer import Viewer

NINJA = "Ninja of the Deep Hours"


def held(table, player):
    """The cards of other hands that the player sees, by their ids."""
    view = Viewer.after(player.seat, table.moves).view
    cards = (each for each in view.objects.values() if each.zone is Zone.HAND and each.owner != player.seat)
    return {each.id: view.faces[each.face].name for each in cards}


@pytest.fixture
def unblocked(table):
    you, them = table(you=f"4 Island; 2 Grizzly Bears; hand: 2 {NINJA}", them="Island; hand: Stifle")
    you.attack("Grizzly Bears", "Grizzly Bears")
    table.advance_to(Step.DECLARE_BLOCKERS)
    you.activate(NINJA, "Ninjutsu")
    return you, them


def test_a_ninja_is_revealed_until_its_ability_leaves_the_stack(table, unblocked):
    you, them = unblocked
    assert list(held(table, them).values()) == [NINJA]
    them.cast("Stifle")
    table.resolve()
    assert (held(table, them), you.hand.count(NINJA)) == ({}, 2)


def test_it_stays_revealed_for_a_second_activation_when_the_first_is_countered(table, unblocked):
    you, them = unblocked
    first = table.state.objects[table.state.stack[0]]
    you.activate(NINJA, "Ninjutsu")
    them.cast("Stifle", at=first)
    table.resolve_top()
    assert list(held(table, them).values()) == [NINJA]


def test_a_card_that_is_revealed_again_cannot_be_told_from_another_copy(table, unblocked):
    you, them = unblocked
    before = held(table, them)
    them.cast("Stifle")
    table.resolve()
    you.activate(NINJA, "Ninjutsu")
    (again,) = held(table, them)
    assert again not in before
    assert again in ReplayBuilder.after(them.seat, table.moves).replay.last.view.objects


def test_a_forecast_card_is_revealed_for_the_rest_of_the_upkeep(table):
    you, them = table(you="Plains; Grizzly Bears; hand: Steeling Stance; Forest", them="", step=Step.UPKEEP)
    you.activate("Steeling Stance", "Forecast")
    table.resolve()
    assert (table.state.step, list(held(table, them).values())) == (Step.UPKEEP, ["Steeling Stance"])
    table.advance_to(Step.PRECOMBAT_MAIN)
    assert held(table, them) == {}


def test_a_card_revealed_as_a_cost_is_revealed_until_the_spell_resolves(table):
    you, them = table(you="hand: Dragon's Password; Grizzly Bears; Forest", them="")
    you.cast("Dragon's Password")
    assert list(held(table, them).values()) == ["Grizzly Bears"]
    table.resolve()
    assert held(table, them) == {}
