import time

import pytest

from domain.cards.formats import DeckFormat
from server.cluster import leases as module
from server.cluster.leases import Leases
from server.model.table import Table
from server.model.table_facts import AttendanceChanged, Settings, TableOpened
from server.rooms.rooms import Rooms
from server.rooms.serving import serving
from server.store.commits import Committer
from server.store.database import Deposed
from server.store.store import Store
from tests.stored import having


@pytest.fixture
def servers(postgres_url):
    with Store(postgres_url, create=True) as first, Store(postgres_url) as second:
        for id, attended in ("tended", True), ("quiet", False):
            table = Table(id)
            opening = TableOpened(1, 2, "come", DeckFormat.CASUAL, Settings(listed=True))
            first.save(having(table, opening, AttendanceChanged(attended)))
        first.begin_serving()
        one, two = Leases(first.database), Leases(second.database)
        one.repair()
        one.take("one")
        two.take("two")
        yield one, two, first


def expire(store, leases):
    store.database.change(("UPDATE servers SET alive = 7, renewed = 0 WHERE id = ?", [leases.id]))


def test_a_table_has_one_owner_until_that_lets_go(servers):
    one, two, _ = servers
    assert [leases.claim("quiet").address for leases in (one, two, one)] == ["one"] * 3
    one.release("quiet", failed=False)
    one.renew()
    assert two.claim("quiet") == (two.id, "two", None)


def test_a_table_that_is_entered_again_before_its_release_is_kept(servers):
    one, *_ = servers
    one.claim("quiet")
    one.release("quiet", failed=False)
    one.claim("quiet")
    one.renew()
    assert one.held() == {"quiet"}


def test_only_tables_where_something_can_fall_due_are_left_for_adoption(servers):
    one, two, store = servers
    one.claim("tended"), one.claim("quiet")
    expire(store, one)
    assert two.servers(end_expired=False) == {one.id, two.id}
    assert two.servers(end_expired=True) == {two.id}
    assert two.orphans(9) == ["tended"]
    assert (one.claim("tended"), two.claim("tended").unowned_since, two.orphans(9)) == (None, 7, [])


def test_a_table_whose_room_failed_rests_before_it_is_adopted(servers, monkeypatch):
    one, two, _ = servers
    one.claim("tended")
    one.release("tended", failed=True)
    one.renew()
    assert two.orphans(9) == []
    later = module.now() + module.FAILED_TABLE_REST_MS
    monkeypatch.setattr(module, "now", lambda: later)
    assert two.orphans(9) == ["tended"]


async def test_the_database_takes_nothing_from_a_server_whose_lease_has_ended(servers):
    one, two, store = servers
    table, listed = store.table("tended"), store.directory.open_tables()
    expire(store, one)
    two.servers(end_expired=True)
    with pytest.raises(Deposed):
        await store.save_served(having(table, AttendanceChanged(False)).collect_events())
    assert (store.table("tended").attended, store.directory.open_tables()) == (True, listed)


async def test_a_server_whose_event_loop_is_busy_keeps_its_lease(postgres_url):
    with Store(postgres_url, create=True) as store:
        async with serving(Rooms(store, Committer(store), [])) as rooms:
            expire(store, rooms.leases)
            for _ in range(2000):
                if renewed := store.database.query("SELECT renewed FROM servers")[0][0]:
                    break
                time.sleep(0.01)
            assert renewed
