"""A game's clocks, as a frame states them."""

from projections.clocks import Clocks
from server.protocol.fairness import ClockReading


def clock_reading(clocks: Clocks, at: int) -> ClockReading | None:
    return ClockReading(clocks.left(at), clocks.running, clocks.grace(at)) if clocks.setting else None
