"""A server's tests. They run in processes of their own, in which all clients' games take turns, a slice each."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, suppress

import msgspec

from server.lab.plan import Plan
from server.lab.rounds import Round, play_round
from server.lab.tally import Tally
from server.protocol.lab import DeckTestStage
from server.system.cores import usable_cores
from server.system.rejections import ErrorCode, Rejected
from server.work.accounts import in_turn_with, payer
from server.work.slices import Steps, advance
from server.work.suspending import Budget, as_steps
from server.work.turns import Quota
from server.work.worker import Worker

TEST_SECONDS = 120
"""Of CPU time. The rounds that are under way when it runs out are finished."""
ROUND_BUDGET = Budget(cpu_seconds=120, memory_mib=300)
MOST_A_CLIENT, MOST_RUNNING, MOST_KEPT = 4, 64, 256
_MOST_WORKERS = 4

log = logging.getLogger(__name__)


class QueuedTest:
    def __init__(self, plan: Plan) -> None:
        self.id, self.tally = secrets.token_urlsafe(20), Tally(plan)
        self.stage = DeckTestStage.RUNNING
        self.client, self.seconds = payer().client, 0.0
        self._early: dict[int, Round] = {}
        """Rounds that ended before an earlier one."""
        self._task: asyncio.Task[None] | None = None

    def start(self, workers: list[Worker], client: object) -> asyncio.Task[None]:
        self._task = asyncio.create_task(self._run(workers, client))
        self._task.add_done_callback(self._keep_only_results)
        return self._task

    def _keep_only_results(self, task: asyncio.Task[None]) -> None:
        """A cancelled task holds its frames, and they the plan."""
        self.tally.plan, self._early, self._task = self.tally.plan.without_cards(), {}, None

    def stop(self, stage: DeckTestStage = DeckTestStage.STOPPED) -> None:
        if self._task and self.stage is DeckTestStage.RUNNING:
            self.stage = stage
            self._task.cancel()

    async def _run(self, workers: list[Worker], client: object) -> None:
        numbers = iter(range(planned := self.tally.plan.rounds))
        try:
            async with asyncio.TaskGroup() as tasks:
                for worker in workers[:planned]:
                    tasks.create_task(self._play_in(worker, numbers, client))
        except Exception:
            log.exception("a deck test failed")
            self.stage = DeckTestStage.FAILED
        else:
            self.stage = DeckTestStage.FINISHED if self.tally.rounds == planned else DeckTestStage.OUT_OF_TIME

    async def _play_in(self, worker: Worker, numbers: Iterator[int], client: object) -> None:
        # It costs the client no points, or a test would get their moves at a table refused.
        with in_turn_with(client):
            while self.seconds < TEST_SECONDS and (number := next(numbers, None)) is not None:
                played = self._early[number] = await self._play(worker, number)
                self.seconds += sum(game.cpu_seconds for game in played.games)
                for game in played.games:
                    if game.error:
                        log.error("in a deck test, %s", game.error)
                while self.tally.rounds in self._early:
                    self.tally.add(self._early.pop(self.tally.rounds))

    async def _play(self, worker: Worker, number: int) -> Round:
        """If its process dies, the round is begun once more in another."""
        # Pickling holds the GIL, and takes five times as long over a deck.
        plan = msgspec.json.encode(self.tally.plan.for_round(number))
        with suppress(Rejected):
            return await worker.run(_timed_round, plan, number)
        return await worker.run(_timed_round, plan, number)


class DeckTests:
    def __init__(self) -> None:
        # Half of the cores are left to the tables and their bots.
        count = min(_MOST_WORKERS, max(1, usable_cores() // 2))
        self._workers = [Worker("deck tests", low_priority=True) for _ in range(count)]
        self._quota = Quota(MOST_A_CLIENT, "deck tests")
        self._tests: dict[str, QueuedTest] = {}
        """The oldest first."""

    def start(self, plan: Plan, client: object) -> QueuedTest:
        with ExitStack() as claimed:
            claimed.enter_context(self._quota.one())
            self._make_room()
            place, test = claimed.pop_all(), QueuedTest(plan)
        test.start(self._workers, client).add_done_callback(lambda _: place.close())
        if len(self._tests) >= MOST_KEPT:
            del self._tests[next(id for id, old in self._tests.items() if old.stage is not DeckTestStage.RUNNING)]
        self._tests[test.id] = test
        return test

    def _make_room(self) -> None:
        """The client with most tests gives up their oldest, unless that would leave them with fewer than the asker."""
        running = [test for test in self._tests.values() if test.stage is DeckTestStage.RUNNING]
        if len(running) < MOST_RUNNING:
            return
        held = Counter(test.client for test in running)
        oldest = max(running, key=lambda test: held[test.client])
        if held[oldest.client] <= held[payer().client] + 1:
            raise Rejected(ErrorCode.RATE_LIMITED, f"this server is running {MOST_RUNNING} tests: try again shortly")
        oldest.stop(DeckTestStage.OUT_OF_TIME)

    def find(self, id: str) -> QueuedTest:
        if id not in self._tests:
            raise Rejected(ErrorCode.NOT_NOW, "the server no longer has that test: start it again")
        return self._tests[id]

    def close(self) -> None:
        for test in self._tests.values():
            test.stop()
        for worker in self._workers:
            worker.close()


def _timed_round(encoded: bytes, number: int) -> Steps[Round]:
    """A game's own clock would also count the games that it takes turns with."""
    plan = msgspec.json.decode(encoded, type=Plan)
    steps, seconds = as_steps(lambda: play_round(plan, number), ROUND_BUDGET), 0.0
    while True:
        began = time.thread_time()
        outcome = advance(steps, 0)
        seconds += time.thread_time() - began
        if outcome:
            break
        yield
    for game in (games := outcome[0].games):
        game.cpu_seconds = seconds / len(games)
    return outcome[0]
