"""A real server process under the load test's bots, with a socket for each seat."""

import asyncio
import signal
import statistics
import time
from dataclasses import replace
from itertools import islice, pairwise

import httpx

from bench.parts import Bench, Figures, Skipped, ask, clients, part, timed
from bench.processes import Serving
from domain.events.values import EVERY_STOP, Stops
from server.bots.bot import BOT_STOPS
from server.client import Client
from server.protocol.lobby import Identify
from server.protocol.pings import Heartbeat
from server.tools.loadtest.duel import Duel
from server.tools.loadtest.load import Load
from server.tools.loadtest.run import duels, run

PAIRINGS = 15
"""Of the starter decks. One game of each compiles every card."""


async def at_turn(load: Load, games: int, turn: int) -> list[Duel]:
    """Those that have ended sooner are among them."""

    async def play(duel: Duel) -> Duel:
        await duel.begin()
        await duel.play(until=lambda seat: seat.client.view.status.turn >= turn)
        return duel

    return await asyncio.gather(*map(play, islice(await duels(load), games)))


async def throughput(server: Serving, label: str, games: int, stops: Stops = BOT_STOPS) -> Figures:
    load, cpu, began = Load(server.url, stops=stops), server.cpu_seconds(), time.perf_counter()
    await run(load, games, games)
    summary, seconds = load.summary(), time.perf_counter() - began
    assert (summary.finished, summary.lost_moves) == (games, 0), summary.problems
    while server.metric("tapedeck_packed_games_total") < games:
        await asyncio.sleep(0.25)
    cpu = server.cpu_seconds() - cpu
    return {
        f"{label}: moves a game": summary.moves / games,
        f"{label}: moves per server CPU second": summary.moves / cpu,
        f"{label}: moves a second": summary.moves / seconds,
    }


@part
async def moves(bench: Bench) -> Figures:
    """500 whole games at once on SQLite. The server's time includes connecting, seating, shuffling and packing."""
    figures, games = {}, bench.sized(500)
    for label, stops in (("passing when idle", BOT_STOPS), ("every pass sent", EVERY_STOP)):
        tapedeck = bench.tapedeck()
        with tapedeck.serving() as server:
            figures |= await throughput(server, label, games, stops)
            server.process.terminate()
            server.process.wait()
        figures[f"{label}: stored kB a game"] = (
            sum(file.stat().st_size for file in tapedeck.home.iterdir()) / 1e3 / games
        )
    return figures


@part
async def latency(bench: Bench) -> Figures:
    """2,000 live games from turn 6, each replaced when it ends, at 500 moves a second for ten minutes.

    `gc.collect()` is forced after the first minute. After the last, the frozen objects are searched for garbage.
    """

    async def keep_playing(duel: Duel) -> None:
        while True:
            try:
                await duel.play()
            finally:
                duel.leave()
            await (duel := next(later)).begin()

    with bench.tapedeck(module="bench.collecting_server").serving() as server:
        load = Load(server.url)
        games, later = await at_turn(load, bench.sized(2000), 6), await duels(load)
        load.rate = bench.sized(500, least=20)
        playing = [asyncio.create_task(keep_playing(duel)) for duel in games]
        del load.latencies[:]
        ends = [(0, server.cpu_seconds())]
        for minute in range(10):
            if minute == 1:
                server.process.send_signal(signal.SIGUSR1)
            await asyncio.sleep(max(60 * bench.scale, 0.3))
            ends.append((len(load.latencies), server.cpu_seconds()))
        figures = {"games still live": sum(not task.done() for task in playing)}
        summary = load.summary()
        figures |= {"moves": summary.moves, "p50 ms": summary.p50_ms, "p99 ms": summary.p99_ms}
        figures["worst ms"] = 1000 * max(load.latencies)
        for minute, ((first, before), (last, after)) in enumerate(pairwise(ends), 1):
            figures[f"minute {minute}: p99 ms"] = replace(load, latencies=load.latencies[first:last]).summary().p99_ms
            figures[f"minute {minute}: server CPU ms a move"] = 1000 * (after - before) / max(last - first, 1)
        figures["server CPU ms a move"] = 1000 * (ends[-1][1] - ends[0][1]) / summary.moves
        figures["resident MB"] = server.resident_bytes() / 1e6
        server.process.send_signal(signal.SIGUSR2)
        longest, garbage, seconds = map(float, server.process.stdout.readline().split())
        figures["longest collection: CPU ms"] = 1000 * longest
        figures |= {"frozen objects that were garbage": garbage, "examining them all: CPU ms": 1000 * seconds}
        for task in playing:
            task.cancel()
        await asyncio.wait(playing)
    assert not load.reconnections
    return figures


@part
async def memory(bench: Bench) -> Figures:
    """Growth of the server's resident memory for 500 games at turn 10, with their sockets, then what they cost idle."""
    with bench.tapedeck().serving() as server:
        load = Load(server.url)
        games = await at_turn(load, bench.sized(PAIRINGS), 10)
        before, count = server.resident_bytes(), bench.sized(500)
        games += await at_turn(load, count, 10)
        figures = {"MB a live game": (server.resident_bytes() - before) / 1e6 / count}
        # Each socket is pinged about every 20 s.
        cpu, seconds = server.cpu_seconds(), 20 * bench.scale
        await asyncio.sleep(seconds)
        figures["CPU µs a second for an idle game"] = 1e6 * (server.cpu_seconds() - cpu) / seconds / len(games)
        for duel in games:
            duel.leave()
    return figures


@part
async def heartbeats(bench: Bench) -> Figures:
    """The server's CPU time for 500 sockets that ask for heartbeats, as browsers do, and do nothing else."""

    async def listen(client: Client, beats: int) -> None:
        for _ in range(beats):
            await client.expect(Heartbeat)

    with bench.tapedeck().serving() as server:
        async with clients(server, bench.sized(500)) as browsers:
            for client in browsers:
                await ask(client, Identify(heartbeat=True), Heartbeat)
            cpu, began = server.cpu_seconds(), time.perf_counter()
            await asyncio.gather(*(listen(client, bench.sized(20)) for client in browsers))
            share = (server.cpu_seconds() - cpu) / (time.perf_counter() - began)
    return {"CPU µs a second for an idle browser": 1e6 * share / len(browsers)}


@part
async def loading(bench: Bench) -> Figures:
    """From `join` to the snapshot of a game at turn 26 that is only in the store, its cards compiled; then again."""
    with bench.tapedeck().serving() as server:
        games = await at_turn(Load(server.url), bench.sized(500, least=8), 26)
        seats = [duel.seats[0].client.seated for duel in games if duel.seats[0].client.view.status.winners is None]
        if not seats:
            raise Skipped("no game lasted 26 turns: raise --scale")
        server.kill()
        server.start()
        for duel in await at_turn(Load(server.url), min(PAIRINGS, len(games)), 0) + games:
            duel.leave()
        figures = {"games": len(seats)}
        for label in ("from the store", "reconnecting to a game in memory"):
            async with clients(server, len(seats)) as players:
                with timed(server, figures, label, len(seats)):
                    for player, seat in zip(players, seats, strict=True):
                        await player.join(seat.table, seat.token)
    return figures


@part
def ready(bench: Bench) -> Figures:
    """From starting `tapedeck serve`, with the imported cards, to an answer from /healthz. The median of 5."""
    tapedeck, runs = bench.tapedeck(cards=True), []
    with httpx.Client(trust_env=False) as http:
        for _ in range(bench.sized(5)):
            began = time.perf_counter()
            with tapedeck.serving() as server:
                http.get(f"{server.site}/healthz").raise_for_status()
                runs.append((time.perf_counter() - began, server.cpu_seconds(), server.resident_bytes() / 1e6))
    return dict(
        zip(("seconds", "CPU seconds", "resident MB"), map(statistics.median, zip(*runs, strict=True)), strict=True)
    )
