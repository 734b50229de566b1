"""The bots at one table, between games. Only the chosen deck is stored, so after a restart a bot chooses afresh."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from random import Random

from domain.events.terms import Seat
from server.bots import sideboarding
from server.bots.sideboarding import Split
from server.model.table_facts import Sideboarded
from server.services.tables.bot_seats import begin_thinking
from server.services.tables.match import Match
from server.services.tables.progress import bots_to_sideboard
from server.work.loop import on_loop
from server.work.worker import Worker

_GAMES_READ = 2
_MOST_BYTES_A_GAME = 2**21
"""A longer game is read only so far."""


class BotSideboards:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._choosing: dict[Seat, asyncio.Task[Split | None]] = {}

    @property
    def chosen(self) -> bool:
        """Whether there is something to store."""
        return any(task.done() for task in self._choosing.values())

    def follow(self, when_chosen: Callable[[], None]) -> None:
        """After any change to the table, it sets the bots to work or calls them off."""
        due = bots_to_sideboard(self._match)
        for seat in self._choosing.keys() - due:
            self._choosing.pop(seat).cancel()
        for seat in due - self._choosing.keys():
            self._choosing[seat] = begin_thinking(partial(self._choose, seat), when_chosen)

    def call_off(self) -> None:
        while self._choosing:
            self._choosing.popitem()[1].cancel()

    async def store(self) -> None:
        """A bot that failed keeps the deck that it has."""
        for seat, task in list(self._choosing.items()):
            if task.done() and (taken := self._match.table.seats[seat]):
                await self._match.store(Sideboarded(seat, *task.result() or (taken.setup, taken.sideboard)))
                del self._choosing[seat]

    async def _choose(self, seat: Seat) -> Split:
        """It starts from the list that it sat down with, so that its swaps do not add up over the games."""
        host, table, games = self._match.host, self._match.table, list[list[bytes]]()
        for entry in table.games[-_GAMES_READ:]:
            if stored := await on_loop(host.store.reading_game(entry.id)):
                sizes = zip(stored.lines, accumulate(map(len, stored.lines)), strict=True)
                games.append([line for line, size in sizes if size <= _MOST_BYTES_A_GAME])

        async def job(worker: Worker, share: float) -> Split:
            steps = int(sideboarding.STEPS * share)
            return await worker.run(sideboarding.choose_deck, table.bots[seat], table.format, games, Random(), steps)

        return await host.thinkers.run(job)
