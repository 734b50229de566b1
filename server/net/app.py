"""Putting the server together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from websockets.asyncio.server import Server

from server.net.port import open_port
from server.net.visitors import Access
from server.rooms.host import Host
from server.rooms.rooms import Rooms


@asynccontextmanager
async def listening(
    host: Host, address: str, port: int, origins: Sequence[str] = (), trusted: Sequence[str] = ()
) -> AsyncIterator[Server]:
    """Every move is stored before it is told, so there is nothing to save on the way out."""
    host.store.database.begin_serving()
    host.store.directory.repair()
    rooms = Rooms(host)
    if host.public_url:
        origins = [*origins, host.public_url]
    try:
        async with open_port(rooms, Access.parse(origins, trusted), host=address, port=port) as server:
            yield server
    finally:
        await rooms.close()
