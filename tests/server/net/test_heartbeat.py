"""A browser's socket hears from the server all the time, and is dropped when it stops answering."""

import asyncio

import pytest

from server.net import heartbeat
from server.protocol.lobby import Identify, ListDecks
from server.protocol.pings import Heartbeat
from server.services.host import in_lobby


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(heartbeat, "HEARTBEAT_SECONDS", 0.01)


async def test_heartbeats_go_on_while_a_request_takes_long(site, monkeypatch):
    client, finished = await site.visitor(), asyncio.Event()
    await client.send(Identify(heartbeat=True))
    await client.expect(Heartbeat)
    monkeypatch.setitem(in_lobby.by_request, ListDecks, lambda *_: finished.wait())
    await client.send(ListDecks())
    for _ in range(12):
        assert isinstance(await asyncio.wait_for(client.expect(Heartbeat), 20), Heartbeat)
    finished.set()


async def test_a_player_whose_connection_has_died_is_shown_as_away(site):
    ann, bob = await site.begun()
    await ann.send(Identify(heartbeat=True))
    await ann.expect(Heartbeat)
    ann.socket.transport.pause_reading()
    # The pings of any other socket are at least 35 seconds from giving up.
    async with asyncio.timeout(20):
        while bob.status.seats[ann.seated.seat].connected:
            await bob.receive()
    assert bob.status.seats[bob.seated.seat].connected
