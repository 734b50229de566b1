import signal
import ssl

import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from domain.events.table import ServerWasDown
from server.cluster.identity import tls_context
from server.protocol.lobby import Welcome
from server.protocol.table import Update
from server.system.rejections import ErrorCode, Rejected
from tests.postgres import PASSWORD


async def last_words(client):
    """All that it is sent until its socket is closed."""
    replies = []
    try:
        while True:
            replies.append(await client.receive())
    except ConnectionClosed:
        return replies


async def test_players_on_two_machines_share_a_game_and_go_on_when_its_owner_is_killed(shared):
    one, two = shared.serve(), shared.serve(home="another machine")
    keys = {(await (await shared.visit(server)).expect(Welcome)).key for server in (one, two)}
    assert len(keys) == 1
    players = ann, bob = await shared.duel(one, two)
    assert (one.metric("tapedeck_records_total") > 0, two.metric("tapedeck_records_total")) == (True, 0)
    with pytest.raises(Rejected) as refusal:
        await (await shared.visit(two)).join(ann.seated.table, "not a token")
    assert refusal.value.code is ErrorCode.BAD_TOKEN
    await shared.play(players, 2)
    seen, before = list(ann.history), shared.moves(ann)

    one.kill()
    await last_words(bob)
    assert bob.socket.close_code == 1013
    for player in players:
        await shared.rejoin(player, two)
    assert ann.history[: len(seen)] == seen
    [down] = shared.moves(ann)[len(before)].events
    assert isinstance(down, ServerWasDown)
    await shared.finish(players)
    assert shared.tapedeck.json("audit", ann.status.game, "--db", shared.db)[0]["ok"]
    assert PASSWORD not in one.log() + two.log()
    assert "Traceback" not in one.log() + two.log()


async def test_a_frozen_owner_that_wakes_neither_forks_its_game_nor_tells_of_a_move(shared):
    one, two = shared.serve(), shared.serve()
    players = await shared.duel(one, one)
    asked = await shared.play(players, 1)
    one.process.send_signal(signal.SIGSTOP)
    await asked.answer(asked.prompt.number, asked.prompt.default)

    watcher = await shared.visit(two)
    try:
        await watcher.join(asked.seated.table)
    except Rejected:
        await watcher.join(asked.seated.table)
    taken_over = shared.moves(asked)
    one.process.send_signal(signal.SIGCONT)
    for player in players:
        assert not [reply for reply in await last_words(player) if isinstance(reply, Update)]
    assert shared.moves(asked) == taken_over

    for player in players:
        await shared.rejoin(player, one)
    await shared.finish(players)
    assert "lease has ended" in one.log()


async def test_a_game_with_a_clock_is_adopted_although_nobody_asks_for_it(shared):
    one, two = shared.serve(), shared.serve()
    ann, _ = await shared.duel(one, one, listed=True)
    one.process.terminate()
    assert one.process.wait() == 0
    two.wait_for(lambda: two.metric("tapedeck_tables") == 1)
    two.wait_for(lambda: any(isinstance(move.events[0], ServerWasDown) for move in shared.moves(ann)))


async def test_only_a_holder_of_the_stores_key_is_a_peer(shared):
    shared.serve()
    with shared.store() as store:
        [(address,)], key = store.database.query("SELECT address FROM servers"), store.database.peer_key()
    assert address.startswith("127.0.0.1:")
    async with connect(f"wss://{address}", ssl=tls_context(key, server_side=False), proxy=None):
        pass
    for context in tls_context(bytes(32), server_side=False), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT):
        context.check_hostname = False
        with pytest.raises(ssl.SSLCertVerificationError):
            await connect(f"wss://{address}", ssl=context, proxy=None)
        context.verify_mode = ssl.CERT_NONE
        with pytest.raises((OSError, InvalidHandshake)):
            await connect(f"wss://{address}", ssl=context, proxy=None)


def test_workers_share_a_port_are_replaced_and_end_with_their_supervisor(shared):
    def workers():
        return [child for child in supervisor.children() if "spawn_main" in " ".join(child.cmdline())]

    server = shared.serve("--workers", 2)
    supervisor = psutil.Process(server.process.pid)
    first, second = workers()
    first.kill()
    with shared.store() as store:
        server.wait_for(lambda: server.log().count('"listening"') == 3)
        [summary] = shared.tapedeck.json("loadtest", server.url, "--games", 2)
        assert (summary["finished"], summary["lost_moves"]) == (2, 0)
        assert second in workers()
        server.wait_for(lambda: len(store.database.query("SELECT * FROM servers")) == 2)
        server.kill()
        server.wait_for(lambda: store.database.query("SELECT * FROM servers") == [])
