import asyncio
import sqlite3
from contextlib import closing
from itertools import count
from random import Random

import pytest

from server.model.game import GameBegun, game_event
from server.model.records import DomainEvent
from server.model.table_facts import GameSealed
from server.store import packing
from server.store.database import Unavailable
from server.store.mapper import PACK_TOPIC
from server.store.packing import pack_finished_games
from server.store.store import Store
from server.store.unpacked import Unpacked
from server.trust.signing import Signer
from server.trust.statements import Seal
from server.trust.tape import Corrupt
from server.work.slices import at_once

LINES = [b'{"number":%d,"said":"%s"}' % (number, b"x" * number) for number in range(1, 24)]


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(packing, "PACK_BYTES", 400)
    monkeypatch.setattr(packing, "_DELETED_AT_ONCE", 5)
    monkeypatch.setattr(packing, "_REST_SECONDS", 0)


def finish(store, game, lines=LINES):
    seal = Signer(bytes(32)).sign(Seal(game, (), ("",) * (len(lines) + 1), "", None))
    events = (game_event(game, *each) for each in enumerate([GameBegun("t", "header"), *lines]))
    store.save(*events, DomainEvent(f"sealed/{game}", 0, GameSealed(0, (), seal)))


def topics(store, game):
    return [record.topic for record in store.records_after(f"game/{game}", 0)]


def reads_whole(store, game):
    return all(at_once(store.reading_lines(game, after)) == LINES[after:] for after in range(0, len(LINES) + 1, 3))


@pytest.fixture
def store(url, monkeypatch):
    monkeypatch.setattr(Store, "projections", {Unpacked: Store.projections[Unpacked]})
    with Store(url, create=True) as store:
        yield store


async def test_only_a_finished_game_is_packed_and_it_reads_as_before(store):
    finish(store, "over")
    store.save(*(game_event("live", *each) for each in enumerate([GameBegun("t", "header"), *LINES])))
    before = store.game("over")
    await pack_finished_games(store)
    assert (topics(store, "over"), PACK_TOPIC in topics(store, "live")) == ([PACK_TOPIC] * 2, False)
    assert store.game("over") == before
    assert reads_whole(store, "over")
    assert at_once(store.reading_view(Unpacked)).latest(1) == []


async def test_packing_that_is_stopped_after_any_transaction_loses_nothing_and_is_finished_later(store, monkeypatch):
    change = store.database.change
    for allowed in count():
        finish(store, game := f"game{allowed}")
        at_once(store.updating_views())
        left = iter(range(allowed))

        def dying(*statements, left=left, **options):
            if next(left, None) is None:
                raise Unavailable("killed")
            change(*statements, **options)

        # A reader that has begun goes on after the records have changed.
        reader = store.reading_lines(game, 0)
        next(reader)
        with monkeypatch.context() as patched:
            patched.setattr(store.database, "change", dying)
            (failure,) = await asyncio.gather(pack_finished_games(store), return_exceptions=True)
        assert at_once(reader) == LINES
        assert reads_whole(store, game)
        await pack_finished_games(store)
        assert (topics(store, game), store.game(game).lines) == ([PACK_TOPIC] * 2, LINES)
        if not failure:
            break
    assert allowed > 6


async def test_a_database_that_forgets_any_one_transaction_while_the_server_goes_on_loses_no_move(store, monkeypatch):
    """As PostgreSQL may when it crashes, since packing does not wait for the disk."""
    change = store.database.change
    for forgotten in range(7):
        finish(store, game := f"game{forgotten}")
        at_once(store.updating_views())
        numbers = count()

        def forgetful(*statements, numbers=numbers, forgotten=forgotten, **options):
            if next(numbers) != forgotten:
                change(*statements, **options)

        with monkeypatch.context() as patched:
            patched.setattr(store.database, "change", forgetful)
            await pack_finished_games(store)
        assert reads_whole(store, game)
    monkeypatch.setattr(packing, "PACK_BYTES", 2**20)
    store.database.change((f"DROP TABLE {Unpacked.table}", ()))
    await pack_finished_games(store)
    for game in (f"game{forgotten}" for forgotten in range(7)):
        assert (set(topics(store, game)), store.game(game).lines) == ({PACK_TOPIC}, LINES)


async def test_servers_that_pack_a_game_together_in_packs_of_any_size_lose_nothing(store, url, monkeypatch):
    random = Random(0)

    async def after_a_while(steps):
        for _ in steps_of(steps, outcome := []):
            monkeypatch.setattr(packing, "PACK_BYTES", random.randrange(100, 900))
            for _ in range(random.randrange(3)):
                await asyncio.sleep(0)
        assert store.game(game).lines == LINES
        return outcome[0]

    def steps_of(steps, outcome):
        outcome.append((yield from steps))

    async def at_hand(job):
        return job()

    monkeypatch.setattr(packing, "_with_rests", after_a_while)
    monkeypatch.setattr(packing, "in_thread", at_hand)
    with Store(url) as other:
        for game in "abcdef":
            finish(store, game)
            await asyncio.gather(pack_finished_games(store), pack_finished_games(other))
            assert set(topics(store, game)) == {PACK_TOPIC}
            assert reads_whole(store, game)


async def test_a_damaged_game_is_left_as_it_is_and_stops_no_other(store, caplog):
    finish(store, "torn", [b"one\ntwo"])
    finish(store, "gap", LINES[:3])
    finish(store, "fine")
    store.database.change(("DELETE FROM stored_events WHERE originator_id = 'game/gap' AND originator_version = 2", ()))
    await pack_finished_games(store)
    assert [PACK_TOPIC in topics(store, game) for game in ("torn", "gap", "fine")] == [False, False, True]
    assert "gap is left unpacked: its move 2 is missing" in caplog.text


async def test_a_damaged_pack_is_named(store):
    finish(store, "a", LINES[:3])
    await pack_finished_games(store)
    (record,) = store.records_after("game/a", 0)
    damaged = record.state[:-6] + bytes([record.state[-6] ^ 1]) + record.state[-5:]
    store.database.change(("UPDATE stored_events SET state = ? WHERE topic = ?", [damaged, PACK_TOPIC]))
    with pytest.raises(Corrupt, match="record 3 of game/a cannot be read"):
        store.game("a")


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
async def test_an_sqlite_file_shrinks_and_its_views_survive_new_rowids(store, monkeypatch):
    monkeypatch.setattr(packing, "PACK_BYTES", 2**20)
    finish(store, "a", [bytes(5000)] * 100)
    before = store.database.query("PRAGMA page_count")[0][0]
    await pack_finished_games(store)
    assert store.database.query("PRAGMA page_count")[0][0] < before / 5
    with closing(sqlite3.connect(store.database.path)) as dumped:
        dumped.executescript("""
            CREATE TABLE dump AS SELECT * FROM stored_events ORDER BY rowid;
            DELETE FROM stored_events;
            INSERT INTO stored_events SELECT * FROM dump
        """)
    finish(store, "b")
    await pack_finished_games(store)
    assert topics(store, "b") == [PACK_TOPIC]
