import asyncio
import gc
import weakref

import pytest

from server.net import collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def ticks(monkeypatch):
    """Lets the collector take some."""
    monkeypatch.setattr(collector, "TICK_SECONDS", 0)
    monkeypatch.setattr(collector, "TICKS_A_CHECK", 2)
    task = asyncio.create_task(collector.keep_collecting())

    async def ticks():
        for _ in range(6):
            await asyncio.sleep(0)

    await ticks()
    yield ticks
    task.cancel()
    gc.unfreeze()


async def test_a_young_cycle_is_freed_and_what_lives_on_is_never_examined_again(ticks):
    young, live = weakref.ref(Cycle()), Cycle()
    await ticks()
    assert young() is None
    assert not any(each is live for each in gc.get_objects())


async def test_frozen_cycles_are_freed_once_memory_has_outgrown_the_load(ticks, monkeypatch, caplog):
    old = weakref.ref(cycle := Cycle())
    await ticks()
    del cycle
    await ticks()
    assert old() is not None
    blocks = 3 * collector.sys.getallocatedblocks() + 2 * collector.SPARE_BLOCKS
    monkeypatch.setattr(collector.sys, "getallocatedblocks", lambda: blocks)
    await ticks()
    assert old() is None
    assert caplog.text.count("memory has outgrown the load") == 1
