import asyncio
import os
import time

import pytest

from server.system.rejections import ErrorCode, Rejected
from server.work import worker as workers
from server.work.accounts import Account, work_for
from server.work.worker import Worker


@pytest.fixture
def worker():
    yield (worker := Worker("tests"))
    worker.close()


def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        yield


def burn_and_fail(seconds):
    yield from burn(seconds)
    raise Rejected(ErrorCode.NOT_NOW, "no")


def until_filled(box):
    while not box:
        yield
    return box[0]


def lists_kept():
    return sum(isinstance(each, list) for each in workers._kept.values())


async def test_a_job_that_goes_on_does_not_keep_another_from_running(worker):
    box = await worker.keep(list)
    waiting = asyncio.create_task(worker.apply(box, until_filled))
    await asyncio.sleep(0)
    await worker.apply(box, list.append, 7)
    assert await waiting == 7


async def test_work_is_charged_also_when_it_fails(worker):
    spent = []
    work_for(Account(Account(spend=spent.append)))
    await worker.run(burn, 0.1)
    with pytest.raises(Rejected, match="no") as refused:
        await worker.run(burn_and_fail, 0.1)
    assert refused.value.code is ErrorCode.NOT_NOW
    assert sum(spent) >= 180


async def test_what_is_kept_goes_when_nothing_stands_for_it(worker):
    box = await worker.keep(list)
    assert await worker.run(lists_kept) == 1
    del box
    assert await worker.run(lists_kept) == 0


async def test_a_worker_that_dies_loses_what_it_kept_and_is_replaced(worker):
    box = await worker.keep(list)
    with pytest.raises(Rejected, match="interrupted"):
        await worker.run(os._exit, 1)
    assert box.lost
    with pytest.raises(Rejected, match="interrupted"):
        await worker.apply(box, len)
    assert await worker.run(abs, -3) == 3
