"""The rooms in memory. A table is loaded when somebody asks for it, so start-up does not grow with the store."""

import asyncio
import secrets
from collections.abc import Sequence

from server.protocol.errors import ErrorCode, Rejected
from server.protocol.replies import TableCreated
from server.protocol.requests import SeatPlan
from server.rooms.host import Host
from server.rooms.room import Room
from server.rooms.seating import open_table
from server.store.table import Table


class Lobby:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.rooms: dict[str, Room] = {}

    async def create(self, plans: Sequence[SeatPlan]) -> TableCreated:
        table = Table(secrets.token_hex(8))
        await self.host.committer.commit(*[table.record(fact) for fact in open_table(plans)])
        return TableCreated(table.id, table.invitation)

    def room(self, id: str) -> Room:
        if id not in self.rooms:
            if (table := self.host.store.table(id)) is None:
                raise Rejected(ErrorCode.NO_SUCH_TABLE, f"there is no table {id!r} on this server")
            self.rooms[id] = Room(self.host, table, on_close=lambda: self.rooms.pop(id))
        return self.rooms[id]

    async def close(self) -> None:
        tasks = [room.task for room in self.rooms.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
