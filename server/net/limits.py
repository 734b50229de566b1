"""How much one socket may ask of the server. docs/protocol.md states these."""

import time

MAX_FRAME = 2**20
"""Room for deck lists as XML or CSV, several to a table."""
MAX_QUEUED_FRAMES = 4
MAX_UNREAD = 4 * 2**20
"""Bytes waiting for a client to read them, past which it is dropped."""

POINTS_A_SECOND = 1000
MAX_POINTS = 2000
BYTES_A_POINT = 1024
"""A long request also pays for its size."""
USUAL_COST = 20
"""On top, for a request that is turned down."""


class Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._points = float(MAX_POINTS)
        self._at = time.monotonic()

    def available(self) -> bool:
        now = time.monotonic()
        self._points = min(MAX_POINTS, self._points + (now - self._at) * POINTS_A_SECOND)
        self._at = now
        return self._points >= 1

    def spend(self, points: int) -> None:
        self._points -= points
