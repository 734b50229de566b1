"""Real server processes on real databases."""

import asyncio
from contextlib import ExitStack
from random import Random

import pytest

from bench.processes import Tapedeck
from domain.cards.starter import starter_decks
from server.audit.auditor import audit
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.model.table_facts import Clock, Settings
from server.protocol.table import SeatPlan, Snapshot, TableStatus, Update
from server.store.archives import stored_tape
from server.store.store import Store
from server.trust.tape import read_moves


class Cluster:
    """Servers on one database, and the clients that visit them."""

    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack
        self.tapedeck = Tapedeck(folder / "home")
        self.db = str(folder / "games.db")

    def serve(self, *options, home="home"):
        return self._stack.enter_context(Tapedeck(self.folder / home).serving("--db", self.db, *options))

    def store(self):
        return Store(self.db)

    async def visit(self, server):
        client = Client()
        await client.connect(server.url)
        self._stack.callback(lambda: client.socket.transport.abort())
        return client

    async def duel(self, *servers, seconds=600, **settings):
        """A game with clocks, and a player on each server. The first server owns it."""
        players = [await self.visit(server) for server in servers]
        settings = Settings(clock=Clock(seconds), **settings)
        table = await players[0].create_table(SeatPlan(), SeatPlan(), settings=settings)
        for player, deck in zip(players, starter_decks(), strict=False):
            await player.take_seat(table, "Player", deck, BOT_STOPS)
        await asyncio.gather(*(player.expect(Snapshot) for player in players))
        for player in players:
            while player.clocks is None:
                await player.receive()
        return players

    async def rejoin(self, client, server):
        client.socket.transport.abort()
        await client.connect(server.url)
        await client.join(client.seated.table, client.seated.token)

    async def play(self, players, last_turn):
        """Returns the player who is asked next."""
        await asyncio.gather(*(player.play(RandomPolicy(Random(0)), last_turn) for player in players))
        return next(player for player in players if player.prompt)

    async def stalled(self, players, stalled=True):
        """Waits until each has been told so. Nobody may hear of a move before play goes on."""
        for player in players:
            while not (isinstance(reply := await player.receive(), TableStatus) and reply.stalled is stalled):
                assert stalled or not isinstance(reply, Update)

    def moves(self, player):
        with self.store() as store:
            return read_moves(store.game(player.status.game).lines)

    async def finish(self, players):
        """The game goes on, ends and passes its audit."""
        await self.play(players, players[0].view.status.turn + 1)
        await players[0].concede()
        for player in players:
            while player.view.status.winners is None:
                await player.receive()
        with self.store() as store:
            assert audit(stored_tape(store, players[0].status.game), "game").ok


@pytest.fixture
async def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(tmp_path, stack)


@pytest.fixture
def shared(cluster, postgres_url):
    cluster.db = postgres_url
    return cluster
