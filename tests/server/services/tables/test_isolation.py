"""What goes wrong in one game stays there. The servers are real processes."""

import asyncio
import json
from contextlib import AsyncExitStack
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from bench.processes import Tapedeck
from domain.cards.starter import starter_decks
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.protocol.frames import Error
from server.protocol.lobby import DeckText
from server.protocol.table import Join, SeatPlan, Snapshot
from server.system.rejections import ErrorCode

STARTER = next(iter(starter_decks()))
SPRINGS = DeckText("40 Odd Spring")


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


def play(players, last_turn=None):
    return asyncio.gather(*(player.play(RandomPolicy(Random(0)), last_turn) for player in players))


async def test_an_engine_exception_is_logged_and_costs_one_game_one_move(tmp_path, duel):
    tapedeck = Tapedeck(tmp_path, "tests.server.services.tables.faulty_server")
    with tapedeck.serving() as server:
        jinxed, others = await duel(server, STARTER, "Jinx"), await duel(server, STARTER)
        asked = next(player for player in jinxed if player.prompt)
        await asked.answer(asked.prompt.number, asked.prompt.default)
        assert [(await player.expect(Error)).code for player in jinxed] == [ErrorCode.ENGINE_FAULT] * 2
        await play(others)
        await asked.concede()
        for player in jinxed:
            while player.view.status.winners is None:
                await player.receive()
        assert server.metric("tapedeck_engine_faults_total") == 1
        log = server.log()
    (fault,) = [line for line in map(json.loads, log.splitlines()) if line["level"] == "ERROR"]
    assert fault["game"] == asked.status.game
    assert "ZeroDivisionError" in str(fault)
    assert not any(player.seated.token in log for player in (*jinxed, *others))
    tapedeck.run("audit", asked.status.game, others[0].status.game)


async def test_other_games_go_on_during_an_endless_loop_which_ends_in_a_draw(tapedeck, import_land, duel):
    import_land("When Odd Spring enters, you gain 1 life.\nWhenever you gain life, you gain 1 life.")
    with tapedeck.serving() as server:
        looping, others = await duel(server, SPRINGS), await duel(server, STARTER)
        await play(looping, 0)
        asked = next(player for player in looping if player.prompt)
        await asked.answer(asked.prompt.number, RandomPolicy(Random(0)).decide(asked.prompt))
        asked.prompt = None
        loop = play(looping)
        assert sum(await play(others, 2)) > 0
        assert max(player.life for player in asked.view.players.values()) == 20, "the long move was over first"
        await loop
    assert asked.view.status.winners == ()


async def test_a_client_that_never_reads_is_dropped_and_can_come_back(tapedeck, duel):
    with tapedeck.serving() as server:
        players, deaf = await duel(server, STARTER), Client()
        table = players[0].seated.table
        await play(players, 10)
        await deaf.connect(server.url)
        deaf.socket.transport.pause_reading()
        with pytest.raises(ConnectionClosed):  # noqa: PT012
            while True:
                await deaf.send(Join(table))
                await asyncio.sleep(0.01)
        assert server.metric("tapedeck_dropped_connections_total", limit="unread") == 1
        await play(players)
        await deaf.connect(server.url)
        await deaf.join(table)
    assert deaf.view.status.winners == players[0].view.status.winners


async def test_a_game_keeps_its_cards_when_an_import_changes_them(tapedeck, import_land, duel):
    def gained(players):
        return sum(player.life - 20 for player in players[0].view.players.values())

    import_land("When Odd Spring enters, you gain 1 life.")
    with tapedeck.serving() as server:
        old = await duel(server, SPRINGS)
        await play(old, 2)
        import_land("When Odd Spring enters, you gain 100 life.")
        server.kill()
        server.start()
        for player in old:
            await player.connect(server.url)
            await player.join(player.seated.table, player.seated.token)
        new = await duel(server, SPRINGS)
        await play(old, 4)
        await play(new, 4)
        assert (gained(old), gained(new)) == (4, 400)
        await old[0].concede()
        await play(old)
    tapedeck.run("audit", old[0].status.game)
