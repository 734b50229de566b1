"""The first start on a release's store, which builds the notification log and the views."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from msgspec.structs import asdict

from server.store.mapper import MOVE_TOPIC
from server.store.packing import pack_finished_games
from server.store.store import Store
from server.system.errors import Unusable
from tests.released.pinned import STORES

EVENTS = "SELECT * FROM stored_events ORDER BY originator_id, originator_version"


@pytest.mark.parametrize("pinned", STORES, ids=str)
def test_the_directory_lists_every_table_as_the_release_did(pinned, tmp_path, request, caplog):
    with Store(pinned.unpack(tmp_path, lambda: request.getfixturevalue("postgres"))) as store:
        before = store.database.query("SELECT table_id, shelf, place, listing FROM directory WHERE table_id <> ''")
        directory = store.directory
        after = store.database.query("SELECT id, list, place FROM listings WHERE id IS NOT NULL")
        after = [row for row in after if not row[1].startswith("seated/")]  # The release had no such list.
        # Nothing read the list of a tournament's tables, so it is no longer kept.
        assert sorted(after) == sorted(row[:3] for row in before if not row[1].startswith("tournament/")) != []
        for id, *_, text in before:
            old, new, table = json.loads(text), directory.get(id), store.table(id)
            assert (new.stage, new.assisted, new.forked_from) == (old["stage"], old["assisted"], old["forked_from"])
            assert (new.result, new.call) == (table.result, table.judge_calls.call)
            # Wins go by today's table: corrections.json lists the ones that the release miscounted.
            # It kept no titles of decks.
            seats = [seat | {"wins": table.wins(number), "title": ""} for number, seat in enumerate(old["seats"])]
            assert list(map(asdict, new.seats)) == seats
            games = [(game.id, game.sealed is not None, game.outcome) for game in table.games]
            assert [(game.id, game.ended, game.winners) for game in new.games] == games
    assert "leaves out" not in caplog.text


@pytest.mark.parametrize("pinned", STORES, ids=str)
async def test_the_finished_games_are_packed_and_keep_their_bytes(pinned, tmp_path, request):
    with Store(pinned.unpack(tmp_path, lambda: request.getfixturevalue("postgres"))) as store:
        tables = [store.table(listing.table) for listing in store.directory.tables().entries]
        games = [game for table in tables for game in table.games if game.started]
        before = [store.game(game.id) for game in games]
        await pack_finished_games(store)
        assert [store.game(game.id) for game in games] == before
        unpacked = store.database.query("SELECT originator_id FROM stored_events WHERE topic = ?", [MOVE_TOPIC])
        assert set(unpacked) == {(f"game/{game.id}",) for game in games if not game.sealed}
        assert len(set(unpacked)) < len(games)


@pytest.mark.parametrize("pinned", [each for each in STORES if each.folder.name == "postgresql"], ids=str)
def test_an_upgrade_that_is_killed_changes_nothing_and_is_done_again(pinned, tmp_path, postgres):
    url = pinned.unpack(tmp_path, lambda: postgres)
    with psycopg.connect(url) as blocker, ThreadPoolExecutor(1) as pool:
        events = blocker.execute(EVENTS).fetchall()
        # The upgrade has made its table by the time that it waits for this lock.
        blocker.execute("LOCK stored_events IN ROW EXCLUSIVE MODE")
        upgrade = pool.submit(Store, url)
        waiting = "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted"
        while not (upgrade.done() or blocker.execute(waiting).fetchall()):
            time.sleep(0.01)
        with pytest.raises(Unusable):
            upgrade.result()
    with Store(url) as store:
        assert store.database.query(EVENTS) == events
        notified = store.database.query("SELECT originator_id, originator_version FROM notifications ORDER BY 1, 2")
        assert notified == [event[:2] for event in events if not event[0].startswith("game/")]
        assert len(store.directory.tables().entries) == sum(event[2] == "table.opened" for event in events)
