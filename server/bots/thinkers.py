"""The processes in which a server's bots search, so that no table waits for another's bot."""

import asyncio
import os
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from typing import TypeAlias, TypeVar

from domain.engine.engine import Engine, Progress
from domain.engine.prompts import Picks
from domain.events.base import Event
from domain.oracle import reader
from domain.state.fold import fold
from domain.state.state import State
from server.bots.smart import SmartBot
from server.system.rejections import Rejected
from server.work.accounts import Account, payer
from server.work.slices import Steps
from server.work.suspending import Budget, OverBudget, as_steps
from server.work.worker import Kept, Worker

SEARCH_BUDGET = Budget(cpu_seconds=1.8, memory_mib=200)
"""A level's steps take far less. This is for a line in which one move does a huge amount."""
LONGEST_WAIT = 4
"""Seconds for a search that a crowd has come upon, or whose process gets no time."""
_LEAST_SHARE = 1 / 20
"""Even the shortest search takes more, so a larger crowd would queue for it."""
_MOST_WORKERS = 8
_EVENTS_AT_ONCE = 500
"""So that pickling them holds up no table."""

T = TypeVar("T")
Job: TypeAlias = Callable[[Worker, float], Awaitable[T]]
"""It is told where to think, and with what share of its usual steps."""


class Thinkers:
    def __init__(self) -> None:
        count = min(_MOST_WORKERS, max(1, (os.cpu_count() or 1) - 1))
        workers = (Worker("the bots' thinking", low_priority=True) for _ in range(count))
        self._jobs = {worker: Counter[Account]() for worker in workers}
        """How many each has in hand, for each client."""

    def prepare(self) -> None:
        """Starts a process unless one is ready and idle, so that the next bot need not wait for that."""
        if all(jobs for worker, jobs in self._jobs.items() if worker.ready):
            for worker in [worker for worker in self._jobs if not worker.ready][:1]:
                worker.prepare(_build_grammar)

    async def run(self, job: Job[T], usual: Worker | None = None) -> T:
        """If its process dies, the job is begun once more in another."""
        with suppress(Rejected):
            return await self._attempt(job, usual)
        return await self._attempt(job, usual)

    def close(self) -> None:
        for worker in self._jobs:
            worker.close()

    async def _attempt(self, job: Job[T], usual: Worker | None) -> T:
        """A worker's time is divided among clients, and then among a client's jobs. So are the steps."""
        self.prepare()
        worker, client = self._choose(usual), payer().client
        jobs = self._jobs[worker]
        jobs[client] += 1
        try:
            return await job(worker, 1 / (len(jobs) * jobs[client]))
        finally:
            jobs -= Counter([client])

    def _choose(self, usual: Worker | None) -> Worker:
        """A game that moves must be sent again, so it moves only for a clear gain."""
        loads = {worker: jobs.total() for worker, jobs in self._jobs.items() if worker.ready}
        best = min(loads, key=loads.__getitem__, default=next(iter(self._jobs)))
        return usual if usual and usual in loads and loads[usual] <= 2 * loads[best] else best


class GameCopy:
    """One engine's game, kept up in a worker. Nothing is lost with it, since the bots travel with each question."""

    def __init__(self, thinkers: Thinkers, engine: Engine) -> None:
        self.engine = engine
        self._thinkers = thinkers
        self._worker: Worker | None = None
        self._state: Kept[State] | None = None
        self._sent = 0

    async def search(self, bot: SmartBot, progress: Progress) -> tuple[Picks, SmartBot] | None:
        """Its answer and the bot as it is afterwards, or None after too long. The engine may go on meanwhile."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                return await self._thinkers.run(partial(self._search_in, bot, progress), self._worker)
        return None

    def free(self) -> None:
        if self._state:
            self._state.free()
        self._state = None

    async def _search_in(
        self, bot: SmartBot, progress: Progress, worker: Worker, share: float
    ) -> tuple[Picks, SmartBot]:
        if worker is not self._worker or self._state is None or self._state.lost:
            self.free()
            self._worker, self._state, self._sent = worker, await worker.keep(State), 0
        state, log = self._state, self.engine.state.log
        while progress.rested - self._sent > _EVENTS_AT_ONCE:
            await worker.apply(state, _fold, log[self._sent : self._sent + _EVENTS_AT_ONCE])
            self._sent += _EVENTS_AT_ONCE
        rest = log[self._sent : progress.rested]
        thought: tuple[Picks, SmartBot] = await worker.apply(state, _search, rest, progress, bot, share)
        self._sent = progress.rested
        return thought


def _build_grammar() -> None:
    reader.abilities(("When ~ enters, draw a card.",))


def _fold(state: State, events: list[Event]) -> None:
    """Some may have come before, with a search that was called off."""
    for event in events:
        if event.n > len(state.log):
            fold(state, event)


def _search(
    state: State, events: list[Event], progress: Progress, bot: SmartBot, share: float
) -> Steps[tuple[Picks, SmartBot]]:
    _fold(state, events)
    with closing((yield from as_steps(lambda: Engine.at(state.copy(), progress)))) as engine:
        with suppress(OverBudget):
            if share >= _LEAST_SHARE:
                return (yield from as_steps(lambda: bot.search(engine, share), SEARCH_BUDGET)), bot
        return (yield from as_steps(lambda: bot.by_rule_of_thumb(engine), SEARCH_BUDGET)), bot
