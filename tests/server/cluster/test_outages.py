import asyncio
from contextlib import contextmanager

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from domain.events.inputs import Answer
from domain.events.table import ServerWasDown
from projections.clocks import Clocks
from server.protocol.table import SeatPlan, Update
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from tests.postgres import PASSWORD


async def pause_and_go_on(cluster, server, players, fault):
    asked = await cluster.play(players, 1)
    prompt, before = asked.prompt, cluster.moves(asked)
    with fault():
        await cluster.stalled(players)
        paused = now()
        assert server.health() == 503
        await asked.answer(prompt.number, prompt.default)
        with pytest.raises(Rejected) as refusal:
            await (await cluster.visit(server)).create_table(SeatPlan(), SeatPlan())
        assert refusal.value.code is ErrorCode.UNAVAILABLE
        ending = now()
    await cluster.stalled(players, False)
    while not (await asked.expect(Update)).accepted:
        pass
    assert server.health() == 200
    await cluster.finish(players)

    since = cluster.moves(asked)[len(before) :]
    answers = [move for move in since if move.input == Answer(asked.seated.seat, prompt.number, prompt.default)]
    assert len(answers) == 1
    played = [*before, *since[: since.index(answers[0]) + 1]]
    charged = sum(Clocks.after(played).used) - sum(Clocks.after(before).used)
    assert charged <= (answers[0].at - before[-1].at) - (ending - paused)
    assert "Traceback" not in server.log()


async def test_play_pauses_while_the_disk_is_full(cluster):
    @contextmanager
    def full():
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        # The limit is on offsets, so it stops all writes to the database but leaves room for the server's log.
        process.rlimit(psutil.RLIMIT_FSIZE, (4000, limits[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, limits)

    server = cluster.serve()
    await pause_and_go_on(cluster, server, await cluster.duel(server, server), full)


@pytest.mark.parametrize("fault", ["stopped", "frozen"])
async def test_play_pauses_while_the_database_is_away(shared, postgres, fault):
    one, two = shared.serve(), shared.serve()
    players = await shared.duel(one, two)
    await pause_and_go_on(shared, one, players, getattr(postgres, fault))
    assert PASSWORD not in one.log() + two.log()
    assert "lease has ended" not in one.log() + two.log()


async def test_a_machine_that_loses_the_database_sends_its_players_to_the_others_and_charges_them_nothing(
    shared, postgres
):
    other = shared.serve("--peer-address", "127.0.0.2")
    server = shared.serve()
    players = await shared.duel(server, server)
    asked = await shared.play(players, 1)
    before = shared.moves(asked)
    # A server cannot tell this from a cut that leaves out only itself.
    with postgres.frozen():
        await shared.stalled(players)
        paused = now()
        for player in players:
            with pytest.raises(ConnectionClosed):
                await asyncio.wait_for(player.expect(Update), 60)
    for each in server, other:
        each.wait_for(lambda each=each: each.health() == 200)
    for player in players:
        await shared.rejoin(player, other)
    await shared.finish(players)

    events = (event for move in shared.moves(asked)[len(before) :] for event in move.events)
    assert next(event for event in events if isinstance(event, ServerWasDown)).since < paused


async def test_the_time_for_which_the_only_server_is_dead_is_not_charged(cluster):
    server = cluster.serve()
    players = ann, _ = await cluster.duel(server, server)
    thinking = cluster.moves(ann)[-1].at
    with cluster.store() as store:
        server.wait_for(lambda: store.database.query("SELECT alive FROM servers")[0][0] > thinking)
        server.kill()
        [(alive,)] = store.database.query("SELECT alive FROM servers")
    server.start()
    server.wait_for(lambda: isinstance(cluster.moves(ann)[-1].events[0], ServerWasDown))
    assert cluster.moves(ann)[-1].events[0].since == alive
    for player in players:
        await cluster.rejoin(player, server)
    await cluster.finish(players)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_deleted_caches_are_rebuilt_from_the_log(cluster, request, database):
    if database == "postgres":
        cluster.db = request.getfixturevalue("postgres_url")
    drops = [(f"DROP TABLE {cache}", ()) for cache in ("listings", "owners", "servers")]
    server = cluster.serve()
    players = ann, _ = await cluster.duel(server, server, listed=True)
    with cluster.store() as store:
        listed = store.directory.live_tables()
        assert len(listed.entries) == 1
        server.kill()
        store.database.change(*drops)
        server.start()
        assert store.directory.live_tables() == listed
        server.wait_for(lambda: isinstance(cluster.moves(ann)[-1].events[0], ServerWasDown))
        store.database.change(*drops)
        server.wait_for(lambda: "play goes on" in server.log())
        assert store.directory.live_tables() == listed
    for player in players:
        await cluster.rejoin(player, server)
    await cluster.finish(players)
