"""Opening the port."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, cast

from websockets.asyncio.server import Server, serve

from server.net.connection import Connection
from server.net.http import Routes
from server.net.limits import MAX_FRAME, MAX_QUEUED_FRAMES
from server.net.revocations import Revocations
from server.net.session import Session
from server.net.visitors import Access, Visitors
from server.rooms.rooms import Rooms
from server.services.host import Host
from server.system import metrics

CLOSE_SECONDS = 2


@asynccontextmanager
async def open_port(host: Host, rooms: Rooms, access: Access, /, **where: Any) -> AsyncIterator[Server]:
    """`where` is for the event loop's `create_server`: a host and port, or a socket."""
    routes, revocations = Routes(host, access), Revocations(host, rooms)
    server = await serve(
        lambda socket: revocations.serve(Session(host, rooms, cast(Connection, socket))),
        process_request=lambda socket, request: routes.respond(cast(Connection, socket), request),
        create_connection=cast(type[Connection], partial(Connection, Visitors(access))),
        # Patches are small: deflating them nearly halves the moves that a CPU second carries.
        compression=None,
        max_size=MAX_FRAME,
        max_queue=MAX_QUEUED_FRAMES,
        close_timeout=CLOSE_SECONDS,
        server_header=None,
        backlog=1024,
        **where,
    )
    sampler = asyncio.create_task(metrics.sample(tables=lambda: len(rooms.rooms)))
    watcher = asyncio.create_task(revocations.watch())
    try:
        yield server
    finally:
        sampler.cancel()
        watcher.cancel()
        server.close()
        # A socket that waits on a very long move is not waited for.
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2 * CLOSE_SECONDS)
