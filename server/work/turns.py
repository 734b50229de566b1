"""A queue for something that all clients share."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from server.system.rejections import ErrorCode, Rejected
from server.work.accounts import Account, payer


class Turns:
    """A free place goes to whoever has had least work done lately. No client holds two places at once."""

    def __init__(self, places: int = 1) -> None:
        self._places = places
        self._holders: set[Account] = set()
        self._waiting: dict[asyncio.Future[None], Account] = {}

    @property
    def wanted(self) -> bool:
        """A client that holds no place is waiting for one."""
        return bool(self._ready())

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Account]:
        """Gives the account to charge."""
        loop = asyncio.get_running_loop()
        account, given = payer(), loop.create_future()
        self._waiting[given] = account
        self._give()
        try:
            await given
            yield account
        finally:
            if self._waiting.pop(given, None) is None:
                self._holders.remove(account.client)
                # Not at once, so that a holder with more to do is among those who are weighed.
                loop.call_soon(self._give)

    def _ready(self) -> list[asyncio.Future[None]]:
        waiting = self._waiting.items()
        return [given for given, account in waiting if not (given.done() or account.client in self._holders)]

    def _give(self) -> None:
        now = time.monotonic()
        while len(self._holders) < self._places:
            if not (ready := self._ready()):
                return
            given = min(ready, key=lambda each: self._waiting[each].rank(now))
            self._holders.add(self._waiting.pop(given).client)
            given.set_result(None)


class Pace:
    """Spreads what arrives together over the rounds of the event loop. Many short jobs in a row are one long stall."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        """Returns at once to the first caller in a round."""
        await self._lock.acquire()
        asyncio.get_running_loop().call_soon(self._lock.release)


class Quota:
    """How many jobs of a kind each client may have under way. One client's never count against another's."""

    def __init__(self, most: int, jobs: str) -> None:
        self._most, self._jobs = most, jobs
        self._held = Counter[Account]()

    @contextmanager
    def one(self) -> Iterator[None]:
        client = payer().client
        if self._held[client] >= self._most:
            message = f"this address already has {self._most} {self._jobs} under way: try again in a moment"
            raise Rejected(ErrorCode.RATE_LIMITED, message)
        self._held[client] += 1
        try:
            yield
        finally:
            self._held[client] -= 1
            if not self._held[client]:
                del self._held[client]
