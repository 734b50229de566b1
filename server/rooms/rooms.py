"""Finding a room, here or in another server.

A room is opened when somebody asks for it, so start-up does not grow with the store.
"""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from eventsourcing.persistence import PersistenceError

from server.cluster.leases import LEASE_SECONDS, Leases, Owner
from server.cluster.peers import Peers
from server.cluster.visits import NotThere
from server.protocol.endpoints import AnyRoom, Client
from server.protocol.frames import Enter
from server.rooms.hosted import RoomKind
from server.rooms.room import Room
from server.store.commits import Committer
from server.store.database import SharedDatabase
from server.store.store import Store
from server.work.loop import on_loop

SEARCH_SECONDS = 3 * LEASE_SECONDS
"""How long an entry waits for an owner that cannot be reached to lose its lease."""
_RETRY_SECONDS = 0.2


class Rooms:
    def __init__(self, store: Store, committer: Committer, kinds: Iterable[RoomKind]) -> None:
        self.store, self.outage = store, committer.outage
        self.rooms: dict[str, Room] = {}
        self.leases = Leases(store.database)
        self.peers = Peers(store.database) if isinstance(store.database, SharedDatabase) else None
        self._committer = committer
        self._kinds = sorted(kinds, key=lambda kind: -len(kind.prefix))
        self._open = True

    def add(self, kind: RoomKind) -> None:
        """For a kind whose rooms enter others, and so needs this object."""
        self._kinds = sorted([*self._kinds, kind], key=lambda kind: -len(kind.prefix))

    async def enter(self, client: Client, request: Enter) -> AnyRoom:
        """Has its room handle the request, and returns where the client's later requests go."""
        deadline = time.monotonic() + SEARCH_SECONDS
        while self._open and time.monotonic() < deadline:
            with suppress(NotThere):
                room = await self._find(request.room, client)
                await room.submit(client, request)
                return room
            await asyncio.sleep(_RETRY_SECONDS)
        raise NotThere

    def here(self, id: str) -> Room | None:
        """That room, unless another server owns it."""
        if id not in self.rooms:
            self._kind(id).check(id)
            self.claim(id)
        return self.rooms.get(id)

    def claim(self, id: str, opener: Client | None = None) -> Owner | None:
        """Opens that room, if this server gets it. The room loads its aggregate, to which no other can now add."""
        kind = self._kind(id)
        owner = self.leases.claim(id) if self._open else None
        if owner and owner.id == self.leases.id and id not in self.rooms:
            self.rooms[id] = Room(kind, id, partial(self._closed, id), owner.unowned_since, opener)
            if self.outage.since is not None:
                self.rooms[id].outage_began()
        return owner

    def outage_began(self) -> None:
        for room in self.rooms.values():
            room.outage_began()

    def outage_ended(self, since: int) -> None:
        for room in self.rooms.values():
            room.outage_ended(since)

    async def drop(self, ids: Iterable[str]) -> None:
        """Their members are dismissed, and what they were waiting to store is withdrawn."""
        # A task that is cancelled before its first step would not clean up.
        await asyncio.sleep(0)
        tasks = [self.rooms[id].task for id in ids if id in self.rooms]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def close(self) -> None:
        """Everything is stored before it is told, so there is nothing to save on the way out."""
        self._open = False
        await self.drop(set(self.rooms))
        await self._committer.close()
        with suppress(PersistenceError):
            await on_loop(self.store.updating_views())
            self.leases.give_up()
        if self.peers:
            await self.peers.close()

    async def _find(self, id: str, client: Client) -> AnyRoom:
        if room := self.rooms.get(id) or (self.peers.visited(id) if self.peers else None):
            return room
        self._kind(id).check(id)
        owner = self.claim(id, client)
        if id in self.rooms:
            return self.rooms[id]
        if owner and self.peers:
            return await self.peers.room(owner, id)
        raise NotThere

    def _kind(self, id: str) -> RoomKind:
        return next(kind for kind in self._kinds if id.startswith(kind.prefix))

    def _closed(self, id: str, failed: bool) -> None:
        del self.rooms[id]
        self.leases.release(id, failed=failed, since=self.outage.since)
