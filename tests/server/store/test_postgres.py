import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from server.model.game import GameBegun, game_event
from server.model.profile import PlayerNamed, Profile
from server.store.commits import Committer
from server.store.database import Unavailable
from server.store.store import Store
from server.system.errors import Unusable
from tests.stored import having


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://tapedeck:hunter2@{place}/postgres",
        "postgresql://tapedeck:hunter2%@{place}/postgres",
        "postgresql://tapedeck:a@hunter2@{place}/postgres",
        "postgresql://tapedeck:hunter2/a@{place}/postgres",
        "postgresql://tapedeck:hunter2@{place}/postgres?sslmood=on",
        "postgresql://{place}/postgres?user=tapedeck&password=hunter2",
        "postgresql+psycopg://tapedeck:hunter2@{place}/postgres",
        "postgresql:/tapedeck:hunter2@{place}/postgres",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_a_url_that_does_not_work_is_refused_without_its_password(postgres, url):
    url = url.format(place=f"127.0.0.1:{postgres.port}")
    with pytest.raises(Unusable, match=r"(?i)postgresql") as refusal:
        Store(url, create=True)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


def test_a_command_that_only_reads_makes_no_tables(postgres_url):
    with pytest.raises(Unusable, match="holds no games"):
        Store(postgres_url)


def test_without_the_extra_the_refusal_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "server.store.postgres", None)
    with pytest.raises(Unusable, match=r"tapedeck-mtg\[postgres\]"):
        Store("postgresql:///games")


def test_servers_that_start_together_on_an_empty_database_get_one_identity(postgres_url):
    def start(_):
        with Store(postgres_url, create=True) as store:
            store.begin_serving()
            return store.signer().key

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(start, range(4)))) == 1


def test_commits_wait_for_the_disk_whatever_the_databases_default(postgres_url):
    with Store(f"{postgres_url}?options=-csynchronous_commit%3Doff", create=True) as store:
        store.database.change(("SELECT 1", ()), durable=False)
        assert store.database.query("SHOW synchronous_commit") == [("on",)]


async def test_a_commit_whose_answer_was_lost_is_stored_once(postgres_url, monkeypatch):
    async def lose_the_answer(events):
        monkeypatch.undo()
        await store.database.append_served(events)
        raise Unavailable("connection lost")

    with Store(postgres_url, create=True) as store:
        store.begin_serving()
        monkeypatch.setattr(store.database, "append_served", lose_the_answer)
        await Committer(store).commit(game_event("a", 0, GameBegun("t", "header")), game_event("a", 1, b"move"))
        assert store.game("a").lines == [b"move"]


def test_a_slow_writer_of_facts_holds_up_later_facts_and_no_move(postgres_url):
    def notified():
        return [each.originator_id for each in store.notification_log.select(1, 9)]

    with Store(postgres_url, create=True) as store, Store(postgres_url) as other, ThreadPoolExecutor(1) as pool:
        with psycopg.connect(postgres_url) as slow:
            slow.execute("INSERT INTO stored_events VALUES ('player/first', 0, 'player.named', '{}')")
            later = pool.submit(other.save, having(Profile("second"), PlayerNamed("Bo")))
            while not (later.done() or store.database.query("SELECT FROM pg_locks WHERE NOT granted")):
                time.sleep(0.01)
            store.save(game_event("a", 0, GameBegun("t", "header")), game_event("a", 1, b"move"))
            assert (store.game("a").lines, notified()) == ([b"move"], [])
        later.result()
        assert notified() == ["player/first", "player/second"]
