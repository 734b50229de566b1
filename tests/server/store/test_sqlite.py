import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest

from server.model.game import game_event
from server.store import sqlite
from server.store.backup import back_up
from server.store.commits import Committer
from server.store.database import Unavailable
from server.store.store import Store
from server.system.errors import Unusable
from server.system.home import writable_home

pytestmark = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_commits_wait_for_the_disk_even_after_one_that_need_not(store):
    store.database.change(("DELETE FROM stored_events WHERE 0", ()), durable=False)
    assert store.database.query("PRAGMA synchronous") == [(2,)]
    assert store.database.query("PRAGMA journal_mode") == [("wal",)]


def test_the_database_is_for_its_owner_alone(store, tmp_path):
    store.begin_serving()
    assert [mode(file) for file in tmp_path.iterdir()] == [0o600] * 4


@pytest.mark.parametrize(("stranger", "expected"), [(False, 0o700), (True, 0o755)])
def test_an_open_data_folder_is_closed_unless_it_also_holds_other_things(url, stranger, expected):
    folder = writable_home()
    files = [folder / name for name in ("signing.key", "tapedeck.db-wal", *["notes.txt"] * stranger)]
    for file in files:
        file.touch()
        file.chmod(0o644)
    folder.chmod(0o755)
    assert mode(writable_home()) == expected
    assert list(map(mode, files)) == [0o600, 0o600, *[0o644] * stranger]


@pytest.mark.parametrize("fault", ["full", "locked"])
async def test_a_commit_waits_out_an_outage_in_which_new_ones_are_refused(store, fault):
    store.begin_serving()
    committer, began, ended = Committer(store), asyncio.Event(), []
    committer.outage.on_begin, committer.outage.on_end = began.set, ended.append
    with closing(sqlite3.connect(store.database.path)) as other:
        if fault == "full":
            store.database.query("PRAGMA max_page_count = 1")
        else:
            other.execute("BEGIN IMMEDIATE")
        waiting = committer.insist(game_event("a", 1, bytes(100_000)))
        await began.wait()
        since = committer.outage.since
        with pytest.raises(Unavailable):
            committer.commit(game_event("b", 1, b"move"))
        assert not waiting.done()
        store.database.query("PRAGMA max_page_count = 1000")
    await waiting
    assert (ended, store.game("a").version, store.game("b").version) == ([since], 1, 0)


async def test_a_servers_log_is_copied_to_the_file_and_then_starts_over(store, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKPOINT_SECONDS", 0.001)
    database, rows = store.database, sqlite.CHECKPOINT_ROWS
    checkpointing = asyncio.create_task(database.keep_checkpointing())
    store.save(*(game_event("a", number, bytes(1000)) for number in range(1, rows + 1)))
    assert database.path.stat().st_size < 1000 * rows
    log = database.path.with_name(f"{database.path.name}-wal")

    def round_of_log():
        return log.read_bytes()[12:16]

    first, number = round_of_log(), rows
    async with asyncio.timeout(60):
        while round_of_log() == first:
            await asyncio.sleep(0.05)
            store.save(game_event("a", number := number + 1, b"move"))
    checkpointing.cancel()
    assert number < 2 * rows
    assert database.path.stat().st_size > 1000 * rows


def test_an_unusable_database_is_named_and_left_alone(url, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("not a database, " * 20)
    with pytest.raises(Unusable, match="cannot be used as a Tapedeck database"):
        Store(str(notes), create=True)
    assert notes.read_text() == "not a database, " * 20
    with pytest.raises(Unusable, match="there is no database"):
        Store(str(tmp_path / "absent.db"))


def test_a_backup_needs_the_key_and_replaces_nothing(store, url, tmp_path):
    with pytest.raises(Unusable, match=r"there is no .*signing\.key"):
        back_up(url, tmp_path / "backup")
    store.signer()
    back_up(url, tmp_path / "backup")
    with pytest.raises(Unusable, match="not an empty folder"):
        back_up(url, tmp_path / "backup")
    with pytest.raises(Unusable, match="pg_dump"):
        back_up("postgresql:///games", tmp_path / "other")
