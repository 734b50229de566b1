"""Rebound, buyback and Adventures are replacement effects, among which the spell's controller chooses (CR 616.1)."""

import pytest

from domain.events.terms import Step


@pytest.mark.parametrize(("choice", "zone"), [("Feather, the Redeemed", "hand"), ("Artful Maneuver", "exile")])
def test_feather_or_rebound(table, choice, zone):
    you, _ = table(you="Feather, the Redeemed; hand: Artful Maneuver", them="")
    you.cast("Artful Maneuver")
    you.will(you[choice])
    table.advance_to(Step.END)
    assert getattr(you, zone) == ["Artful Maneuver"]


def test_feather_returns_an_adventure(table):
    you, _ = table(you="Feather, the Redeemed; Mountain; hand: Rimrock Knight", them="")
    you.cast("Boulder Rush")
    you.will(you["Feather, the Redeemed"])
    table.advance_to(Step.END)
    assert you.hand == ["Rimrock Knight"]


@pytest.mark.parametrize(("prefers_exile", "zone"), [(False, "hand"), (True, "exile")])
def test_buyback_is_the_default_against_an_effect_that_would_exile_the_card(table, prefers_exile, zone):
    you, them = table(you="6 Island; hand: Capsize", them="Rest in Peace; Memnite")
    you.cast("Capsize", True, at="Memnite")
    if prefers_exile:
        you.will(them["Rest in Peace"])
    table.resolve()
    assert getattr(you, zone) == ["Capsize"]


def test_a_spell_that_has_lost_its_target_does_not_rebound(table):
    you, _ = table(you="Memnite; hand: Artful Maneuver; Free Removal", them="")
    you.cast("Artful Maneuver")
    you.cast("Free Removal")
    table.resolve()
    assert "Artful Maneuver" in you.graveyard
