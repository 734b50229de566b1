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


def runner() -> asyncio.Runner:
    if sys.platform != "win32":
        # The usual soft limit of 1,024 descriptors is about 500 games.
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    # Live games are many long-lived objects and little cyclic garbage, so the default thresholds mostly waste time.
    gc.set_threshold(50_000, 20, 20)
    return asyncio.Runner(loop_factory=new_event_loop)


def most_descriptors() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else soft
