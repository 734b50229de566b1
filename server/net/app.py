"""Putting the server together."""

import asyncio
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing

from websockets.asyncio.server import Server

from server.net.port import open_port
from server.net.visitors import Access, is_loopback
from server.rooms.rooms import Rooms
from server.rooms.serving import serving
from server.services.drafts.hosting import DraftRooms
from server.services.finding.hosting import LobbyRooms
from server.services.host import Host
from server.services.tables.hosting import TableRooms
from server.services.tournaments.hosting import TournamentRooms
from server.store.packing import keep_packing
from server.system.modules import import_all

import_all("server.services")  # Their handlers register themselves.


@asynccontextmanager
async def listening(
    host: Host,
    address: str | socket.socket,
    port: int,
    origins: Sequence[str] = (),
    trusted: Sequence[str] = (),
    peer_address: tuple[str | None, int] = (None, 0),
) -> AsyncIterator[Server]:
    """A worker is given the socket that it shares with the others."""
    bound = address if isinstance(address, str) else address.getsockname()[0]
    reachable = host.public_url is not None or not is_loopback(bound)
    access = Access.parse([*origins, *filter(None, [host.public_url])], trusted, reachable=reachable)
    where = {"host": address, "port": port} if isinstance(address, str) else {"sock": address}
    rooms = Rooms(host.store, host.committer, [TableRooms(host), DraftRooms(host), LobbyRooms(host)])
    rooms.add(TournamentRooms(host, rooms))
    with closing(host):  # After the rooms, whose bots would start its processes again.
        async with serving(rooms, *peer_address):
            host.decks.prepare()
            async with open_port(host, rooms, access, **where) as server:
                packing = asyncio.create_task(keep_packing(host.store))
                checkpointing = asyncio.create_task(host.store.database.keep_checkpointing())
                try:
                    yield server
                finally:
                    packing.cancel()
                    checkpointing.cancel()
