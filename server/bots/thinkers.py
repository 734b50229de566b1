"""The processes in which a server's bots search, so that no table waits for another's bot."""

import os
from collections import Counter
from contextlib import suppress

from domain.engine.engine import Engine, Progress
from domain.engine.prompts import Picks
from domain.events.base import Event
from domain.state.fold import fold
from domain.state.state import State
from server.bots.smart import SmartBot
from server.work.slices import Steps
from server.work.suspending import Budget, OverBudget, as_steps
from server.work.worker import Kept, Worker

SEARCH_BUDGET = Budget(cpu_seconds=1.8, memory_mib=200)
"""A level's steps take far less. This is for a line in which one move does a huge amount."""
_MOST_WORKERS = 8
_EVENTS_AT_ONCE = 500
"""So that pickling them holds up no table."""


class Thinkers:
    def __init__(self) -> None:
        count = min(_MOST_WORKERS, max(1, (os.cpu_count() or 1) - 1))
        self._workers = [Worker("the bots' thinking", low_priority=True) for _ in range(count)]
        self.searches = Counter[Worker]()
        """How many each has in hand."""

    def least_busy(self) -> Worker:
        return min(self._workers, key=self.searches.__getitem__)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


class GameCopy:
    """One engine's game, kept up in a worker. Nothing is lost with it, since the bots travel with each question."""

    def __init__(self, thinkers: Thinkers, engine: Engine) -> None:
        self.engine = engine
        self._thinkers, self._worker = thinkers, thinkers.least_busy()
        self._state: Kept[State] | None = None
        self._sent = 0

    async def search(self, bot: SmartBot) -> tuple[Picks, SmartBot]:
        """Its answer, and the bot as it is afterwards. The more bots are waiting, the less each thinks."""
        searches, worker = self._thinkers.searches, self._worker
        searches[worker] += 1
        try:
            progress = self.engine.progress()
            state = await self._caught_up(progress.rested)
            return await worker.apply(state, _search, progress, bot, 1 / searches[worker])
        finally:
            searches[worker] -= 1

    async def _caught_up(self, until: int) -> Kept[State]:
        if self._state is None or self._state.lost:
            self._state, self._sent = await self._worker.keep(State), 0
        while self._sent < until:
            events = self.engine.state.log[self._sent : min(until, self._sent + _EVENTS_AT_ONCE)]
            await self._worker.apply(self._state, _fold, events)
            self._sent += len(events)
        return self._state


def _fold(state: State, events: list[Event]) -> None:
    for event in events:
        fold(state, event)


def _search(state: State, progress: Progress, bot: SmartBot, share: float) -> Steps[tuple[Picks, SmartBot]]:
    engine = yield from as_steps(lambda: Engine.at(state.copy(), progress))
    with suppress(OverBudget):
        return (yield from as_steps(lambda: bot.search(engine, share), SEARCH_BUDGET)), bot
    return (yield from as_steps(lambda: bot.by_rule_of_thumb(engine), SEARCH_BUDGET)), bot
