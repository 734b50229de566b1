"""What the games of one load test share: its plan, its pace and its tally."""

import asyncio
import math
import time
from array import array
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec import Struct
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from domain.events.values import Stops
from server.bots.bot import BOT_STOPS
from server.system.rejections import ErrorCode, Rejected

T = TypeVar("T")
TIMEOUT_SECONDS = 30
CONNECTING_AT_ONCE = 64
_RETRY_SECONDS = 0.1


class Gone(Exception):
    """The server has been out of reach for too long."""


def is_passing(error: BaseException) -> bool:
    """Whether connecting again may help."""
    if isinstance(error, Rejected):
        return error.code in (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED)
    return isinstance(error, OSError | ConnectionClosed | InvalidHandshake)


class Summary(Struct):
    games: list[str]
    finished: int
    moves: int
    """Answers that the server acknowledged."""
    lost_moves: int
    p50_ms: float
    p99_ms: float
    reconnections: int
    problems: dict[str, int]
    """Why games were given up, and how many."""


@dataclass
class Load:
    url: str
    rate: float | None = None
    stops: Stops = BOT_STOPS
    games: list[str] = field(default_factory=list)
    finished: int = 0
    lost_moves: int = 0
    reconnections: int = 0
    problems: Counter[str] = field(default_factory=Counter)
    latencies: "array[float]" = field(default_factory=lambda: array("f"))
    _door: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(CONNECTING_AT_ONCE))
    _next_move: float = 0
    _gone: Gone | None = None

    def delay(self) -> float:
        """Books the next move that the rate allows, and gives the seconds until then."""
        if self.rate is None:
            return 0
        now = time.monotonic()
        self._next_move = max(self._next_move + 1 / self.rate, now)
        return self._next_move - now

    async def persist(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Tries until the server is back. Once one game has given up, the rest do not each wait as long again."""
        async with self._door:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not self._gone:
                try:
                    async with asyncio.timeout(max(deadline - time.monotonic(), 1)):
                        return await attempt()
                except Exception as error:
                    if not is_passing(error):
                        raise
                    if time.monotonic() > deadline:
                        cause = str(error) or "no answer"
                        self._gone = Gone(f"{self.url} was out of reach for {TIMEOUT_SECONDS} s: {cause}")
                await asyncio.sleep(_RETRY_SECONDS)
        raise Gone(*self._gone.args)

    def summary(self) -> Summary:
        ordered = sorted(self.latencies) or [0.0]
        p50, p99 = (round(1000 * ordered[math.ceil(share * len(ordered)) - 1], 2) for share in (0.5, 0.99))
        moves, problems = len(self.latencies), dict(self.problems)
        return Summary(self.games, self.finished, moves, self.lost_moves, p50, p99, self.reconnections, problems)
