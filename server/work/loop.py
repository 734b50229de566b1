"""Long work in the server's own process."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, finalize

from server.work.accounts import Account, bill, payer
from server.work.slices import Steps, advance
from server.work.turns import Turns

SLICE_SECONDS = 0.002
MOST_SECONDS_A_ROUND = 0.015
"""After so long, no further slice begins until the event loop has gone round."""

T = TypeVar("T")
_queues = WeakKeyDictionary[asyncio.AbstractEventLoop, "_Queue"]()
_threads = WeakKeyDictionary[asyncio.AbstractEventLoop, Turns]()
_FREEING = Account()
"""All freeing takes turns as one client."""
_freeing: set[asyncio.Task[None]] = set()


class _Queue:
    """In each round of the event loop, it gives slices to clients in turn, first to those who have had least.

    It takes as much time as everything else did in that round, so that long work does not starve on a busy server.
    """

    def __init__(self) -> None:
        self.jobs: dict[asyncio.Future[Any], tuple[Account, Steps[Any]]] = {}
        self.resting = False
        """It has run in this round."""
        self._ended = 0.0
        self._served: set[Account] = set()
        """They wait until every other client has had a slice too."""

    def run(self) -> None:
        if not self.jobs:
            self.resting = False
            self._served.clear()
            return
        began, now, served = time.thread_time(), time.monotonic(), self._served
        if all(done.done() or account.client in served for done, (account, _) in self.jobs.items()):
            served.clear()
        allowed = min(began - self._ended, MOST_SECONDS_A_ROUND) if self.resting else 0
        for done, (account, steps) in sorted(self.jobs.items(), key=lambda job: job[1][0].rank(now)):
            if not done.done() and account.client not in served:
                served.add(account.client)
                self._give_slice(done, account, steps)
                if time.thread_time() - began >= allowed:
                    break
        self.resting, self._ended = True, time.thread_time()
        asyncio.get_running_loop().call_soon(self.run)

    def _give_slice(self, done: asyncio.Future[Any], account: Account, steps: Steps[Any]) -> None:
        began = time.thread_time()
        try:
            if outcome := advance(steps, SLICE_SECONDS):
                done.set_result(outcome[0])
        except Exception as error:
            done.set_exception(error)
        account.charge(time.thread_time() - began)


async def on_loop(steps: Steps[T]) -> T:
    """However many ask, the tables get the event loop back after a few slices."""
    loop = asyncio.get_running_loop()
    queue, done = _queues.get(loop) or _queues.setdefault(loop, _Queue()), loop.create_future()
    queue.jobs[done] = payer(), steps
    try:
        if not queue.resting:
            queue.run()
        return cast(T, await done)
    finally:
        del queue.jobs[done], done  # A failure's traceback holds this frame.


async def in_thread(job: Callable[[], T]) -> T:
    """Only for work that lets go of the GIL, such as compressing."""

    def timed() -> tuple[T, float]:
        began = time.thread_time()
        return job(), time.thread_time() - began

    async with _threads.setdefault(asyncio.get_running_loop(), Turns()).turn() as account:
        result, seconds = await asyncio.to_thread(timed)
        account.charge(seconds)
        return result


def free_in_slices(owner: object, items: Iterable[Any]) -> None:
    """Frees the items once their owner is gone. To free millions of objects at once would stall the loop too."""
    finalize(owner, _begin_freeing, items)


def _begin_freeing(owned: Iterable[Any]) -> None:
    items = list(owned)  # Others may still be reading the owner's list, as the branch of a game does its log.

    def steps() -> Steps[None]:
        while items:
            items.pop()
            yield

    with suppress(RuntimeError):  # With no loop, nobody is kept waiting.
        loop = asyncio.get_running_loop()
        _freeing.add(task := loop.create_task(on_loop(steps())))
        bill(task, Account(_FREEING))
        task.add_done_callback(_freeing.discard)
