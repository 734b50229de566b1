import asyncio
import gc
import importlib
import time
import weakref

import pytest

from server.work.accounts import Account, bill, payer
from server.work.suspending import STEP_SECONDS, Budget, OverBudget, in_slices


def spin(until):
    while not until():
        pass
    return "done"


def spin_for_slices(count):
    end = time.thread_time() + count * STEP_SECONDS
    spin(lambda: time.thread_time() > end)


async def test_work_that_never_gives_way_by_itself_lets_other_work_run():
    flags = []
    first = asyncio.create_task(in_slices(lambda: spin(lambda: len(flags) == 2)))
    second = asyncio.create_task(in_slices(lambda: flags.append(spin(lambda: flags))))
    await asyncio.sleep(0)
    await in_slices(lambda: flags.append("short"))
    assert await asyncio.gather(first, second) == ["done", None]
    assert flags == ["short", "done"]


async def test_time_in_which_the_process_did_not_run_makes_no_work_long():
    others_ran = []
    asyncio.get_running_loop().call_soon(others_ran.append, True)
    assert await in_slices(lambda: time.sleep(2 * STEP_SECONDS) or not others_ran)


class Socket:
    def __init__(self, address):
        bill(self, Account(address))


async def at_table(socket, work):
    payer().join_address_of(socket)
    await in_slices(work)


async def test_many_tables_of_one_address_do_not_all_begin_before_a_table_of_another():
    spent, begun = [], []
    crowd, other = Socket(Account(spend=spent.append)), Socket(Account())
    tables = [at_table(crowd, lambda: begun.append("crowd") or spin_for_slices(3)) for _ in range(10)]
    await asyncio.gather(*tables, at_table(other, lambda: begun.append("other")))
    assert begun == ["crowd", "other", *["crowd"] * 9]
    assert not spent


async def test_a_failure_reaches_the_caller_from_any_slice():
    for slices in 0, 3:
        with pytest.raises(ZeroDivisionError):
            await in_slices(lambda slices=slices: spin_for_slices(slices) or 1 / 0)
    assert await in_slices(lambda: 7) == 7


async def test_work_is_stopped_at_its_budget_of_time_or_of_memory():
    with pytest.raises(OverBudget, match=r"more than 0\.02 seconds"):
        await in_slices(lambda: spin(bool), Budget(0.02, 1000))
    kept = []
    with pytest.raises(OverBudget, match="more than 20 MiB"):
        await in_slices(lambda: spin(lambda: kept.append(b"x" * 2**16)), Budget(60, 20))


async def test_work_ends_with_the_task_that_waits_for_it():
    ended = []

    def endless():
        try:
            spin(bool)
        finally:
            ended.append(True)

    task = asyncio.create_task(in_slices(endless))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert ended


async def test_work_is_not_suspended_in_a_collection_or_an_import(tmp_path, monkeypatch):
    others_ran = []

    def slow():
        others_ran.clear()
        spin_for_slices(15)
        return not others_ran

    async def other():
        while True:
            others_ran.append(True)
            await asyncio.sleep(0)

    class Cycle:
        def __del__(self):
            alone.append(slow())

    def collect():
        cycle = Cycle()
        cycle.itself = cycle
        del cycle
        gc.callbacks.insert(0, lambda phase, _: phase == "start" and alone.append(slow()))
        try:
            gc.collect(0)
        finally:
            del gc.callbacks[0]
        gc.collect()

    (tmp_path / "slow_module.py").write_text("import builtins\nalone = builtins.slow()\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("builtins.slow", slow, raising=False)
    alone, task = [], asyncio.create_task(other())
    await in_slices(collect)
    alone.append(await in_slices(lambda: importlib.import_module("slow_module").alone))
    alone.append(await in_slices(slow))
    task.cancel()
    assert alone[-3:] == [True, True, False]
    assert all(alone[:-1])


async def test_nothing_of_the_work_is_kept():
    class Thing:
        pass

    thing = Thing()
    alive = weakref.ref(thing)
    assert await in_slices(lambda thing=thing: thing) is thing
    del thing
    assert alive() is None
