"""The rooms in memory. A table is loaded when somebody asks for it, so start-up does not grow with the store."""

import asyncio
import secrets

from server.contenders import Contender
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.replies import TableCreated
from server.protocol.requests import CreateTable, TakeSeat
from server.rooms.host import Host
from server.rooms.room import Room
from server.rooms.seating import check_invitation, open_table
from server.store.table import Table


class Lobby:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.rooms: dict[str, Room] = {}

    async def create(self, request: CreateTable) -> TableCreated:
        if any(plan.deck is not None and not plan.bot for plan in request.seats):
            raise Rejected(ErrorCode.MALFORMED, "only a bot's seat names a deck: a person chooses one with take_seat")
        decks, format = self.host.decks, request.format
        bots = [await decks.contender(plan.deck, format) if plan.bot else None for plan in request.seats]
        table = Table(secrets.token_hex(8))
        await self.host.committer.commit(*map(table.record, open_table(format, bots)))
        return TableCreated(table.id, table.invitation)

    async def deck_for(self, request: TakeSeat) -> Contender:
        """Checked outside the table's room, which goes on meanwhile."""
        table = self._table(request.table)
        check_invitation(table, request.invitation)
        return await self.host.decks.contender(request.deck, table.format)

    def room(self, id: str) -> Room:
        if id not in self.rooms:
            self.rooms[id] = Room(self.host, self._table(id), on_close=lambda: self.rooms.pop(id))
        return self.rooms[id]

    def _table(self, id: str) -> Table:
        if (table := self.host.store.table(id)) is None:
            raise Rejected(ErrorCode.NO_SUCH_TABLE, f"there is no table {id!r} on this server")
        return table

    async def close(self) -> None:
        self.host.decks.close()
        tasks = [room.task for room in self.rooms.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
