"""Finding a table's room, here or in another server.

A table is loaded when somebody asks for it, so start-up does not grow with the store.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Protocol, Self

from eventsourcing.persistence import PersistenceError

from server.cluster.heartbeat import Heartbeat
from server.cluster.leases import LEASE_SECONDS, Leases, Owner
from server.cluster.peers import Peers
from server.cluster.visits import NotThere
from server.model.table import Table
from server.protocol.frames import Enter, TableRequest
from server.rooms.host import Host
from server.rooms.members import Client
from server.rooms.room import Room
from server.store.database import SharedDatabase, Unavailable
from server.system.rejections import ErrorCode, Rejected
from server.work.loop import on_loop
from server.work.slices import at_once

SEARCH_SECONDS = 3 * LEASE_SECONDS
"""How long an entry waits for an owner that cannot be reached to lose its lease."""
_RETRY_SECONDS = 0.2

log = logging.getLogger(__name__)


def _existing(table: Table | None, id: str) -> Table:
    if table is None:
        raise Rejected(ErrorCode.NO_SUCH_TABLE, f"there is no table {id!r} on this server")
    return table


class Place(Protocol):
    """A room, or a stand-in for one in another process."""

    def submit(self, client: Client, request: TableRequest) -> Awaitable[None]: ...

    def leave(self, client: Client) -> None: ...


class Rooms:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.rooms: dict[str, Room] = {}
        database = host.store.database
        self.leases = Leases(database)
        self.peers = Peers(database) if isinstance(database, SharedDatabase) else None
        self._open = True

    @classmethod
    @asynccontextmanager
    async def serving(cls, host: Host, peer_host: str | None = None, peer_port: int = 0) -> AsyncIterator[Self]:
        """Every move is stored before it is told, so there is nothing to save on the way out."""
        rooms = cls(host)
        host.outage.on_begin, host.outage.on_end = rooms._stalled, rooms._resumed
        host.store.begin_serving()
        rooms.leases.repair()
        address = await rooms.peers.listen(peer_host, peer_port, rooms.here) if rooms.peers else ""
        rooms.leases.take(address)
        heartbeat = Heartbeat(rooms, address)
        try:
            yield rooms
        finally:
            heartbeat.stop()
            await rooms._close()

    async def enter(self, client: Client, request: Enter) -> Place:
        """Has the table's room handle the request, and returns where the client's later requests go."""
        deadline = time.monotonic() + SEARCH_SECONDS
        while self._open and time.monotonic() < deadline:
            with suppress(NotThere):
                place = await self._find(request.table)
                await place.submit(client, request)
                return place
            await asyncio.sleep(_RETRY_SECONDS)
        raise NotThere

    def here(self, id: str) -> Room | None:
        """Its room, unless another server owns it."""
        if id not in self.rooms:
            self._claim(id)
        return self.rooms.get(id)

    async def table(self, id: str) -> Table:
        """As it is stored."""
        return _existing(await on_loop(self.host.store.reading(Table, id)), id)

    async def healthy(self) -> bool:
        return self.host.outage.since is None

    def adopt(self, id: str) -> None:
        try:
            self.here(id)
        except Unavailable:
            raise
        except Exception:
            log.exception("table %s cannot be loaded", id, extra={"table": id})

    async def drop(self, ids: Iterable[str]) -> None:
        """Their members are dismissed, and what they were waiting to store is withdrawn."""
        # A task that is cancelled before its first step would not clean up.
        await asyncio.sleep(0)
        tasks = [self.rooms[id].task for id in ids if id in self.rooms]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _find(self, id: str) -> Place:
        if place := self._known(id):
            return place
        table = await self.table(id)
        if place := self._known(id):
            return place
        owner = self._claim(id, table)
        if id in self.rooms:
            return self.rooms[id]
        if owner and self.peers:
            return await self.peers.room(owner, id)
        raise NotThere

    def _known(self, id: str) -> Place | None:
        return self.rooms.get(id) or (self.peers.visited(id) if self.peers else None)

    def _latest(self, id: str, earlier: Table | None) -> Table:
        return _existing(at_once(self.host.store.reading(Table, id, earlier)), id)

    def _claim(self, id: str, earlier: Table | None = None) -> Owner | None:
        """Opens its room, if this server gets it. Facts after `earlier` are read then, when no other can add any."""
        owner = self.leases.claim(id) if self._open and id.isprintable() else None
        if owner is None:
            self._latest(id, earlier)
        elif owner.id == self.leases.id:
            try:
                table = self._latest(id, earlier)
            except Exception:
                self.leases.release(id, failed=True)
                raise
            self.rooms[id] = Room(self.host, table, partial(self._closed, id), owner.unowned_since)
            if self.host.outage.since is not None:
                self.rooms[id].stalled()
        return owner

    def _closed(self, id: str, failed: bool) -> None:
        del self.rooms[id]
        self.leases.release(id, failed=failed)

    def _stalled(self) -> None:
        for room in self.rooms.values():
            room.stalled()

    def _resumed(self, since: int) -> None:
        for room in self.rooms.values():
            room.resumed(since)

    async def _close(self) -> None:
        self._open = False
        self.host.decks.close()
        await self.drop(set(self.rooms))
        await self.host.committer.close()
        with suppress(PersistenceError):
            self.leases.give_up()
        if self.peers:
            await self.peers.close()
