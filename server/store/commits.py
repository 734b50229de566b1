"""Group commit: one transaction, and so one wait for the disk, for all the games that moved at about the same time."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from server.model.aggregate import Aggregate
from server.model.records import DomainEvent
from server.store.database import Unavailable
from server.store.outage import Outage
from server.store.store import Conflict, Store, collect_events
from server.system.metrics import COMMIT_FAILURES, COMMIT_SECONDS, RECORDS
from server.system.time import now
from server.work.slices import Steps

RETRY_SECONDS = 0.25
_CROWD = 16


class Waiter(Struct):
    events: Sequence[DomainEvent]
    done: asyncio.Future[None]
    telling: Steps[None] | None


class Committer:
    """There is no timer. Whatever arrives while one commit waits for the disk makes up the next group."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.outage = Outage()
        self._waiting: list[Waiter] = []
        self._writing: asyncio.Task[None] | None = None
        self.crowded = False
        """The latest commit was for many tables, so the server is behind."""

    def commit(self, *objs: Aggregate | DomainEvent) -> asyncio.Future[None]:
        """As `insist`, but it is refused if an outage has already begun."""
        if self.outage.since is not None:
            raise Unavailable("it is not taking writes")
        return self.insist(*objs)

    def insist(self, *objs: Aggregate | DomainEvent, telling: Steps[None] | None = None) -> asyncio.Future[None]:
        """A server's `Store.save`. It is done once the events are durable, however long the database is away.

        Cancelling it withdraws them, unless they are on their way. The first step of `telling` is taken as soon as they
        are stored, so that it waits for no other table's rules.
        """
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        self._waiting.append(Waiter(collect_events(objs), done, telling))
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
            self.crowded = len(group) >= _CROWD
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
        for waiter in group:
            if waiter.done.cancelled():
                continue
            if failure:
                waiter.done.set_exception(failure)
            else:
                _finish(waiter)

    async def _save(self, group: list[Waiter]) -> None:
        tried, failures = now(), 0
        while events := [event for waiter in group if not waiter.done.cancelled() for event in waiter.events]:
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


def _finish(waiter: Waiter) -> None:
    """A failure to tell is that waiter's alone."""
    try:
        if waiter.telling:
            next(waiter.telling, None)
    except Exception as error:
        waiter.done.set_exception(error)
    else:
        waiter.done.set_result(None)
