"""The order of a graveyard (CR 404.2-3)."""

import pytest

from domain.events.game import Asked
from domain.events.terms import Purpose, Step

LIBRARY = "library: Grizzly Bears; Serra Angel; Restless Shade"


def test_the_owner_orders_cards_that_arrive_together(table):
    you, _ = table(you=f"hand: Free Burial; Fresh Grave; {LIBRARY}", them="")
    you.cast("Free Burial")
    you.will(["Serra Angel", "Restless Shade", "Grizzly Bears"])
    table.resolve()
    assert you.graveyard == ["Grizzly Bears", "Restless Shade", "Serra Angel", "Free Burial"]
    you.cast("Fresh Grave")
    table.resolve()
    assert you.battlefield == ["Serra Angel"]


@pytest.mark.parametrize(("above", "returns"), [("Grizzly Bears; Forest", True), ("Forest; Grizzly Bears", False)])
def test_a_card_asks_what_is_directly_above_it(table, above, returns):
    you, _ = table(you=f"graveyard: Restless Shade; {above}", them="", step=None)
    you.will(*[True] * returns)
    table.advance_to(Step.PRECOMBAT_MAIN)
    assert ("Restless Shade" in you.battlefield) is returns


def test_nobody_is_asked_in_a_game_where_the_order_cannot_matter(table):
    you, _ = table(you="hand: Free Burial; library: Grizzly Bears; Serra Angel", them="")
    you.cast("Free Burial")
    table.resolve()
    assert Purpose.ORDER not in {asked.purpose for asked in table.events(Asked)}
