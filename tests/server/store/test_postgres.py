import sys
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from server.model.game import game_record
from server.model.records import GameBegun
from server.store.commits import Committer
from server.store.database import Unavailable
from server.store.store import Store
from server.system.errors import Unusable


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
    async def lose_the_answer(batch):
        monkeypatch.undo()
        await store.database.append_served(batch)
        raise Unavailable("connection lost")

    with Store(postgres_url, create=True) as store:
        store.begin_serving()
        monkeypatch.setattr(store.database, "append_served", lose_the_answer)
        await Committer(store).commit(game_record("a", 0, GameBegun("t", "header")), game_record("a", 1, b"move"))
        assert store.game("a").lines == [b"move"]
