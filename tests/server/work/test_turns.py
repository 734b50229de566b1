import asyncio
from types import SimpleNamespace
from weakref import WeakSet

import pytest

from server.system.rejections import Rejected
from server.work import loop
from server.work.accounts import Account, bill, in_turn_with, on_behalf_of, payer, work_for
from server.work.turns import Pace, Quota, Turns


async def use(turns, account, name, order, slices=1):
    work_for(account)
    for _ in range(slices):
        async with turns.turn() as charged:
            order.append(name)
            await asyncio.sleep(0)
            charged.charge(1)


async def test_a_newcomer_goes_before_all_the_connections_of_a_busy_address():
    turns, order, busy = Turns(), [], Account()
    busy_work = [use(turns, Account(busy), "busy", order, 3) for _ in range(32)]
    await asyncio.gather(*busy_work, use(turns, Account(Account()), "new", order, 4))
    assert order[:8].count("new") == 4


async def test_whoever_has_had_less_keeps_the_turn_until_it_has_had_as_much():
    turns, order, heavy = Turns(), [], Account()
    heavy.charge(100)
    await asyncio.gather(use(turns, heavy, "heavy", order, 3), use(turns, Account(), "light", order, 3))
    assert order == ["heavy", "light", "light", "light", "heavy", "heavy"]


async def test_the_connections_of_one_address_share_its_turns():
    turns, order, shop = Turns(), [], Account()
    await asyncio.gather(use(turns, Account(shop), "long", order, 9), use(turns, Account(shop), "short", order))
    assert order.index("short") == 1


async def test_one_client_never_holds_two_places():
    turns, order, busy = Turns(places=2), [], Account()
    work_for(Account(busy))
    async with turns.turn():
        second = asyncio.create_task(use(turns, Account(busy), "busy", order))
        await asyncio.create_task(use(turns, Account(), "other", order))
        assert order == ["other"]
    await second


@pytest.mark.parametrize("delay", range(4))
async def test_a_place_is_not_lost_with_one_who_stops_waiting(delay):
    turns, order = Turns(), []
    async with turns.turn():
        gone = asyncio.create_task(use(turns, Account(), "gone", order, 9))
        await asyncio.sleep(0)
    for _ in range(delay):
        await asyncio.sleep(0)
    gone.cancel()
    await use(turns, Account(), "next", order)
    assert order[-1] == "next"


async def test_a_quota_refuses_only_the_client_that_has_used_it_up():
    quota, busy = Quota(1, "checks"), Account()
    work_for(Account(busy))
    with quota.one():
        work_for(Account(Account()))
        with quota.one():
            work_for(Account(busy))
            with pytest.raises(Rejected, match="already has 1 checks"), quota.one():
                pass
    with quota.one():
        pass


def test_an_address_pays_for_what_its_request_did_not_cover():
    spent = []
    account = Account(Account(spend=spent.append))
    account.prepaid(100)
    for seconds in (0.0625, 0.0625, 4):
        account.charge(seconds)
    assert spent == [25, 4000]


async def test_the_loop_comes_round_between_slices_however_many_have_work(monkeypatch):
    monkeypatch.setattr(loop, "MOST_SECONDS_A_ROUND", 0)
    monkeypatch.setattr(loop, "SLICE_SECONDS", 0)
    order = []

    def steps():
        for _ in range(3):
            order.append("step")
            yield

    work = asyncio.gather(*(loop.on_loop(steps()) for _ in range(5)))
    while not work.done():
        order.append("table")
        await asyncio.sleep(0)
    assert order.count("step") == 15
    assert "step step" not in " ".join(order)


async def test_a_client_with_much_past_work_still_gets_every_other_slice(monkeypatch):
    monkeypatch.setattr(loop, "SLICE_SECONDS", 0)
    order, busy = [], Account()
    busy.charge(100)

    async def work(name, account):
        work_for(account)
        await loop.on_loop(order.append(name) for _ in range(20))

    await asyncio.gather(work("new", Account()), work("busy", busy))
    assert order[:20].count("busy") >= 9


async def test_what_a_client_sets_off_takes_turns_as_its_address_and_costs_no_points():
    spent, client, own = [], Owner(), payer()
    address = Account(spend=spent.append)
    bill(client, Account(address))
    with in_turn_with(client):
        assert payer().client is address
        payer().charge(5)
    assert (payer(), spent) == (own, [])


async def test_long_work_gets_its_share_of_a_busy_server(monkeypatch):
    clock, rounds = SimpleNamespace(now=0.0), 0
    monkeypatch.setattr(loop, "time", SimpleNamespace(thread_time=lambda: clock.now, monotonic=lambda: 0))

    def read_a_table():
        clock.now += 0.001
        yield

    work = asyncio.gather(*(loop.on_loop(read_a_table()) for _ in range(150)))
    while not work.done():
        clock.now, rounds = clock.now + 0.3, rounds + 1
        await asyncio.sleep(0)
    assert 10 <= rounds <= 15


async def test_jobs_that_arrive_together_each_get_a_round_of_the_loop():
    pace, order = Pace(), []

    async def job():
        await pace.wait()
        order.append("job")

    jobs = asyncio.gather(*(job() for _ in range(20)))
    while not jobs.done():
        order.append("table")
        await asyncio.sleep(0)
    assert order.count("job") == 20
    assert "job job" not in " ".join(order)


class Owner:
    pass


async def test_a_table_works_on_a_clients_account_only_for_as_long_as_it_says():
    client, account, own = Owner(), Account(), payer()
    bill(client, account)
    with on_behalf_of(client):
        assert payer() is account
    assert payer() is own


async def test_items_are_freed_a_slice_at_a_time_once_their_owner_is_gone(monkeypatch):
    monkeypatch.setattr(loop, "SLICE_SECONDS", 0)
    owner, items, counts = Owner(), [Owner(), Owner(), Owner()], set()
    alive = WeakSet(items)
    loop.free_in_slices(owner, items)
    del items
    for _ in range(10):
        await asyncio.sleep(0)
    assert len(alive) == 3
    del owner
    for _ in range(30):
        counts.add(len(alive))
        await asyncio.sleep(0)
    assert counts == {3, 2, 1, 0}


async def test_a_list_that_another_still_reads_outlasts_its_owner():
    items = [1, 2, 3]
    loop.free_in_slices(Owner(), items)
    for _ in range(30):
        await asyncio.sleep(0)
    assert items == [1, 2, 3]
