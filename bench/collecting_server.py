"""The `tapedeck` command, with signals for its garbage collector.

SIGUSR1 forces `gc.collect()`. SIGUSR2 prints the longest collection so far in CPU seconds. It then examines the frozen
objects too, and prints how many were garbage and how long that took.
"""

import asyncio
import gc
import signal
import time
from collections.abc import Callable

from server.cli import main
from server.net.collector import collect_everything

_began = _longest = 0.0


def _time_collection(phase: str, info: dict[str, int]) -> None:
    global _began, _longest
    if phase == "start":
        _began = time.thread_time()
    elif gc.get_threshold() != _AT_START:
        _longest = max(_longest, time.thread_time() - _began)


def _on_signal(number: int, action: Callable[[], object]) -> None:
    """Not in the handler itself, which may run in the middle of another collection."""
    signal.signal(number, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(action))


def _report() -> None:
    longest, began = _longest, time.thread_time()
    print(longest, collect_everything(), time.thread_time() - began, flush=True)


if __name__ == "__main__":
    _AT_START = gc.get_threshold()
    gc.callbacks.append(_time_collection)
    _on_signal(signal.SIGUSR1, gc.collect)
    _on_signal(signal.SIGUSR2, _report)
    main()
