import asyncio

import pytest
from websockets.asyncio.server import serve

from server.cluster.identity import tls_context
from server.cluster.visits import Peer
from server.protocol.table import Join
from server.system.rejections import Rejected
from tests.server.rooms.test_room import Voter

KEY = bytes(32)


async def test_a_link_that_falls_silent_ends_and_its_clients_are_sent_to_join_again():
    async def silent(socket):
        socket.transport.pause_reading()
        await ended.wait()
        socket.transport.abort()

    ended, client = asyncio.Event(), Voter()
    client.address = None
    async with serve(silent, "127.0.0.1", 0, ssl=tls_context(KEY, server_side=True), ping_interval=None) as server:
        peer = Peer(f"127.0.0.1:{server.sockets[0].getsockname()[1]}", tls_context(KEY, server_side=False))
        try:
            # The library's own pings would take 40 seconds.
            with pytest.raises(Rejected, match="join again"):
                await asyncio.wait_for((await peer.room("table")).submit(client, Join("table")), 35)
        finally:
            ended.set()
    assert client.dismissed
