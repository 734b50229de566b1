"""Another process that does clients' work. In a thread, that work would hold the GIL against every table."""

import asyncio
import time
import traceback
import weakref
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from itertools import count
from multiprocessing import get_context
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

import psutil

from server.system.cores import follow_parent
from server.system.garbage import collect_seldom
from server.system.rejections import ErrorCode, Rejected
from server.work.slices import Steps, advance
from server.work.turns import Turns

SLICE_SECONDS = 0.02

P = ParamSpec("P")
T = TypeVar("T")
K = TypeVar("K")
_numbers = count()


class _Process:
    def __init__(self, low_priority: bool) -> None:
        self.pool = ProcessPoolExecutor(1, get_context("spawn"), _begin, (low_priority,))
        self.unwanted: list[int] = []
        """What it keeps that the server no longer refers to."""
        self.prepared: Future[None] | None = None
        self.ended = False


class Kept(Generic[K]):
    """Stands for an object that lives in a worker for as long as this does."""

    def __init__(self, process: _Process) -> None:
        self.process, self.number = process, next(_numbers)
        weakref.finalize(self, process.unwanted.append, self.number)

    @property
    def lost(self) -> bool:
        return self.process.ended

    def free(self) -> None:
        """Otherwise the worker hears only with its next job that the object is no longer wanted."""
        with suppress(RuntimeError):  # The process has ended, and the object with it.
            self.process.pool.submit(_forget, [self.number])


class Worker:
    """It is started on first use, and again if it dies. Jobs are functions of a module, and take turns at it."""

    def __init__(self, jobs: str, *, low_priority: bool = False) -> None:
        """`jobs` names them in refusals."""
        self._jobs, self._low_priority = jobs, low_priority
        self._process: _Process | None = None
        self._turns = Turns()

    @property
    def ready(self) -> bool:
        """Its process has done what `prepare` gave it."""
        return bool(self._process and self._process.prepared and self._process.prepared.done())

    def prepare(self, job: Callable[[], None]) -> None:
        """Starts the process with that job, unless it has been started. Nobody waits for it."""
        if self._process is None:
            process = self._started()
            process.prepared = process.pool.submit(job)

    async def run(self, job: Callable[P, Steps[T] | T], /, *arguments: P.args, **options: P.kwargs) -> T:
        result: T = await self._finish(self._started(), _Call(job, arguments, options))
        return result

    async def keep(self, job: Callable[P, Steps[K] | K], /, *arguments: P.args, **options: P.kwargs) -> Kept[K]:
        """The job's result stays in the worker."""
        kept: Kept[K] = Kept(self._started())
        await self._finish(kept.process, _Call(job, arguments, options, keep_as=kept.number))
        return kept

    async def apply(
        self, kept: Kept[K], job: Callable[Concatenate[K, P], Steps[T] | T], /, *arguments: P.args, **options: P.kwargs
    ) -> T:
        """The job's first argument is what is kept."""
        result: T = await self._finish(kept.process, _Call(job, arguments, options, subject=kept.number))
        return result

    async def derive(
        self, kept: Kept[K], job: Callable[Concatenate[K, P], Steps[T] | T], /, *arguments: P.args, **options: P.kwargs
    ) -> Kept[T]:
        """As `apply`, but the result stays in the worker."""
        made: Kept[T] = Kept(kept.process)
        await self._finish(kept.process, _Call(job, arguments, options, subject=kept.number, keep_as=made.number))
        return made

    def close(self) -> None:
        if process := self._process:
            process.ended = True
            process.pool.shutdown(wait=False)
        self._process = None

    def _started(self) -> _Process:
        self._process = self._process or _Process(self._low_priority)
        return self._process

    async def _finish(self, process: _Process, call: "_Call") -> Any:
        steps: Kept[Steps[object]] = Kept(process)
        try:
            done = await self._slice(steps, call)
            while not (done.outcome or done.error):
                done = await self._slice(steps, None)
        except asyncio.CancelledError:
            steps.free()
            raise
        if done.error:
            raise done.error
        assert done.outcome
        return done.outcome[0]

    async def _slice(self, steps: Kept[Steps[object]], call: "_Call | None") -> "_Slice":
        process = steps.process
        async with self._turns.turn() as account:
            if not process.ended:
                unwanted = process.unwanted[:]
                try:
                    done = await asyncio.wrap_future(process.pool.submit(_work, steps.number, call, unwanted))
                except BrokenProcessPool:
                    if self._process is process:
                        self.close()
                else:
                    del process.unwanted[: len(unwanted)]
                    account.charge(done.seconds)
                    return done
        raise Rejected(ErrorCode.UNAVAILABLE, f"the process that does {self._jobs} was interrupted: try again")


class _Call(NamedTuple):
    job: Callable[..., Any]
    arguments: tuple[object, ...]
    options: dict[str, object]
    subject: int | None = None
    keep_as: int | None = None


class _Slice(NamedTuple):
    seconds: float
    outcome: tuple[object] | None = None
    error: Exception | None = None


_kept: dict[int, Any] = {}
"""In the worker."""


def _forget(unwanted: list[int]) -> None:
    for each in unwanted:
        _kept.pop(each, None)


def _work(number: int, call: _Call | None, unwanted: list[int]) -> _Slice:
    _forget(unwanted)
    if call:
        _kept[number] = _steps(call)
    began = time.thread_time()
    try:
        outcome = advance(_kept[number], SLICE_SECONDS)
    except Exception as error:
        # It is returned, because work that fails is paid for too. A traceback cannot be pickled.
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return _Slice(time.thread_time() - began, error=error)
    return _Slice(time.thread_time() - began, outcome)


def _steps(call: _Call) -> Steps[object]:
    subject = () if call.subject is None else (_kept[call.subject],)
    result = call.job(*subject, *call.arguments, **call.options)
    if isinstance(result, Generator):
        result = yield from result
    if call.keep_as is None:
        return result
    _kept[call.keep_as] = result
    return None


def _begin(low_priority: bool) -> None:
    follow_parent()
    collect_seldom()
    if low_priority:
        process = psutil.Process()
        process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or min(19, process.nice() + 5))
