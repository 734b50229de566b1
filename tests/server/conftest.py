import asyncio
import time
from contextlib import AsyncExitStack
from random import Random
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect

from bench.processes import Tapedeck
from domain.cards.starter import starter_decks
from server.bots.bot import BOT_STOPS
from server.bots.policy import Policy
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.model.table_facts import Settings
from server.net.app import listening
from server.protocol.fairness import Vote
from server.protocol.frames import Error
from server.protocol.table import SeatPlan, Snapshot
from server.rooms.room import Room
from server.services.host import Host
from server.store.store import Store
from server.trust.signing import host_signer


class Site:
    """A server in this process, on a real port and a real database, with the clients that have visited it."""

    def __init__(self, home):
        self.home = home
        self.decks = list(starter_decks())
        self.policy = Policy.RANDOM
        self.trusted = ()
        self.db = None
        self._running = AsyncExitStack()

    async def start(self):
        self.store = self._running.enter_context(Store(self.db, create=True))
        self.host = Host(
            self.store, self.store.signer() if self.db else host_signer(self.home), self.policy, bot_pause=0
        )
        self.server = await self._running.enter_async_context(
            listening(self.host, "127.0.0.1", 0, ["https://friend.test"], self.trusted)
        )
        self.address = f"127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        self.url = f"ws://{self.address}/ws"

    async def stop(self):
        await self._running.aclose()

    async def restart(self, *clients):
        await self.stop()
        await self.start()
        for client in clients:
            await self.rejoin(client)

    async def rejoin(self, client):
        await client.socket.close()
        await client.connect(self.url)
        await client.join(client.seated.table, client.seated.token)

    async def visitor(self, address=None):
        """With an address, it comes as if through a proxy, and the server must have been started with `trusted`."""
        client = Client()
        if address:
            client.socket = await connect(self.url, proxy=None, additional_headers={"X-Forwarded-For": address})
        else:
            await client.connect(self.url)
        self._running.callback(client.socket.transport.abort)
        return client

    async def spectator(self, player):
        client = await self.visitor()
        await client.join(player.seated.table)
        return client

    async def begun(self, people=2, bots=0, **settings):
        """The people's clients, each holding the first snapshot."""
        clients = [await self.visitor() for _ in range(people)]
        table = await clients[0].create_table(
            *[SeatPlan()] * people, *[SeatPlan(bot=True, deck=self.decks[-1])] * bots, settings=Settings(**settings)
        )
        for number, client in enumerate(clients):
            await client.take_seat(table, f"Player {number}", self.decks[number], BOT_STOPS)
        await asyncio.gather(*(client.expect(Snapshot) for client in clients))
        return clients

    async def duel(self, **settings):
        """The player who is being asked, then the other."""
        return sorted(await self.begun(**settings), key=lambda client: client.prompt is None)

    async def play(self, clients, last_turn=None):
        await asyncio.gather(*(client.play(RandomPolicy(Random(0)), last_turn) for client in clients))

    def stop_time(self, monkeypatch):
        """From now on the server's time moves only by `wait`."""
        self.time, self._rooms, opened = time.time_ns(), [], Room.__init__
        monkeypatch.setattr("server.system.time.time", SimpleNamespace(time_ns=lambda: self.time))
        monkeypatch.setattr(
            Room, "__init__", lambda room, *a, **k: (self._rooms.append(room), opened(room, *a, **k))[1]
        )

    def wait(self, seconds):
        self.time += int(seconds * 1e9)
        for room in self._rooms:
            room.nudge()

    async def settled(self, *clients):
        """Reads all that the server has for these clients so far, into their `heard`. A refusal marks the end."""
        for client in (*clients[:1], *clients):
            replies = []
            await client.send(Vote(10**9, yes=True))
            while not isinstance(reply := await client.receive(), Error) or reply.code == "engine_fault":
                replies.append(reply)
            client.heard = getattr(client, "heard", []) + replies

    def records(self):
        """A packed move still counts."""
        lasts = self.store.database.query("SELECT max(originator_version) FROM stored_events GROUP BY originator_id")
        return sum(last + 1 for (last,) in lasts)


@pytest.fixture
def tapedeck(tmp_path):
    return Tapedeck(tmp_path / "home")


@pytest.fixture
async def site(tmp_path, monkeypatch):
    monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path))
    # A seeded secret and nonces make each test play the same game every time.
    seeded = Random(7)
    monkeypatch.setattr("server.trust.secret.os", SimpleNamespace(urandom=seeded.randbytes))
    monkeypatch.setattr("server.client.setup_witness.secrets", SimpleNamespace(token_hex=lambda size: "ab" * size))
    monkeypatch.setattr("server.services.tables.bot_seats.Random", lambda: Random(0))
    site = Site(tmp_path)
    await site.start()
    yield site
    await site.stop()
