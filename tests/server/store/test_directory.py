import pytest

from domain.cards.formats import DeckFormat
from domain.events.inputs import SeatSetup, Start
from domain.events.judging import Act, Judging
from server.model.judge_calls import JudgingFact
from server.model.table import Table
from server.model.table_facts import (
    AttendanceChanged,
    Ending,
    GameCommitted,
    MatchEnded,
    SeatLeft,
    SeatReserved,
    SeatTaken,
    Settings,
    TableOpened,
)
from server.store.commits import Committer
from server.store.store import Conflict, Store
from server.trust.statements import Signed, TableTerms
from tests.stored import having

BEGIN = GameCommitted("g", "00", "1", Start(()), Signed("", "", ""), TableTerms())


def sit(seat, player):
    return SeatTaken(seat, SeatSetup(player.title()), "hash", (), player=player)


def opened(store, id, *facts, at=1, tournament=None, **settings):
    table = Table(id)
    opening = TableOpened(at, 2, "come", DeckFormat.CASUAL, Settings(**settings), tournament)
    add(store, table, opening, AttendanceChanged(True), *facts)
    return table


def add(store, table, *facts):
    store.save(having(table, *facts))


def ids(page):
    return [listing.table for listing in page.entries]


def test_a_table_moves_from_list_to_list_as_its_match_goes_on(store):
    def lists():
        directory = store.directory
        pages = {
            "open": directory.open_tables(),
            "live": directory.live_tables(),
            "playing": directory.tables_of("ann", over=False),
            "played": directory.tables_of("ann", over=True),
            "results": directory.results(),
        }
        return {name for name, page in pages.items() if page.entries}

    table = opened(store, "t", listed=True)
    for facts, expected in [
        ([sit(0, "ann")], {"open", "playing"}),
        ([SeatLeft(0)], {"open"}),
        ([sit(0, "ann"), AttendanceChanged(False)], {"playing"}),
        ([AttendanceChanged(True), sit(1, "bo"), BEGIN], {"live", "playing"}),
        ([MatchEnded(9, (1,), Ending.CONCEDED)], {"played", "results"}),
    ]:
        add(store, table, *facts)
        assert lists() == expected
    [listing] = store.directory.results().entries
    assert ([seat.name for seat in listing.seats], listing.result.winners) == (["Ann", "Bo"], (1,))


def test_private_reserved_and_abandoned_tables_are_not_offered(store):
    opened(store, "private", sit(0, "ann"))
    opened(store, "reserved", sit(0, "bo"), SeatReserved(1, "yours"), listed=True)
    opened(store, "unwatched", sit(0, "cy"), sit(1, "di"), BEGIN, listed=True, spectators=False)
    opened(store, "abandoned", sit(0, "ann"), MatchEnded(2, (), Ending.ABANDONED), listed=True)
    directory = store.directory
    assert ids(directory.open_tables()) == ids(directory.live_tables()) == ids(directory.results()) == []
    assert (ids(directory.tables_of("ann", over=False)), ids(directory.tables_of("ann", over=True))) == (
        ["private"],
        [],
    )
    assert len(directory.tables().entries) == 4


def test_a_listing_holds_no_secret(store):
    opened(store, "t", sit(0, "ann"), SeatReserved(1, "yours"), listed=True)
    assert ids(store.directory.tables()) == ["t"]
    stored = str(store.database.query("SELECT * FROM listings"))
    assert "Ann" in stored
    assert [secret for secret in ("come", "yours", "hash") if secret in stored] == []


def test_pages_neither_skip_nor_repeat_tables_that_were_opened_together(store):
    for number in range(7):
        opened(store, f"t{number}", at=8 + number // 2, listed=True)
    pages = [store.directory.open_tables(limit=3)]
    while pages[-1].next:
        pages.append(store.directory.open_tables(pages[-1].next, limit=3))
    assert [ids(page) for page in pages] == [["t6", "t5", "t4"], ["t3", "t2", "t1"], ["t0"]]
    assert ids(store.directory.open_tables("\0")) == ids(store.directory.tables_of("%\0", over=True)) == []


def test_a_tournament_has_its_own_results(store):
    opened(store, "done", MatchEnded(2, (0,), Ending.PLAYED), tournament="cup")
    opened(store, "going", at=2, tournament="cup")
    opened(store, "other", MatchEnded(3, (0,), Ending.PLAYED), tournament="cup 2")
    assert (ids(store.directory.results("cup")), ids(store.directory.results())) == (["done"], ["other", "done"])


def test_the_call_that_has_waited_longest_comes_first(store):
    for id, at in ("later", 20), ("first", 10):
        opened(store, id, JudgingFact(at, Judging(Act.CALLED, player=0), "help"))
    assert ids(store.directory.calls()) == ["first", "later"]


async def test_a_write_that_conflicts_leaves_the_directory_as_it_was(store):
    table, rival = opened(store, "t", listed=True), store.table("t")
    committer = Committer(store)
    await committer.commit(having(table, sit(0, "ann")))
    with pytest.raises(Conflict):
        await committer.commit(having(rival, sit(0, "bo")))
    assert [listing.seats[0].name for listing in store.directory.open_tables().entries] == ["Ann"]


@pytest.mark.parametrize("damage", ["DROP TABLE listings", "DELETE FROM listings"])
def test_a_deleted_directory_is_rebuilt_from_the_log(store, url, damage):
    opened(store, "open", sit(0, "ann"), listed=True)
    opened(store, "over", sit(0, "ann"), sit(1, "bo"), BEGIN, MatchEnded(2, (0,), Ending.PLAYED), tournament="cup")
    assert ids(store.directory.results()) == ["over"]
    before = set(store.database.query("SELECT * FROM listings"))
    store.database.change((damage, ()))
    with Store(url) as reopened:
        assert ids(reopened.directory.open_tables()) == ["open"]
        assert set(reopened.database.query("SELECT * FROM listings")) == before


async def test_a_directory_that_is_dropped_under_a_server_is_rebuilt_when_it_is_next_read(store):
    table = opened(store, "t", listed=True)
    store.begin_serving()
    store.database.change(("DROP TABLE listings", ()))
    await Committer(store).commit(having(table, sit(0, "ann")))
    assert ids(store.directory.tables_of("ann", over=False)) == ["t"]
