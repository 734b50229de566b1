"""Putting the server together."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.server import Server, serve

from server.net.http import Routes
from server.net.limits import MAX_FRAME, MAX_QUEUED_FRAMES
from server.net.session import Session
from server.rooms.host import Host
from server.rooms.rooms import Rooms

CLOSE_SECONDS = 2


@asynccontextmanager
async def listening(host: Host, address: str, port: int, origins: Collection[str] = ()) -> AsyncIterator[Server]:
    """Every move is stored before it is told, so there is nothing to save on the way out."""
    rooms = Rooms(host)
    server = await serve(
        lambda socket: Session(rooms, socket).run(),
        address,
        port,
        process_request=Routes(host.store, origins),
        # Patches are small: deflating them nearly halves the moves that a CPU second carries.
        compression=None,
        max_size=MAX_FRAME,
        max_queue=MAX_QUEUED_FRAMES,
        close_timeout=CLOSE_SECONDS,
        server_header=None,
        backlog=1024,
    )
    try:
        yield server
    finally:
        server.close()
        # Sockets first, so that nobody is sent an error; but a socket that waits on a very long move is not waited for.
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2 * CLOSE_SECONDS)
        await rooms.close()
