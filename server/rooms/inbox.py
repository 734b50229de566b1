"""A room's queue of requests, which can be waited on for a limited time."""

import asyncio
from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")


class Inbox(Generic[T]):
    """For one reader. Unlike `asyncio.timeout` on a queue, it sets no timer for each wait: an earlier one will do."""

    def __init__(self) -> None:
        self.entries: deque[T] = deque()
        self._loop = asyncio.get_running_loop()
        self._reader: asyncio.Future[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = 0.0

    def put(self, entry: T) -> None:
        self.entries.append(entry)
        self._wake()

    async def get(self, seconds: float | None = None) -> T | None:
        """None if nothing has come in that time."""
        loop = self._loop
        end = None if seconds is None else loop.time() + seconds
        while not self.entries:
            if end is not None and (self._alarm is None or self._alarm_at > end):
                self.close()
                self._alarm, self._alarm_at = loop.call_at(end, self._ring), end
            self._reader = loop.create_future()
            await self._reader
            if not self.entries and self._alarm_at == end:
                return None
        return self.entries.popleft()

    def close(self) -> None:
        """Or the event loop would keep it in memory until the alarm."""
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    def _ring(self) -> None:
        self._alarm = None
        self._wake()

    def _wake(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)
