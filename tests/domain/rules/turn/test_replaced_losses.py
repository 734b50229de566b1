"""A loss of the game that is replaced along with other state-based actions (CR 704.3, 704.7)."""

import pytest


@pytest.mark.parametrize(("answer", "zone"), [("Exile", "exile"), ("Graveyard", "graveyard")])
def test_what_would_both_die_and_be_exiled_goes_where_its_controller_chooses(table, answer, zone):
    you, them = table(you="Last Warden; hand: Free Quake", them="Last Warden", life=2)
    you.cast("Free Quake")
    you.will(answer)
    table.resolve()
    assert ("Last Warden" in getattr(you, zone), you.life, them.life) == (True, 20, 20)


def test_what_dies_is_decided_before_the_life_total_changes(table):
    you, _ = table(you="Last Warden; Living Tally; hand: Lightning Bolt; battlefield: Mountain", them="", life=3)
    you.cast("Lightning Bolt", at=you)
    table.resolve()
    assert (you.life, you.exile, you.graveyard) == (20, ["Last Warden"], ["Lightning Bolt", "Living Tally"])
