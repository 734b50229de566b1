"""The order of a graveyard (CR 404.2-3)."""

import pytest
from msgspec.structs import replace

from domain.events.game import Asked
from domain.events.inputs import SetStops
from domain.events.terms import Purpose, Step
from domain.events.values import EVERY_STOP

LIBRARY = "library: Grizzly Bears; Serra Angel; Restless Shade"


def test_the_owner_orders_cards_that_arrive_together(table):
    you, _ = table(you=f"hand: Free Burial; Fresh Grave; {LIBRARY}", them="")
    table.apply(SetStops(you.seat, replace(EVERY_STOP, order_graveyard=True)))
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


@pytest.mark.parametrize(
    ("cards", "asked"),
    [
        ("library: Grizzly Bears; Serra Angel", False),
        ("Fresh Grave; library: Grizzly Bears; Serra Angel; Forest; Restless Shade", False),
        (LIBRARY, True),
        ("graveyard: Restless Shade; library: Grizzly Bears; Serra Angel", True),
    ],
)
def test_by_default_only_cards_in_sight_decide_who_is_asked(table, cards, asked):
    you, _ = table(you=f"hand: Free Burial; {cards}", them="")
    you.cast("Free Burial")
    table.resolve()
    assert (Purpose.ORDER in {each.purpose for each in table.events(Asked)}) is asked
