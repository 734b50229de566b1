"""The store, on SQLite and on a PostgreSQL cluster of the benchmark's own."""

import asyncio
import signal
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from psycopg.conninfo import conninfo_to_dict
from websockets.exceptions import ConnectionClosed

from bench.parts import Bench, Figures, Skipped, part
from bench.processes import Serving
from bench.serving import throughput
from domain.cards.formats import DeckFormat
from domain.cards.starter import starter_decks
from domain.events.inputs import SeatSetup
from server.client import Client
from server.model.game import GameBegun, game_event
from server.model.records import DomainEvent
from server.model.table import Table
from server.model.table_facts import Ending, MatchEnded, SeatTaken, Settings, TableOpened
from server.protocol.table import SeatPlan, Snapshot
from server.store.commits import Committer
from server.store.store import Store
from server.system.rejections import Rejected
from server.work.loop import SLICE_SECONDS
from server.work.slices import at_once
from tests.postgres import Cluster, programs, running_cluster
from tests.stored import having

MOVE = bytes(1000)


@contextmanager
def _cluster() -> Iterator[Cluster]:
    if not programs():
        raise Skipped("PostgreSQL's server is not installed")
    with running_cluster(durable=True) as cluster:
        yield cluster


def _databases(bench: Bench, cluster: Cluster) -> dict[str, str]:
    return {"SQLite": str(bench.tapedeck().home / "games.db"), "PostgreSQL": cluster.new_database()}


@part
async def commits(bench: Bench) -> Figures:
    """Moves of 1 kB, from one game and from many at once. PostgreSQL's own CPU time is not counted."""

    async def game(committer: Committer, id: str, moves: int) -> None:
        for number in range(moves):
            await committer.commit(game_event(id, number, MOVE))

    figures = {}
    with _cluster() as cluster:
        for games, moves in (1, bench.sized(2000)), (50, bench.sized(400)):
            for name, url in _databases(bench, cluster).items():
                with Store(url, create=True) as store:
                    committer, cpu, wall = Committer(store), time.process_time(), time.perf_counter()
                    await asyncio.gather(*(game(committer, f"{number:016}-1", moves) for number in range(games)))
                    figures[f"{name}, {games} at once: CPU µs a move"] = (
                        (time.process_time() - cpu) / games / moves * 1e6
                    )
                    figures[f"{name}, {games} at once: ms a commit"] = (time.perf_counter() - wall) / moves * 1e3
    return figures


@part
def stock_commits(bench: Bench) -> Figures:
    """The moves of `commits` through the library's own `Application.save`, mapper and recorders, one to a commit."""
    figures, moves = {}, bench.sized(2000)
    with _cluster() as cluster:
        server = {f"POSTGRES_{key.upper()}": value for key, value in conninfo_to_dict(cluster.new_database()).items()}
        for name, env in {
            "SQLite": {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(bench.folder / "stock.db")},
            "PostgreSQL": {"PERSISTENCE_MODULE": "eventsourcing.postgres", **server},
        }.items():
            with Application(env) as application:
                game, line, cpu, wall = _StockGame(), "x" * len(MOVE), time.process_time(), time.perf_counter()
                for _ in range(moves):
                    game.move(line)
                    application.save(game)
                figures[f"{name}: CPU µs a move"] = (time.process_time() - cpu) / moves * 1e6
                figures[f"{name}: ms a commit"] = (time.perf_counter() - wall) / moves * 1e3
    return figures


class _StockGame(Aggregate):
    @event("Moved")
    def move(self, line: str) -> None:
        self.last = line


@part
async def commit_thread(bench: Bench) -> Figures:
    """A commit beside a game that computes for ever, and gives the event loop back as often as a long move does."""

    async def neighbour() -> None:
        while True:
            end = time.monotonic() + SLICE_SECONDS
            while time.monotonic() < end:
                pass
            await asyncio.sleep(0)

    async def p99(name: str, commit: Callable[[DomainEvent], Awaitable[None]]) -> Figures:
        waits = []
        for number in range(bench.sized(200, least=2)):
            began = time.perf_counter()
            await commit(game_event(name, number, MOVE))
            waits.append((time.perf_counter() - began) * 1000)
        return {f"{name}: p99 ms": statistics.quantiles(waits, n=100)[-1]}

    looping = asyncio.create_task(neighbour())
    with Store(str(bench.folder / "games.db"), create=True) as store:
        figures = await p99("on the event loop", Committer(store).commit)
        figures |= await p99("in a thread", lambda move: asyncio.to_thread(store.save, move))
    looping.cancel()
    return figures


@part
async def workers(bench: Bench) -> Figures:
    """200 whole games at once on PostgreSQL, whose own CPU time is not counted."""
    figures = {}
    with _cluster() as cluster:
        for count in (1, 2):
            with bench.tapedeck().serving("--db", cluster.new_database(), "--workers", count) as server:
                figures |= await throughput(server, f"--workers {count}", bench.sized(200))
    return figures


@part
async def takeover(bench: Bench) -> Figures:
    """From a signal to a game's owner until a player on another server holds the game again. The worst of 5."""
    figures, tapedeck = {}, bench.tapedeck()
    with _cluster() as cluster, tapedeck.serving(*(options := ("--db", cluster.new_database()))) as heir:
        for how in signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM:
            times = []
            for _ in range(bench.sized(5)):
                with tapedeck.serving(*options) as owner:
                    times.append(await _take_over(owner, heir, how))
            figures[f"{how.name}: seconds"] = max(times)
    return figures


@part
def stored_games(bench: Bench) -> Figures:
    """Until `serve` listens, with no stored games and with 100,000. The best of 3."""

    def seconds(url: str) -> float:
        began = time.perf_counter()
        with tapedeck.serving("--db", url):
            return time.perf_counter() - began

    figures, tapedeck = {}, bench.tapedeck()
    with _cluster() as cluster:
        for name, url in _databases(bench, cluster).items():
            with Store(url, create=True) as store:
                for games in 0, bench.sized(100_000):
                    for first in range(0, games, 1000):
                        store.save(*(each for id in range(first, min(first + 1000, games)) for each in _finished(id)))
                    at_once(store.updating_views())
                    figures[f"{name}, {games:,} games: seconds"] = min(seconds(url) for _ in range(bench.sized(3)))
                store.database.change(("DROP TABLE listings", ()))
            figures[f"{name}, rebuilding the directory: seconds"] = seconds(url)
    return figures


def _finished(number: int) -> list[DomainEvent]:
    """A table without its cards and a game of twenty short moves, which keeps 100,000 of them under a gigabyte."""
    table = Table(f"{number:016x}")
    seats = [SeatTaken(seat, SeatSetup("Player"), "hash", (), player=str((number + seat) % 1000)) for seat in (0, 1)]
    facts = [TableOpened(number, 2, "", DeckFormat.CASUAL, Settings()), *seats, MatchEnded(number, (0,), Ending.PLAYED)]
    lines = [GameBegun(table.id, ""), *[bytes(50)] * 20]
    return [*having(table, *facts).collect_events(), *(game_event(f"{table.id}-1", *each) for each in enumerate(lines))]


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
