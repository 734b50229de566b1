import asyncio

import pytest
from eventsourcing.persistence import StoredEvent

from domain.cards.formats import DeckFormat
from domain.events.inputs import SeatSetup
from server.model.game import game_event
from server.model.table import Table, token_hash
from server.model.table_facts import SeatTaken, Settings, TableOpened
from server.store.commits import Committer
from server.store.store import Conflict, Store
from server.system.errors import Unusable
from server.work.slices import at_once
from tests.stored import having


def test_moves_are_read_back_byte_for_byte_after_reopening(store, url):
    lines = [b'{"x": 1}', "é\\%s?".encode()]
    store.save(game_event("a", 1, lines[0]), game_event("a", 2, lines[1]))
    with Store(url) as reopened:
        game = reopened.game("a")
        assert (game.header, game.lines, game.version) == (b"header", lines, 2)
        assert [at_once(reopened.reading_lines("a", after)) for after in range(3)] == [lines, lines[1:], []]
        assert reopened.game("z") is None
        assert reopened.table("a") is None


@pytest.mark.parametrize("id", ["", "a\0", "%", "a' OR '1'='1", "\udc80", "é" * 64])
def test_an_odd_id_is_simply_not_found(store, id):
    assert (store.game(id), store.table(id)) == (None, None)


def test_a_table_is_rebuilt_from_records_with_literal_topics(store):
    table = Table("t")
    facts = [
        TableOpened(5, 2, "come", DeckFormat.MODERN, Settings()),
        SeatTaken(1, SeatSetup("Ann"), token_hash("mine"), ()),
    ]
    store.save(having(table, *facts))
    assert store.table("t") == table
    assert (table.seat_of("mine"), table.seat_of("yours"), table.people) == (1, None, [1])
    sql = "SELECT * FROM stored_events WHERE originator_id = 'table/t' AND originator_version = 0"
    [(*key, state)] = store.database.query(sql)
    assert key == ["table/t", 0, "table.opened"]
    assert state.startswith(b'{"type":"table.opened","at":5,"seats":2,"invitation":"come","format":"modern",')


def test_a_version_is_written_once_but_may_be_saved_again_unchanged(store):
    store.save(game_event("a", 1, b"first"))
    store.save(game_event("a", 1, b"first"))
    with pytest.raises(Conflict):
        store.save(game_event("b", 1, b"fine"), game_event("a", 1, b"second"))
    assert (store.game("a").lines, store.game("b").lines) == ([b"first"], [])


async def test_games_that_move_together_share_a_transaction(store, monkeypatch):
    sizes, save = [], store.save_served
    monkeypatch.setattr(store, "save_served", lambda records: (sizes.append(len(records)), save(records))[1])
    committer = Committer(store)
    await asyncio.gather(*(committer.commit(game_event(game, 1, b"move")) for game in "abc"))
    assert sizes == [3]
    assert [store.game(game).lines for game in "abc"] == [[b"move"]] * 3


async def test_one_games_conflict_does_not_fail_its_group(store):
    store.save(game_event("b", 1, b"theirs"))
    committer = Committer(store)
    commits = [committer.commit(game_event(game, 1, b"ours")) for game in "abc"]
    first, second, third = await asyncio.gather(*commits, return_exceptions=True)
    assert (first, type(second), third) == (None, Conflict, None)
    assert [store.game(game).lines for game in "abc"] == [[b"ours"], [b"theirs"], [b"ours"]]


async def test_a_commit_that_is_withdrawn_in_time_is_not_stored(store):
    committer = Committer(store)
    committer.commit(game_event("a", 1, b"move")).cancel()
    await committer.commit(game_event("b", 1, b"move"))
    assert (store.game("a").lines, store.game("b").lines) == ([], [b"move"])


async def test_each_of_a_group_is_told_once_it_is_stored_and_fails_alone(store):
    store.save(game_event("b", 1, b"theirs"))
    committer, told = Committer(store), []

    def telling(game):
        told.append((game, store.game(game).lines))
        yield 1 / (game != "a")
        told.append("a later step")

    commits = [committer.insist(game_event(game, 1, b"ours"), telling=telling(game)) for game in "abc"]
    first, second, third = await asyncio.gather(*commits, return_exceptions=True)
    assert (type(first), type(second), third) == (ZeroDivisionError, Conflict, None)
    assert told == [("a", [b"ours"]), ("c", [b"ours"])]


def test_a_record_from_a_newer_version_is_refused_by_name(store):
    store.recorder.insert_events([StoredEvent("table/t", 0, "table.teleported", b"{}")])
    with pytest.raises(Unusable, match=r"table\.teleported, written by a newer"):
        store.table("t")


def test_the_signing_key_stays_the_same(store, url):
    with Store(url) as other:
        assert other.signer().key == store.signer().key
