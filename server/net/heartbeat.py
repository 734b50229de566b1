"""Lets either end of a browser's socket see within seconds that the other has gone. A page cannot see pings."""

import asyncio
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from server.net.connection import Connection
from server.protocol.frames import encode
from server.protocol.pings import HEARTBEAT_SECONDS, Heartbeat

_MOST_MISSED = 4
_SLOWEST_BYTES_A_BEAT = 10_000
"""A ping waits behind all that was sent before it."""
_FRAME = encode(Heartbeat())


async def beat(socket: Connection) -> None:
    """Until the socket closes. It does not wait for the socket's requests, of which one may take long."""
    with suppress(ConnectionClosed):
        confirmed = 0
        while True:
            ahead, confirmed = socket.bytes_sent - confirmed, socket.bytes_sent
            pong, allowed = asyncio.ensure_future(await socket.ping()), _MOST_MISSED + ahead // _SLOWEST_BYTES_A_BEAT
            while True:
                socket.send_now(_FRAME)
                await asyncio.sleep(HEARTBEAT_SECONDS)
                if pong.done():
                    break
                # A pong cannot be heard while the server itself is not reading.
                allowed -= socket.transport.is_reading()
                if not allowed:
                    socket.transport.abort()
                    return
