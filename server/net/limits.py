"""How much a socket, and all the sockets of one client, may ask of the server. docs/limits.md states these.

A point is about a millisecond of the server's time. Each type of request states its own `cost`.
"""

import time
from typing import NamedTuple


class Rate(NamedTuple):
    amount: int
    per_seconds: int
    saved: int
    """The most that can be saved up, and what there is at first."""


MAX_FRAME = 2**20
"""Room for deck lists as XML or CSV, several to a table."""
MAX_QUEUED_FRAMES = 2
MAX_UNREAD = 4 * 2**20
"""Bytes waiting for a socket to read them, past which it is dropped."""
SOCKET_POINTS = Rate(1000, per_seconds=1, saved=2000)
SOCKET_FRAMES = Rate(2000, per_seconds=1, saved=4000)
"""Of any kind: pings and fragments never reach the points, and would otherwise be free."""

MAX_CLIENT_SOCKETS = 256
"""A whole game shop plays from one address."""
MAX_CLIENT_CONNECTIONS = 512
"""With those that fetch files, or have said nothing yet."""
MAX_CLIENT_UNREAD = 16 * 2**20
CLIENT_POINTS = Rate(500, per_seconds=1, saved=10_000)
CLIENT_DAILY_POINTS = Rate(2_000_000, per_seconds=86_400, saved=2_000_000)
"""Bounds what one client adds to the store."""
CLIENT_CREATIONS = Rate(120, per_seconds=3600, saved=400)
CLIENT_BYTES_AT_ONCE = Rate(100_000, per_seconds=1, saved=4096)
"""What is parsed as it arrives. The rest is not refused, but waits its turn with other long work."""
RECEIVE_BUFFER = 2**15
"""Bytes that the system holds for each of its connections. All of them can be read in one round of the event loop."""
MAX_REMEMBERED_CLIENTS = 50_000

BYTES_A_POINT = 1024
"""A long request also pays for its size."""
REFUSAL_COST = 20
SOCKET_COST = 5
ARCHIVE_COST = 100
HEALTH_COST = 5
FLOOD_COST = 1000
"""Of being dropped for too many frames, so that connecting again does not simply start over."""


class Bucket:
    """A token bucket that can go into debt, because a request's cost is known only once it has been read."""

    __slots__ = ("_a_second", "_at", "_left", "_most")

    def __init__(self, rate: Rate) -> None:
        self._a_second = rate.amount / rate.per_seconds
        self._left = self._most = float(rate.saved)
        self._at = time.monotonic()

    def wait(self, amount: float = 1) -> float:
        """Seconds until there is that much."""
        now = time.monotonic()
        left = self._left = min(self._most, self._left + (now - self._at) * self._a_second)
        self._at = now
        return 0 if left >= amount else (amount - left) / self._a_second

    def spend(self, amount: float) -> None:
        self._left -= amount

    def take(self, amount: float = 1) -> bool:
        """Spends that much, if there is that much."""
        if self.wait(amount):
            return False
        self._left -= amount
        return True
