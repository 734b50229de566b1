import asyncio
import stat
import sys

import pytest
from eventsourcing.persistence import OperationalError, StoredEvent

from domain.cards.formats import DeckFormat
from domain.events.inputs import SeatSetup
from server.errors import Unusable
from server.store.commits import Committer
from server.store.game import game_record
from server.store.records import GameBegun
from server.store.store import Conflict, Store
from server.store.table import Table, token_hash
from server.store.table_facts import SeatTaken, Settings, TableOpened


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd name?mode=memory#.db"


@pytest.fixture
def store(path):
    with Store(str(path), create=True) as store:
        store.save([game_record(game, 0, GameBegun("t", "header")) for game in "abc"])
        yield store


def rows(store, query):
    with store._recorder.datastore.transaction(commit=False) as cursor:
        cursor.execute(query)
        return [tuple(row) for row in cursor.fetchall()]


def test_moves_are_read_back_byte_for_byte_after_reopening(store, path):
    store.save([game_record("a", 1, b'{"x": 1}'), game_record("a", 2, "é".encode())])
    with Store(f"sqlite:///{path}") as reopened:
        game = reopened.game("a")
        assert (game.header, game.lines, game.version) == (b"header", [b'{"x": 1}', "é".encode()], 2)
        assert reopened.game("z") is None
        assert reopened.table("a") is None


def test_a_table_is_rebuilt_from_records_with_literal_topics(store):
    table = Table("t")
    facts = [
        TableOpened(5, 2, "come", DeckFormat.MODERN, Settings()),
        SeatTaken(1, SeatSetup("Ann"), token_hash("mine"), ()),
    ]
    store.save([table.record(fact) for fact in facts])
    assert store.table("t") == table
    assert (table.seat_of("mine"), table.seat_of("yours"), table.people) == (1, None, [1])
    assert rows(store, "SELECT * FROM stored_events WHERE originator_id = 'table/t' LIMIT 1") == [
        (
            "table/t",
            0,
            "table.opened",
            b'{"type":"table.opened","at":5,"seats":2,"invitation":"come","format":"modern"}',
        )
    ]


def test_commits_wait_for_the_disk(store):
    assert rows(store, "PRAGMA synchronous") == [(2,)]
    assert rows(store, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_the_database_is_for_its_owner_alone(store, path):
    assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}


def test_a_version_is_written_once_but_may_be_saved_again_unchanged(store):
    store.save([game_record("a", 1, b"first")])
    store.save([game_record("a", 1, b"first")])
    with pytest.raises(Conflict):
        store.save([game_record("b", 1, b"fine"), game_record("a", 1, b"second")])
    assert (store.game("a").lines, store.game("b").lines) == ([b"first"], [])


async def test_games_that_move_together_share_a_transaction(store, monkeypatch):
    sizes, save = [], store.save
    monkeypatch.setattr(store, "save", lambda records: (sizes.append(len(records)), save(records)))
    committer = Committer(store)
    await asyncio.gather(*(committer.commit(game_record(game, 1, b"move")) for game in "abc"))
    assert sizes == [3]


async def test_one_games_conflict_does_not_fail_its_group(store):
    store.save([game_record("b", 1, b"theirs")])
    committer = Committer(store)
    commits = [committer.commit(game_record(game, 1, b"ours")) for game in "abc"]
    first, second, third = await asyncio.gather(*commits, return_exceptions=True)
    assert (first, type(second), third) == (None, Conflict, None)
    assert [store.game(game).lines for game in "abc"] == [[b"ours"], [b"theirs"], [b"ours"]]


async def test_a_full_disk_fails_the_commit_and_later_ones_work(store):
    committer = Committer(store)
    rows(store, "PRAGMA max_page_count = 1")
    with pytest.raises(OperationalError, match="full"):
        await committer.commit(game_record("a", 1, bytes(100_000)))
    rows(store, "PRAGMA max_page_count = 1000")
    await committer.commit(game_record("a", 1, b"move"))
    assert store.game("a").lines == [b"move"]


def test_a_record_from_a_newer_version_is_refused_by_name(store):
    store._recorder.insert_events([StoredEvent("table/t", 0, "table.teleported", b"{}")])
    with pytest.raises(Unusable, match=r"table\.teleported, written by a newer"):
        store.table("t")


def test_an_unusable_database_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("not a database, " * 20)
    with pytest.raises(Unusable, match="cannot be used as a Tapedeck database"):
        Store(str(notes), create=True)
    assert notes.read_text() == "not a database, " * 20
    with pytest.raises(Unusable, match="there is no database"):
        Store(str(tmp_path / "absent.db"))
    with pytest.raises(Unusable, match="SQLite") as refusal:
        Store("postgresql://ann:hunter2@localhost/games")
    assert "hunter2" not in str(refusal.value)
