"""Long work in the server's own process."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, finalize

from server.work.slices import Steps, advance
from server.work.turns import Turns

SLICE_SECONDS = 0.005
_NOTICEABLE_SECONDS = 0.001

T = TypeVar("T")
_turns = WeakKeyDictionary[asyncio.AbstractEventLoop, defaultdict[object, Turns]]()
_freeing: set[asyncio.Task[None]] = set()


def _turns_at(where: object) -> Turns:
    return _turns.setdefault(asyncio.get_running_loop(), defaultdict(Turns))[where]


async def on_loop(steps: Steps[T]) -> T:
    """However many ask, the tables get the event loop back after each slice."""
    while True:
        async with _turns_at(on_loop).turn() as account:
            began = time.thread_time()
            try:
                outcome = advance(steps, SLICE_SECONDS)
            finally:
                account.charge(used := time.thread_time() - began)
            if outcome is None or used > _NOTICEABLE_SECONDS:
                await asyncio.sleep(0)
        if outcome:
            return outcome[0]


async def in_thread(job: Callable[[], T]) -> T:
    """Only for work that lets go of the GIL, such as compressing."""

    def timed() -> tuple[T, float]:
        began = time.thread_time()
        return job(), time.thread_time() - began

    async with _turns_at(in_thread).turn() as account:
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
        task.add_done_callback(_freeing.discard)
