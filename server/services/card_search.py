"""Searches the cards for clients, and keeps the index up to date."""

import asyncio
import logging
import os
import random
import sys
from collections.abc import Callable, Coroutine, Sequence
from enum import Enum, auto
from pathlib import Path

from server.cards.records import CardDataError
from server.cards.search.index import CardIndex, Page
from server.cards.search.query import BadSearch, Query
from server.protocol.lobby import CardsFound
from server.system.rejections import ErrorCode, Rejected
from server.trust.rules_version import RULES_VERSION
from server.work.loop import in_thread
from server.work.worker import Worker

MOST_COMPILED = 300
"""For one request, so that a search for supported cards among thousands that are unchecked holds nobody up."""

log = logging.getLogger(__name__)


class _Job(Enum):
    BUILD = auto()
    CHECK_FOUND = auto()
    CHECK_ALL = auto()


class CardSearch:
    """A search is SQLite's work, in a thread. Whatever takes Python's time is done in another process."""

    def __init__(self, home: Path, worker: Worker) -> None:
        self._index = CardIndex(home, RULES_VERSION)
        self._worker = worker
        self._jobs: dict[_Job, asyncio.Task[None]] = {}

    def prepare(self) -> None:
        """Begins to build the index if it is not that of the card data."""
        if not self._index.is_current():
            self._begin(_Job.BUILD, self._build)

    async def search(self, query: Query, start: int, *, wait: bool) -> CardsFound:
        if not self._index.is_current():
            await asyncio.shield(self._begin(_Job.BUILD, self._build))
        page = await self._page(query, start)
        if due := page.unchecked[:MOST_COMPILED]:
            self._begin(_Job.CHECK_ALL, self._check_all)
            if wait:
                await self._check(self._worker, due)
                page = await self._page(query, start)
            else:
                self._begin(_Job.CHECK_FOUND, lambda: self._check(self._worker, due))
        return CardsFound(page.cards, page.matches, page.next, len(page.unchecked))

    def close(self) -> None:
        for task in self._jobs.values():
            task.cancel()

    async def _page(self, query: Query, start: int) -> Page:
        try:
            return await in_thread(lambda: self._index.search(query, start))
        except BadSearch as error:
            raise Rejected(ErrorCode.BAD_SEARCH, str(error)) from error

    def _begin(self, job: _Job, work: Callable[[], Coroutine[object, object, None]]) -> asyncio.Task[None]:
        """Unless it is under way. A task has an account of its own, so no client pays for it."""
        if job not in self._jobs or self._jobs[job].done():
            self._jobs[job] = asyncio.create_task(work())
            self._jobs[job].add_done_callback(_report)
        return self._jobs[job]

    async def _build(self) -> None:
        return await self._worker.run(self._index.building)

    async def _check(self, worker: Worker, ids: Sequence[int]) -> None:
        return await worker.run(self._index.checking, ids)

    async def _check_all(self) -> None:
        """In a process of its own, which takes only idle time and then gives its memory back."""
        ids = await in_thread(self._index.unchecked)
        if len(ids) <= MOST_COMPILED:
            return
        random.shuffle(ids)  # So servers that share a home share the work.
        worker = Worker("checks of all cards")
        try:
            await worker.run(_give_way)
            for first in range(0, len(ids), MOST_COMPILED):
                await self._check(worker, ids[first : first + MOST_COMPILED])
        finally:
            worker.close()


def _give_way() -> None:
    if sys.platform != "win32":
        os.nice(19)


def _report(task: asyncio.Task[None]) -> None:
    """The next search begins a failed job again."""
    if error := not task.cancelled() and task.exception():
        log.error("%s", error, exc_info=None if isinstance(error, CardDataError | Rejected) else error)
