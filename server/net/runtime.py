"""The event loop and process settings for holding thousands of sockets, as the server and the load test both do."""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from server.net.collector import THRESHOLDS, keep_collecting

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    import resource

    from uvloop import new_event_loop


@contextmanager
def runner() -> Iterator[asyncio.Runner]:
    if sys.platform != "win32":
        # The usual soft limit of 1,024 descriptors is about 500 games.
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    with asyncio.Runner(loop_factory=new_event_loop) as run:
        collecting = run.get_loop().create_task(keep_collecting())
        try:
            yield run
        finally:
            collecting.cancel()


def most_descriptors() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft
