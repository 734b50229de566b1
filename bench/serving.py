"""A real server process on SQLite, with a socket for each seat of many games at once."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from random import Random

import psutil

from domain.cards.starter import starter_decks
from domain.events.values import Stops
from server.bots.random_policy import LAST_TURN, RandomPolicy
from server.client import Client
from server.net.runtime import runner
from server.protocol.table import SeatPlan

CONNECTING_AT_ONCE = 100


@contextmanager
def server_process() -> Iterator[tuple[str, psutil.Process]]:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "server", "serve", "--port", "0"]
        environment = os.environ | {"TAPEDECK_HOME": home}
        root = Path(__file__).parent.parent
        with subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                address = process.stdout.readline().partition("http://")[2].strip()
                yield f"ws://{address}ws", psutil.Process(process.pid)
            finally:
                process.terminate()


def serving(games: int, stops: Stops) -> dict[str, float]:
    """Whole games. The server's CPU time covers everything after start-up: connecting, seating and shuffling too."""

    with server_process() as (url, server), runner() as loop:
        cpu, memory, began = sum(server.cpu_times()[:2]), server.memory_info().rss, time.perf_counter()
        moves, turns = loop.run(_play_all(url, games, stops))
        cpu = sum(server.cpu_times()[:2]) - cpu
        return {
            "games": games,
            "moves": moves,
            "moves_per_turn": moves / turns,
            "moves_per_server_cpu_second": moves / cpu,
            "moves_per_wall_second": moves / (time.perf_counter() - began),
            "server_kib_per_finished_game": (server.memory_info().rss - memory) / 1024 / games,
        }


async def _play_all(url: str, games: int, stops: Stops) -> tuple[int, int]:
    pairs = list(combinations(starter_decks(), 2))
    door = asyncio.Semaphore(CONNECTING_AT_ONCE)
    tables = await asyncio.gather(*(_seat(url, pairs[number % len(pairs)], stops, door) for number in range(games)))
    clients = [client for table in tables for client in table]
    plays = (client.play(RandomPolicy(Random(seed)), LAST_TURN) for seed, client in enumerate(clients))
    moves = sum(await asyncio.gather(*plays))
    await asyncio.gather(*(client.socket.close() for client in clients))
    return moves, sum(table[0].view.status.turn for table in tables)


async def _seat(url: str, decks: tuple[str, ...], stops: Stops, door: asyncio.Semaphore) -> list[Client]:
    async with door:
        clients = [Client() for _ in decks]
        for client in clients:
            await client.connect(url)
        table = await clients[0].create_table(*(SeatPlan() for _ in decks))
        for client, deck in zip(clients, decks, strict=True):
            await client.take_seat(table, deck, deck, stops)
        return clients
