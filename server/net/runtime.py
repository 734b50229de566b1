"""The event loop and process settings for holding thousands of sockets, as the server and the load test both do."""

import asyncio
import gc
import sys
from contextlib import suppress

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    import resource

    from uvloop import new_event_loop

COLLECTIONS = (700, 0, 50_000)
"""For `gc.set_threshold`. With the 0, every second collection empties the middle generation, which keeps it small."""


def runner() -> asyncio.Runner:
    if sys.platform != "win32":
        # The usual soft limit of 1,024 descriptors is about 500 games.
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    # Every table waits for a collection, a microsecond or two for each object. So the young ones are kept small, and
    # a full one is rare: tables and sockets are freed by their reference counts, and leave it nothing to find.
    gc.freeze()
    gc.set_threshold(*COLLECTIONS)
    return asyncio.Runner(loop_factory=new_event_loop)


def most_descriptors() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft
