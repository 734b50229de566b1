"""Long work that one request needs, such as a deck check, is done beside its room, so that the others go on."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from server.protocol.endpoints import Client
from server.rooms.inbox import Inbox
from server.work.accounts import on_behalf_of

E = TypeVar("E")
T = TypeVar("T")
_finished = WeakKeyDictionary[Client, tuple[object, asyncio.Task[Any]]]()
"""The work for the request that a client has in hand, with its terms."""


class Postponed(Exception):
    def __init__(self, terms: object, work: Callable[[], Awaitable[Any]]) -> None:
        self.terms, self.work = terms, work


def beside_the_room(client: Client, terms: object, work: Callable[[], Awaitable[T]]) -> T:
    """For a handler that has changed nothing yet. It ends here, and is called again once the work is done.

    `terms` are all that the result depends on besides the request. If they have changed, the work is done again.
    """
    if (finished := _finished.get(client)) is None or finished[0] != terms:
        raise Postponed(terms, work)
    result: T = finished[1].result()
    return result


@dataclass
class _Waiting(Generic[E]):
    entry: E
    task: asyncio.Task[Any]
    later: list[E] = field(default_factory=list)


class Postponements(Generic[E]):
    """A room's. Whatever else comes from such a client, such as word that it has gone, keeps its place behind."""

    def __init__(self, inbox: Inbox[E]) -> None:
        self._inbox = inbox
        self.waiting: dict[Client, _Waiting[E]] = {}

    def begin(self, client: Client, entry: E, postponed: Postponed) -> None:
        terms, work = postponed.terms, postponed.work

        async def run() -> Any:
            with on_behalf_of(client):
                return await work()

        def finish(task: asyncio.Task[Any]) -> None:
            if not task.cancelled() and client in self.waiting:
                task.exception()  # The handler may refuse the request before it asks for the result.
                _finished[client] = terms, task
                self._inbox.put(entry)

        (task := asyncio.create_task(run())).add_done_callback(finish)
        self.waiting.setdefault(client, _Waiting(entry, task)).task = task

    def holds_back(self, client: Client, entry: E) -> bool:
        if (waiting := self.waiting.get(client)) is None or waiting.entry is entry:
            return False
        waiting.later.append(entry)
        return True

    def end(self, client: Client) -> None:
        """Its request has been answered."""
        if waiting := self.waiting.pop(client, None):
            _finished.pop(client, None)
            self._inbox.entries.extendleft(reversed(waiting.later))

    def call_off(self) -> Iterable[E]:
        """As the room closes. Gives all that was waiting."""
        waiting, self.waiting = self.waiting, {}
        for client, each in waiting.items():
            each.task.cancel()
            _finished.pop(client, None)
        return [entry for each in waiting.values() for entry in (each.entry, *each.later)]
