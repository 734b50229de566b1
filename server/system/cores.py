"""Spreads work over the machine's cores."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def map_on_all_cores(work: Callable[[T], R], items: Sequence[T], chunk: int) -> Iterator[R]:
    """The results in order. A chunk is about a second's work: a few of those are not worth starting processes for."""
    if len(items) <= 4 * chunk:
        yield from map(work, items)
        return
    # Forking is unsafe beside the thread that draws a progress bar.
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"))
    try:
        yield from pool.map(work, items, chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)
