"""The rooms in memory. A table is loaded when somebody asks for it, so start-up does not grow with the store."""

import asyncio

from server.protocol.errors import ErrorCode, Rejected
from server.rooms.host import Host
from server.rooms.room import Room
from server.store.table import Table


class Rooms:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.rooms: dict[str, Room] = {}

    def room(self, id: str) -> Room:
        if id not in self.rooms:
            self.rooms[id] = Room(self.host, self.table(id), on_close=lambda: self.rooms.pop(id))
        return self.rooms[id]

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
