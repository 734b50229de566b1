import asyncio
import os
from contextlib import closing
from random import Random

import psutil
import pytest

from domain.state.state import State
from server.bots import levels, thinkers
from server.bots.smart import SmartBot
from server.bots.thinkers import GameCopy, Thinkers
from server.work import worker as workers
from server.work.accounts import Account, bill
from server.work.slices import at_once
from server.work.worker import Worker

BUSY_BOARD = "4 Mountain; 2 Hill Giant; hand: Lightning Bolt; Firebolt; Mountain; Hill Giant"


@pytest.fixture(scope="module")
def pool():
    with closing(Thinkers()) as pool:
        yield pool


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(thinkers, "LONGEST_WAIT", None)


def bot_for(player):
    return SmartBot(player.seat, Random(0), levels.NORMAL)


async def searched(copy, player):
    picks, _ = await copy.search(bot_for(player), copy.engine.progress())
    return picks


def kept():
    """In a worker, besides the job that asks."""
    return len(workers._kept) - 1


async def kept_in(pool):
    return await pool.run(lambda worker, _: worker.run(kept))


async def test_a_search_whose_process_is_killed_gives_the_same_answer_from_another(pool, table, monkeypatch):
    bot, _ = table(bot=BUSY_BOARD, them="Grizzly Bears; Serra Angel")
    real = Worker._slice

    async def killed_after_its_first_slice(worker, steps, call):
        if call is None:
            monkeypatch.setattr(Worker, "_slice", real)
            psutil.Process(await worker.run(os.getpid)).kill()
        return await real(worker, steps, call)

    monkeypatch.setattr(Worker, "_slice", killed_after_its_first_slice)
    picks = await searched(GameCopy(pool, table.engine), bot)
    assert Worker._slice is real
    assert picks == bot_for(bot).search(table.engine) != ()


async def test_a_copy_outlasts_a_search_that_is_called_off_and_leaves_nothing_behind(pool, table, monkeypatch):
    bot, _ = table(bot=BUSY_BOARD, them="Grizzly Bears; Serra Angel")
    monkeypatch.setattr(thinkers, "_EVENTS_AT_ONCE", 4)
    copy, real = GameCopy(pool, table.engine), Worker._slice

    async def called_off_after_its_first_slice(worker, steps, call):
        if call and call.job is thinkers._search:
            asyncio.current_task().half_done = True
        elif getattr(asyncio.current_task(), "half_done", False):
            asyncio.current_task().cancel()
        return await real(worker, steps, call)

    with monkeypatch.context() as patch:
        patch.setattr(Worker, "_slice", called_off_after_its_first_slice)
        with pytest.raises(asyncio.CancelledError):
            await asyncio.create_task(searched(copy, bot))
    bot.play("Mountain")
    assert await searched(copy, bot) == bot_for(bot).search(table.engine)
    before = await kept_in(pool)
    copy.free()
    assert await kept_in(pool) == before - 1


async def test_a_crowd_shares_the_steps_of_one_and_a_client_with_many_tables_gets_no_more(monkeypatch):
    monkeypatch.setattr(Worker, "prepare", lambda *_: None)
    pool, done, crowd, shares = Thinkers(), asyncio.Event(), Account(), []

    async def job(worker, share):
        shares.append(share)
        await done.wait()

    jobs = [asyncio.create_task(pool.run(job)) for _ in range(51)]
    for task in jobs[:50]:
        bill(task, Account(crowd))
    await asyncio.sleep(0)
    done.set()
    await asyncio.gather(*jobs)
    await pool.run(job)
    assert shares == [*(1 / waiting for waiting in range(1, 51)), 1 / 2, 1]


async def test_another_process_is_started_once_the_first_is_busy_and_used_once_it_is_ready(monkeypatch):
    started, ready, used, done = [], set(), [], asyncio.Event()
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    monkeypatch.setattr(Worker, "prepare", lambda worker, _: worker in started or started.append(worker))
    monkeypatch.setattr(Worker, "ready", property(ready.__contains__))

    async def job(worker, share):
        used.append(started.index(worker))
        await done.wait()

    pool, jobs = Thinkers(), []
    pool.prepare()
    for count in (1, 1, 2):
        ready.update(started[:count])
        jobs.append(asyncio.create_task(pool.run(job)))
        await asyncio.sleep(0)
    done.set()
    await asyncio.gather(*jobs)
    assert (used, len(started)) == ([0, 0, 1], 2)


def test_in_a_large_crowd_a_bot_tries_no_lines(table, monkeypatch):
    bot, _ = table(bot="hand: Mountain", them="")
    monkeypatch.setattr(SmartBot, "search", lambda *_: 1 / 0)
    picks, _ = at_once(thinkers._search(State(), table.state.log, table.engine.progress(), bot_for(bot), 1 / 50))
    assert table.prompt.actions[picks[0]].kind == "play_land"


async def test_a_process_that_never_answers_is_not_waited_for(pool, table, monkeypatch):
    bot, _ = table(bot=BUSY_BOARD, them="")
    monkeypatch.setattr(thinkers, "LONGEST_WAIT", 0)
    monkeypatch.setattr(Worker, "_slice", lambda *_: asyncio.Event().wait())
    assert await GameCopy(pool, table.engine).search(bot_for(bot), table.engine.progress()) is None
