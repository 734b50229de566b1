"""What the text goes on to say of a card that it moves holds only if the card got there (CR 608.2c)."""

import pytest

from domain.events.terms import Step


@pytest.mark.parametrize(("returns", "zone"), [(True, "exile"), (False, "graveyard")])
def test_only_a_card_that_returned_gains_haste_and_is_exiled(table, returns, zone):
    you, _ = table(you="Dawn of the Dead; graveyard: Memnite", them="", step=None)
    you.will(returns)
    table.advance_to(Step.PRECOMBAT_MAIN)
    assert ("Haste" in you["Memnite"].now.abilities) is (zone == "exile")
    table.advance_to(Step.END)
    assert getattr(you, zone) == ["Memnite"]


@pytest.mark.parametrize(("card", "exiled"), [("Free Tap", True), ("Memnite", False)])
def test_only_a_card_that_was_exiled_may_be_cast(table, card, exiled):
    you, _ = table(you=f"Cryptic Pursuit; 2 Plains; hand: Soul Summons; Free Removal; library: {card}", them="Memnite")
    you.cast("Soul Summons")
    table.resolve()
    you.cast("Free Removal", at=you[""])
    table.resolve()
    assert (card in you.exile, you.can_cast(card)) == (exiled, exiled)


def test_a_card_that_could_not_enter_is_not_exiled(table):
    you, _ = table(you="hand: Brief Return; graveyard: Memnite", them="Grafdigger's Cage")
    you.cast("Brief Return")
    table.advance_to(Step.END)
    assert you.graveyard == ["Memnite", "Brief Return"]
