"""Any computation, as steps. It runs in a greenlet, and a timer's signal suspends it wherever it has got to.

So no loop in the rules, the views or the bots has to remember to give way, and work that ends within its first step
costs only a few microseconds more. Other tasks run between the steps as they would beside a thread, so the work must
only compute: it takes no lock and does no I/O.

The signal is handled only while Python code runs. A long loop that is all in C, such as `list(map(encode, values))`,
cannot be suspended, so write it as a comprehension.
"""

import asyncio
import gc
import os
import signal
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import FrameType
from typing import Any, TypeVar

import psutil
from greenlet import getcurrent, greenlet

from server.work.accounts import Account, payer
from server.work.alarm import ALARM, set_alarm
from server.work.loop import on_loop
from server.work.slices import Steps

T = TypeVar("T")

STEP_SECONDS = 0.003
_ALARM_SECONDS = STEP_SECONDS / 2
"""A step's first alarm only reads the CPU clock, so that short work never has to."""

_idle: list["_Runner"] = []
_collecting = False
_process = cache(psutil.Process)


@dataclass(frozen=True)
class Budget:
    cpu_seconds: float
    memory_mib: int

    def excess(self, cpu_seconds: float, memory: int) -> str | None:
        if cpu_seconds > self.cpu_seconds:
            return f"more than {self.cpu_seconds:g} seconds of the server's time"
        return f"more than {self.memory_mib} MiB of memory" if memory > self.memory_mib * 2**20 else None


class OverBudget(Exception):
    """Raised inside the work, so that its traceback shows where that was."""


async def in_slices(work: Callable[[], T], budget: Budget | None = None) -> T:
    """It begins at once, unless other work of its address has had a step's time in this round of the event loop.

    If one step is not enough, it waits its turn with all other long work.
    """
    account = payer()
    while (address := account.client).begun_this_round >= STEP_SECONDS:
        await asyncio.sleep(0)
    runner, began = _idle.pop() if _idle else _new_runner(), time.perf_counter()
    runner.step(runner.switch, work)
    if address is not account:
        _count_first_step(address, time.perf_counter() - began)
    if runner.busy:
        try:
            await on_loop(_later_steps(runner, budget))
        finally:
            if runner.busy:  # The task was cancelled.
                runner.throw()
    outcome: T = _outcome(runner)
    return outcome


def as_steps(work: Callable[[], T], budget: Budget | None = None) -> Steps[T]:
    """For a `Worker`, whose jobs take turns."""
    runner = _idle.pop() if _idle else _new_runner()
    runner.step(runner.switch, work)
    try:
        yield from _later_steps(runner, budget)
    finally:
        if runner.busy:  # The job was dropped, and the collector cannot free a greenlet that refers to itself.
            runner.throw()
    outcome: T = _outcome(runner)
    return outcome


def _outcome(runner: "_Runner") -> Any:
    outcome, failure, runner.outcome, runner.failure = runner.outcome, runner.failure, None, None
    if not _idle:
        _idle.append(runner)
    if failure is None:
        return outcome
    try:
        raise failure
    finally:
        failure = None  # Its traceback holds this frame.


def _count_first_step(address: Account, seconds: float) -> None:
    if not address.begun_this_round:
        asyncio.get_running_loop().call_soon(setattr, address, "begun_this_round", 0.0)
    address.begun_this_round += seconds


def _later_steps(runner: "_Runner", budget: Budget | None) -> Steps[None]:
    """What the process grows by during a step is put down to that step's work."""
    cpu, memory, process = STEP_SECONDS, 0, _process(os.getpid())
    while runner.busy:
        began, resident = time.thread_time(), process.memory_info().rss
        if excess := budget and budget.excess(cpu, memory):
            runner.step(runner.throw, OverBudget(excess))
        else:
            runner.step(runner.switch)
        cpu += time.thread_time() - began
        memory += process.memory_info().rss - resident
        if runner.busy:
            yield


class _Runner(greenlet):
    """It serves for one piece of work after another, as a new greenlet would need memory for its stack."""

    busy = False
    first_alarm: float | None = None
    """The thread's CPU time at this step's first alarm."""
    outcome: Any = None
    failure: Exception | None = None
    parent: greenlet

    def run(self, work: Callable[[], object] | None) -> None:
        while work:
            try:
                self.busy = True
                self.outcome = work()
            except Exception as error:
                self.failure = error
            finally:
                self.busy = False
            work = None
            work = self.parent.switch()

    def step(self, resume: Callable[..., object], *arguments: object) -> None:
        self.parent, self.first_alarm = getcurrent(), None
        set_alarm(_ALARM_SECONDS)
        try:
            resume(*arguments)
        finally:
            set_alarm(0)


def _new_runner() -> _Runner:
    if _note_collection not in gc.callbacks:
        gc.callbacks.append(_note_collection)
        signal.signal(ALARM, _suspend)
    return _Runner()


def _suspend(signal_number: int, frame: FrameType | None) -> None:
    runner = getcurrent()
    if not (isinstance(runner, _Runner) and runner.busy):
        return
    # The next alarm can interrupt this very function, so the attribute is read once.
    if (since := runner.first_alarm) is None:
        runner.first_alarm = time.thread_time()
        return
    if time.thread_time() - since < _ALARM_SECONDS / 2:
        return  # Time in which the system ran another process does not make this work long.
    runner.first_alarm = None
    # The collector's lists are on this stack, and a module that is being imported would be seen half done.
    callbacks = [getattr(callback, "__code__", None) for callback in gc.callbacks]
    codes = (caller.f_code for caller, _ in traceback.walk_stack(frame))
    if _collecting or any(code.co_name == "<module>" or code in callbacks for code in codes):
        return
    runner.parent.switch()


def _note_collection(phase: str, info: dict[str, int]) -> None:
    global _collecting
    _collecting = phase == "start"
