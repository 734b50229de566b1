"""The `tapedeck` command, which on SIGUSR1 prints the longest that its event loop has been held since the last."""

import asyncio
import signal
import time
from collections.abc import Callable

from server.cli import main
from server.system import metrics

_sample = metrics.sample


async def _watch(tables: Callable[[], int]) -> None:
    """In CPU time of the whole process, so a thread that holds the GIL counts, and a busy machine does not."""
    longest, asked = 0.0, asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, asked.set)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_sample(tables))
        while True:
            began = time.process_time()
            await asyncio.sleep(0.001)
            longest = max(longest, time.process_time() - began)
            if asked.is_set():
                print(longest, flush=True)
                longest = 0.0
                asked.clear()


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, lambda *_: print(0, flush=True))
    metrics.sample = _watch
    main()
