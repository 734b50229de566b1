"""Putting the server together."""

import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from websockets.asyncio.server import Server

from server.net.port import open_port
from server.net.visitors import Access, is_loopback
from server.rooms.host import Host
from server.rooms.rooms import Rooms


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
    async with Rooms.serving(host, *peer_address) as rooms, open_port(rooms, access, **where) as server:
        yield server
