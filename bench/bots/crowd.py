"""How long people wait for the default bot's moves on a real server, alone and in a crowd."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from bench.parts import ask, clients
from bench.processes import Serving, Tapedeck
from domain.cards.starter import starter_decks
from server.bots.random_policy import RandomPolicy
from server.client import BOT_STOPS, Client, SeatPlan, fairness, lobby, table

_IN_THE_LOBBY = 2
"""Seconds before the first person clicks."""
_ALONE = 6


class Waits:
    def __init__(self) -> None:
        self.moves: list[float] = []
        self.chat: list[float] = []
        self.cpu_seconds = 0.0

    def __str__(self) -> str:
        cuts = quantiles(self.moves, n=100, method="inclusive")
        moves = f"median {1000 * cuts[49]:.0f} ms, p99 {1000 * cuts[98]:.0f} ms, most {1000 * max(self.moves):.0f} ms"
        chat = f"chat to a thinking bot's table: median {1000 * median(self.chat):.0f} ms"
        cpu = f"{1000 * self.cpu_seconds / len(self.moves):.0f} ms of CPU time a move, in all the server's processes"
        return f"{len(self.moves)} moves of bots, the first in {1000 * self.moves[0]:.0f} ms: {moves}; {chat}; {cpu}"


async def measure(games: int, seconds: float, pause: float) -> list[str]:
    with tempfile.TemporaryDirectory() as home, Tapedeck(Path(home)).serving() as server:
        async with clients(server, 1) as (visitor,):
            await ask(visitor, lobby.ListDecks(), lobby.Decks)
        await asyncio.sleep(_IN_THE_LOBBY)
        alone, crowd = await _play(server, 1, _ALONE, 0), await _play(server, games, seconds, pause)
    return [f"Alone, {alone}", f"In {games} games, {crowd}"]


async def _play(server: Serving, games: int, seconds: float, pause: float) -> Waits:
    waits, before = Waits(), server.cpu_seconds()
    async with clients(server, games) as people:
        tasks = [asyncio.create_task(_person(each, Random(seed), pause, waits)) for seed, each in enumerate(people)]
        done, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*done)
    waits.cpu_seconds = server.cpu_seconds() - before
    return waits


async def _person(client: Client, rng: Random, pause: float, waits: Waits) -> None:
    """A wait lasts from an update that asks them nothing until the next. In some, they send a line of chat."""
    policy, decks = RandomPolicy(rng), list(starter_decks())
    while True:
        created = await client.create_table(SeatPlan(), SeatPlan(bot=True, deck=rng.choice(decks)))
        await client.take_seat(created, "Player", rng.choice(decks), BOT_STOPS)
        await client.expect(table.Snapshot)
        while client.view.status.winners is None:
            if prompt := client.prompt:
                await asyncio.sleep(rng.uniform(0, 2 * pause))
                await client.answer(prompt.number, policy.decide(prompt))
                await client.expect(table.Update)
                continue
            began = time.perf_counter()
            if len(waits.moves) % 20 == 0:
                await client.send(fairness.Say("Hello"))
            while not isinstance(reply := await client.receive(), table.Update):
                if isinstance(reply, fairness.Chat):
                    waits.chat.append(time.perf_counter() - began)
            waits.moves.append(time.perf_counter() - began)
