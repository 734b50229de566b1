"""`python -m bench.storage [PART...]`: the figures of docs/performance.md."""

import asyncio
import signal
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from websockets.exceptions import ConnectionClosed

from bench.processes import Serving, Tapedeck
from domain.cards.formats import DeckFormat
from domain.cards.starter import starter_decks
from domain.events.inputs import SeatSetup
from server.cli.terminal import say
from server.client import Client
from server.net.runtime import runner
from server.protocol.errors import Rejected
from server.protocol.table import SeatPlan, Snapshot
from server.rooms.live_game import SLICE_SECONDS
from server.store.commits import Committer
from server.store.game import game_record
from server.store.records import GameBegun, Record
from server.store.store import Store
from server.store.table import Table
from server.store.table_facts import Ending, MatchEnded, SeatTaken, Settings, TableOpened
from tests.postgres import Cluster, running_cluster

MOVE = bytes(1000)


class Part(StrEnum):
    COMMITS = "commits"
    THREAD = "thread"
    WORKERS = "workers"
    TAKEOVER = "takeover"
    STARTUP = "startup"


class Bench:
    def __init__(self, folder: Path, cluster: Cluster, scale: float) -> None:
        self._tapedeck = Tapedeck(folder / "home")
        self._files = (str(folder / f"{number}.db") for number in count())
        self._cluster = cluster
        self._scale = scale

    def _size(self, usual: int) -> int:
        return max(2, round(usual * self._scale))

    def _databases(self) -> Iterator[tuple[str, str]]:
        yield "SQLite", next(self._files)
        yield "PostgreSQL", self._cluster.new_database()

    async def commits(self) -> None:
        async def game(committer: Committer, id: str, moves: int) -> None:
            for number in range(moves):
                await committer.commit(game_record(id, number, MOVE))

        for games, moves in (1, self._size(2000)), (50, self._size(400)), (500, self._size(40)):
            for name, url in self._databases():
                with Store(url, create=True) as store:
                    committer, cpu, wall = Committer(store), time.process_time(), time.perf_counter()
                    await asyncio.gather(*(game(committer, f"{number:016}-1", moves) for number in range(games)))
                    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
                costs = f"{cpu / games / moves * 1e6:.0f} µs of CPU a move, {wall / moves * 1e3:.2f} ms a commit"
                say(f"{name}, {games} games a commit: {costs}")

    async def thread(self) -> None:
        """The neighbour computes for ever, and gives the event loop back as often as a long move does."""

        async def neighbour() -> None:
            while True:
                end = time.monotonic() + SLICE_SECONDS
                while time.monotonic() < end:
                    pass
                await asyncio.sleep(0)

        async def measure(name: str, commit: Callable[[Record], Awaitable[None]]) -> None:
            waits = []
            for number in range(self._size(200)):
                began = time.perf_counter()
                await commit(game_record(name, number, MOVE))
                waits.append((time.perf_counter() - began) * 1000)
            say(f"{name}: p50 {statistics.median(waits):.1f} ms, p99 {statistics.quantiles(waits, n=100)[-1]:.1f} ms")

        looping = asyncio.create_task(neighbour())
        for name, url in self._databases():
            with Store(url, create=True) as store:
                await measure(f"{name} as served", Committer(store).commit)
                await measure(f"{name} in a thread", lambda record, save=store.save: asyncio.to_thread(save, [record]))
        looping.cancel()

    async def workers(self) -> None:
        for name, url, workers in [*((*each, 1) for each in self._databases()), ("PostgreSQL", None, 2)]:
            with self._tapedeck.serving("--db", url or self._cluster.new_database(), "--workers", workers) as server:
                cpu, began = server.cpu_seconds(), time.perf_counter()
                [load] = self._tapedeck.json("loadtest", server.url, "--games", self._size(200))
                rates = load["moves"] / (server.cpu_seconds() - cpu), load["moves"] / (time.perf_counter() - began)
                server.process.terminate()
                server.process.wait()
            say(f"{name}, workers {workers}: {rates[0]:.0f} moves a server CPU second, {rates[1]:.0f} a second")

    async def takeover(self) -> None:
        options = "--db", self._cluster.new_database()
        with self._tapedeck.serving(*options) as heir:
            for how in signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM:
                times = []
                for _ in range(self._size(5)):
                    with self._tapedeck.serving(*options) as owner:
                        times.append(await _take_over(owner, heir, how))
                say(f"{how.name}: playing again after {min(times):.2f} to {max(times):.2f} s")

    async def startup(self) -> None:
        for name, url in self._databases():
            with Store(url, create=True) as store:
                for games in 0, self._size(100_000):
                    for first in range(0, games, 1000):
                        store.save([each for id in range(first, min(first + 1000, games)) for each in _finished(id)])
                    say(f"{name}, {games} games: listening after {min(self._start(url) for _ in range(5)):.2f} s")
                began = time.perf_counter()
                for player in range(100):
                    store.directory.tables_of(str(player), over=True)
                say(f"{name}: a page of 50 of a player's tables in {(time.perf_counter() - began) * 10:.2f} ms")
                store.database.change(("DROP TABLE directory", ()))
            say(f"{name}: listening after {self._start(url):.1f} s with the directory deleted")

    def _start(self, url: str) -> float:
        began = time.perf_counter()
        with self._tapedeck.serving("--db", url):
            return time.perf_counter() - began


def _finished(number: int) -> list[Record]:
    """A table without its cards and a game of twenty short moves, which keeps 100,000 of them under a gigabyte."""
    table = Table(f"{number:016x}")
    seats = [SeatTaken(seat, SeatSetup("Player"), "hash", (), player=str((number + seat) % 1000)) for seat in (0, 1)]
    facts = [TableOpened(number, 2, "", DeckFormat.CASUAL, Settings()), *seats, MatchEnded(number, (0,), Ending.PLAYED)]
    lines = [GameBegun(table.id, ""), *[bytes(50)] * 20]
    return [*map(table.record, facts), *(game_record(f"{table.id}-1", *each) for each in enumerate(lines))]


async def _take_over(owner: Serving, heir: Serving, how: signal.Signals) -> float:
    """Seconds from the signal until a player who was connected through the heir holds the game again."""
    near, far = Client(), Client()
    await near.connect(owner.url)
    await far.connect(heir.url)
    table = await near.create_table(SeatPlan(), SeatPlan())
    for client in near, far:
        await client.take_seat(table, "Player", next(iter(starter_decks())))
    await asyncio.gather(near.expect(Snapshot), far.expect(Snapshot))
    owner.process.send_signal(how)
    began = time.perf_counter()
    while True:
        await far.socket.wait_closed()
        await far.connect(heir.url)
        with suppress(Rejected, ConnectionClosed):
            await far.join(table.table, far.seated.token)
            seconds = time.perf_counter() - began
            for client in near, far:
                client.socket.transport.abort()
            return seconds


def main(
    parts: Annotated[list[Part] | None, typer.Argument(help="Default: all of them.")] = None,
    scale: Annotated[float, typer.Option(min=0, help="Multiplies the numbers of games and of runs.")] = 1,
) -> None:
    with tempfile.TemporaryDirectory() as folder, running_cluster(durable=True) as cluster, runner() as loop:
        for part in parts or Part:
            loop.run(getattr(Bench(Path(tempfile.mkdtemp(dir=folder)), cluster, scale), part)())


if __name__ == "__main__":
    typer.run(main)
