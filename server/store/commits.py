"""Group commit: one transaction, and so one wait for the disk, for all the games that moved at about the same time."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

from server.model.aggregate import Aggregate
from server.model.records import DomainEvent
from server.store.database import Unavailable
from server.store.outage import Outage
from server.store.store import Conflict, Store, collect_events
from server.system.metrics import COMMIT_FAILURES, COMMIT_SECONDS, RECORDS
from server.system.time import now

Waiter: TypeAlias = tuple[Sequence[DomainEvent], asyncio.Future[None]]

RETRY_SECONDS = 0.25
_CROWD = 16


class Committer:
    """There is no timer. Whatever arrives while one commit waits for the disk makes up the next group."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.outage = Outage()
        self._waiting: list[Waiter] = []
        self._writing: asyncio.Task[None] | None = None
        self.waking = False
        """A commit has just ended, and those who waited for it run in the next round of the event loop."""
        self.crowded = False
        """The latest commit was for many tables, so the server is behind."""

    def commit(self, *objs: Aggregate | DomainEvent) -> asyncio.Future[None]:
        """As `insist`, but it is refused if an outage has already begun."""
        if self.outage.since is not None:
            raise Unavailable("it is not taking writes")
        return self.insist(*objs)

    def insist(self, *objs: Aggregate | DomainEvent) -> asyncio.Future[None]:
        """A server's `Store.save`. It is done once the events are durable, however long the database is away.

        Cancelling it withdraws them, unless they are on their way.
        """
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        self._waiting.append((collect_events(objs), done))
        self._writing = self._writing or loop.create_task(self._write())
        return done

    async def close(self) -> None:
        if self._writing:
            self._writing.cancel()
            await asyncio.wait([self._writing])
        self._writing = None

    async def _write(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            await self._settle(group)
            self.waking, self.crowded = True, len(group) >= _CROWD
            asyncio.get_running_loop().call_soon(setattr, self, "waking", False)
        self._writing = None

    async def _settle(self, group: list[Waiter]) -> None:
        failure = None
        try:
            await self._save(group)
        except Exception as error:
            if len(group) > 1:
                # A conflict rolls back the whole group without naming the game.
                await self._settle(group[: len(group) // 2])
                await self._settle(group[len(group) // 2 :])
                return
            if not isinstance(error, Conflict):
                COMMIT_FAILURES.inc()
            failure = error
        self.outage.worked(self)
        for _, done in group:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    async def _save(self, group: list[Waiter]) -> None:
        tried, failures = now(), 0
        while events := [event for events, done in group if not done.cancelled() for event in events]:
            began = time.perf_counter()
            try:
                await self._store.save_served(events)
            except Unavailable as error:
                COMMIT_FAILURES.inc()
                # The first failure may be no more than a connection that has gone stale.
                failures += 1
                if failures > 1:
                    self.outage.failed(self, tried, error)
                    await asyncio.sleep(RETRY_SECONDS)
                with suppress(Unavailable):
                    await self._store.database.reconnect()
            else:
                COMMIT_SECONDS.observe(time.perf_counter() - began)
                RECORDS.inc(len(events))
                return
