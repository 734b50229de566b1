"""What `/metrics` reports. With several workers each writes to a shared folder, so that any of them reports the sum."""

import asyncio
import gc
import mmap
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, disable_created_metrics, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_TICK_SECONDS = 0.25

disable_created_metrics()  # type: ignore[no-untyped-call]
_own = CollectorRegistry()


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(f"tapedeck_{name}", meaning, labels, registry=_own)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(f"tapedeck_{name}", meaning, registry=_own, multiprocess_mode="livesum")


def _histogram(name: str, meaning: str, *labels: str) -> Histogram:
    return Histogram(f"tapedeck_{name}", meaning, labels, registry=_own, buckets=_SECONDS)


SOCKETS = _gauge("sockets", "Open WebSockets.")
TABLES = _gauge("tables", "Tables in memory.")
MEMORY = _gauge("resident_bytes", "Resident memory of the serving processes.")
CPU_SECONDS = _counter("cpu_seconds", "CPU time of the serving processes.")
REQUEST_SECONDS = _histogram("request_seconds", "From reading a request to storing and answering it.", "type")
REFUSALS = _counter("refusals", "Requests turned down.", "code")
DROPS = _counter("dropped_connections", "Connections refused or closed for passing a limit.", "limit")
LAG_SECONDS = _histogram("loop_lag_seconds", "How late the event loop was for a timer.")
COLLECTION_SECONDS = _histogram("collection_seconds", "Pauses to collect garbage.", "generation")
COMMIT_SECONDS = _histogram("commit_seconds", "The time of one grouped commit.")
RECORDS = _counter("records", "Moves and other facts stored.")
PACKED_GAMES = _counter("packed_games", "Finished games whose moves were compressed.")
COMMIT_FAILURES = _counter("commit_failures", "Commits that the store refused.")
ENGINE_FAULTS = _counter("engine_faults", "Moves dropped because the rules engine failed.")


def exposition() -> bytes:
    if _SHARED_FOLDER not in os.environ:
        return generate_latest(_own)
    summed = CollectorRegistry()
    MultiProcessCollector(summed)  # type: ignore[no-untyped-call]
    return generate_latest(summed)


async def sample(tables: Callable[[], int]) -> None:
    """Keeps the figures that nothing else counts, until it is cancelled."""
    with _timing_collections() as pauses:
        await _sample(tables, pauses)


@contextmanager
def _timing_collections() -> Iterator[list[tuple[int, float]]]:
    """A collection can start while a metric's lock is held, so its pause is only noted here."""
    pauses: list[tuple[int, float]] = []
    began = 0.0

    def note(phase: str, info: dict[str, int]) -> None:
        nonlocal began
        if phase == "start":
            began = time.monotonic()
        else:
            pauses.append((info["generation"], time.monotonic() - began))

    gc.callbacks.append(note)
    try:
        yield pauses
    finally:
        gc.callbacks.remove(note)


async def _sample(tables: Callable[[], int], pauses: list[tuple[int, float]]) -> None:
    cpu = 0.0
    while True:
        while pauses:
            generation, seconds = pauses.pop()
            COLLECTION_SECONDS.labels(generation).observe(seconds)
        TABLES.set(tables())
        CPU_SECONDS.inc((now := time.process_time()) - cpu)
        cpu = now
        # The library's own collector lists every open socket, and cannot be summed over workers.
        with suppress(OSError):
            MEMORY.set(int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE)
        due = time.monotonic() + _TICK_SECONDS
        await asyncio.sleep(_TICK_SECONDS)
        LAG_SECONDS.observe(max(0, time.monotonic() - due))


@contextmanager
def shared_metrics() -> Iterator[Callable[[int], None]]:
    """For a process that spawns workers. It calls the result with the id of each one that ends."""
    with tempfile.TemporaryDirectory(prefix="tapedeck-metrics-") as folder:
        os.environ[_SHARED_FOLDER] = folder
        try:
            yield mark_process_dead
        finally:
            del os.environ[_SHARED_FOLDER]
