"""The rooms in memory. A table is loaded when somebody asks for it, so start-up does not grow with the store."""

import asyncio

from server.protocol.errors import ErrorCode, Rejected
from server.protocol.frames import Enter
from server.rooms.host import Host
from server.rooms.members import Client
from server.rooms.room import Room
from server.store.table import Table


class Rooms:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.rooms: dict[str, Room] = {}
        host.outage.on_begin, host.outage.on_end = self._stalled, self._resumed

    def _stalled(self) -> None:
        for room in self.rooms.values():
            room.stalled()

    def _resumed(self, since: int) -> None:
        for room in self.rooms.values():
            room.resumed(since)

    def room(self, id: str) -> Room:
        if id not in self.rooms:
            self.rooms[id] = Room(self.host, self.table(id), on_close=lambda *failed: self.rooms.pop(id))
        return self.rooms[id]

    async def enter(self, client: Client, request: Enter) -> Room:
        room = self.room(request.table)
        await room.submit(client, request)
        return room

    async def tend(self, id: str) -> None:
        self.room(id)

    async def healthy(self) -> bool:
        return self.host.outage.since is None

    def table(self, id: str) -> Table:
        """As it is stored."""
        if (table := self.host.store.table(id)) is None:
            raise Rejected(ErrorCode.NO_SUCH_TABLE, f"there is no table {id!r} on this server")
        return table

    async def close(self) -> None:
        self.host.decks.close()
        tasks = [room.task for room in self.rooms.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.host.committer.close()
