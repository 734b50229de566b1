"""Spreads work over the machine's cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import Any, TypeVar

from server.system.garbage import collect_seldom

T = TypeVar("T")
R = TypeVar("R")

_CHUNKS_AHEAD = 16
"""For each process, so that one slow chunk leaves none of them idle."""
_MOST_ON_WINDOWS = 61
_work: Callable[[Any], Any]
"""In a worker. It is sent once, as it may hold much."""


def usable_cores() -> int:
    if affinity := getattr(os, "sched_getaffinity", None):
        return len(affinity(0))
    return min(os.cpu_count() or 1, _MOST_ON_WINDOWS)


def map_on_all_cores(
    work: Callable[[T], R], items: Sequence[T], chunk: int, cores: int | None = None, worth: int | None = None
) -> Generator[R, None, None]:
    """The results in order. Closing the iterator ends the processes at once.

    A chunk is up to about a second's work. Unless there are more items than `worth`, by default a few chunks, no
    process is started.
    """
    cores = cores or usable_cores()
    if cores == 1 or len(items) <= (4 * chunk if worth is None else worth):
        yield from map(work, items)
        return
    with workers(work, cores) as run:
        yield from run(items, chunk)


@contextmanager
def workers(work: Callable[[T], R], cores: int) -> Iterator[Callable[[Sequence[T], int], Iterator[R]]]:
    """Gives a function of items and a chunk size. The same processes serve each call, so their caches stay filled."""
    others = set(active_children())
    # Forking is unsafe beside the thread that draws a progress bar.
    pool = ProcessPoolExecutor(cores, get_context("spawn"), _begin, (work,))

    def run(items: Sequence[T], chunk: int) -> Iterator[R]:
        pending = deque[Future[list[R]]]()
        for start in range(0, len(items), chunk):
            pending.append(pool.submit(_do, items[start : start + chunk]))
            if len(pending) >= cores * _CHUNKS_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()

    try:
        yield run
    except BaseException:
        for process in set(active_children()) - others:
            process.terminate()
        raise
    finally:
        pool.shutdown()


def follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if the parent is killed."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()


def _begin(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    collect_seldom()
    follow_parent()


def _do(items: Sequence[Any]) -> list[Any]:
    return [_work(item) for item in items]
