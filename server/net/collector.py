"""Collecting garbage without ever going through the games that are being played.

Tables and sockets are freed by their reference counts. So an object is examined only while it is young, and is then
frozen. Should frozen cycles pile up after all, memory outgrows the work at hand, and only then is everything examined.
"""

import asyncio
import gc
import logging
import sys
from typing import NoReturn

THRESHOLDS = (1400, 0, 50_000)
"""For bursts between two ticks. With the 0, every second collection empties the middle generation too."""
TICK_SECONDS = 0.025
TICKS_A_CHECK = 2400
SPARE_BLOCKS = 1_000_000
"""Of Python's allocator. They are about 100 MB."""
BLOCKS_A_TASK = 4000
"""A duel has five tasks, one for its room and two for each socket, and ends at about 11,000 blocks."""

log = logging.getLogger(__name__)


async def keep_collecting() -> NoReturn:
    """By the clock, as Python's own trigger counts objects made less objects freed.

    A move frees about as many as it makes, so on a full server the young ones would pile up for a long pause.
    """
    needed = sys.getallocatedblocks()
    while True:
        for _ in range(TICKS_A_CHECK):
            await asyncio.sleep(TICK_SECONDS)
            gc.collect(1)
            gc.freeze()
        if sys.getallocatedblocks() > 2 * needed + SPARE_BLOCKS + BLOCKS_A_TASK * len(asyncio.all_tasks()):
            log.warning("memory has outgrown the load, and a full collection freed %d objects", collect_everything())
            needed = sys.getallocatedblocks()


def collect_everything() -> int:
    """How many objects were garbage. Every table waits for it, about half a millisecond for each live game."""
    gc.unfreeze()
    found = gc.collect()
    gc.freeze()
    return found
