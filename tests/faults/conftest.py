"""Faults in real server processes."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from bench.processes import Tapedeck
from server.bots.bot import BOT_STOPS
from server.client import Client
from server.protocol.table import SeatPlan, Snapshot


@pytest.fixture
def tapedeck(tmp_path):
    return Tapedeck(tmp_path / "home")


@pytest.fixture
def import_land(tapedeck, tmp_path):
    """Imports a land called Odd Spring with this text. A deck of them alone needs no luck."""

    def import_land(text):
        card = {"object": "card", "oracle_id": "1", "name": "Odd Spring", "type_line": "Land", "oracle_text": text}
        (tmp_path / "cards.json").write_text(json.dumps([card | {"legalities": {"modern": "legal"}}]))
        tapedeck.run("cards", "import", tmp_path / "cards.json")

    return import_land


@pytest.fixture
async def duel():
    async with AsyncExitStack() as stack:

        async def duel(server, deck, name="Player"):
            players = Client(), Client()
            for player in players:
                await player.connect(server.url)
                stack.callback(lambda player=player: player.socket.transport.abort())
            table = await players[0].create_table(SeatPlan(), SeatPlan())
            for player in players:
                await player.take_seat(table, name, deck, BOT_STOPS)
            await asyncio.gather(*(player.expect(Snapshot) for player in players))
            return players

        yield duel
