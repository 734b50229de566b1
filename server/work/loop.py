"""Long work in the server's own process."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from server.work.slices import Steps, advance
from server.work.turns import Turns

SLICE_SECONDS = 0.005
_NOTICEABLE_SECONDS = 0.001

T = TypeVar("T")
_turns = WeakKeyDictionary[asyncio.AbstractEventLoop, defaultdict[object, Turns]]()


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
