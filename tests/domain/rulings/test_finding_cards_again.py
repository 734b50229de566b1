"""What "that card" and "the copy" mean when madness or a second exiled card comes between."""

import pytest


@pytest.mark.parametrize(
    ("stacked", "zone"), [(["Whenever you", "Madness"], "exile"), (["Madness", "Whenever you"], "graveyard")]
)
def test_the_order_of_triggers_decides_where_an_uncast_madness_card_ends(table, stacked, zone):
    you, _ = table(you="Hungry Satchel; hand: Mad Whim", them="")
    you.activate("Hungry Satchel", "", stacked)
    table.resolve()
    assert getattr(you, zone) == ["Mad Whim"]


def test_the_copy_of_each_exiled_card_may_be_cast(table):
    you, _ = table(you="Echoing Wand; hand: 2 Small Comfort", them="")
    for _ in range(2):
        you.activate("Echoing Wand", "Exile")
        table.resolve()
    you.activate("Echoing Wand", "Copy")
    you.will("Small Comfort", "Small Comfort")
    table.resolve()
    assert you.life == 24
