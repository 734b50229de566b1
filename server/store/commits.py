"""Group commit: one transaction, and so one wait for the disk, for all the games that moved at about the same time."""

import asyncio
from collections.abc import Sequence
from typing import TypeAlias

from server.store.records import Record
from server.store.store import Conflict, Store

Waiter: TypeAlias = tuple[Sequence[Record], asyncio.Future[None]]


class Committer:
    """Commits on the event loop itself: in a thread, a commit would starve on the GIL beside a long move.

    There is no timer. Whatever arrives while one commit waits for the disk makes up the next group.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[Waiter] = []

    def commit(self, *records: Record) -> asyncio.Future[None]:
        """Done once the records are durable. They are stored together or not at all."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._flush)
        done = loop.create_future()
        self._waiting.append((records, done))
        return done

    def _flush(self) -> None:
        group, self._waiting = self._waiting, []
        self._save(group)

    def _save(self, group: list[Waiter]) -> None:
        failure = None
        try:
            self._store.save([record for records, _ in group for record in records])
        except Exception as error:
            if isinstance(error, Conflict) and len(group) > 1:
                # A conflict rolls back the whole group without naming the game.
                for waiter in group:
                    self._save([waiter])
                return
            failure = error
        for _, done in group:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)
