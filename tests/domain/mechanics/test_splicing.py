"""What others can tell from splice onto any instant or sorcery (CR 702.47)."""

import pytest
from msgspec.structs import replace

from domain.events.inputs import SetStops
from domain.events.values import EVERY_STOP
from projections.viewer import Viewer, states


@pytest.mark.parametrize("always", [False, True])
def test_an_opponent_cannot_tell_that_a_card_could_have_been_spliced(table, always):
    def sent(held):
        you, them = table(you=f"Mountain; hand: {held}; Lightning Bolt", them="")
        table.apply(SetStops(you.seat, replace(EVERY_STOP, rare_choices=always)))
        assert you.can_cast("Lightning Bolt", "splice") is (held == "Added Verse" and not always)
        you.cast("Lightning Bolt", at=them)
        table.resolve()
        viewer = Viewer(them.seat)
        return [viewer.advance(state) for state in states(table.moves)]

    assert sent("Added Verse") == sent("Forest")
