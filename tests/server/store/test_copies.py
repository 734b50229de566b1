"""A store knows when it is a restored copy."""

import subprocess

import pytest

from bench.processes import Tapedeck
from server.store.store import Store
from tests.postgres import programs


def restore_after_serving(url):
    with Store(url, create=True) as store:
        store.begin_serving()
        return store.installation().restore


def test_a_dump_is_a_copy_and_a_vacuumed_database_is_not(postgres, postgres_url):
    assert restore_after_serving(postgres_url) is None
    subprocess.run([programs() / "psql", postgres_url, "-qc", "VACUUM (FULL, FREEZE)"], check=True)
    assert restore_after_serving(postgres_url) is None
    dump, copy = subprocess.check_output([programs() / "pg_dump", postgres_url]), postgres.new_database()
    subprocess.run([programs() / "psql", "-q", copy], input=dump, check=True, capture_output=True)
    assert restore_after_serving(copy) == restore_after_serving(copy) is not None


@pytest.mark.parametrize("moved", [False, True])
def test_a_backup_is_a_copy_unless_the_operator_says_that_the_server_has_moved(tmp_path, moved):
    old, new = Tapedeck(tmp_path / "old"), Tapedeck(tmp_path / "new")
    old.run("key")
    old.run("backup", tmp_path / "new")
    old.run("store", "moved", status=2)
    if moved:
        new.run("store", "moved")
    assert (restore_after_serving(str(tmp_path / "new" / "tapedeck.db")) is None) == moved


def test_the_operator_can_say_that_any_store_was_restored(tmp_path):
    tapedeck = Tapedeck(tmp_path)
    tapedeck.run("key")
    tapedeck.run("key", "--new", status=2)
    tapedeck.run("store", "restored")
    assert restore_after_serving(str(tmp_path / "tapedeck.db")) is not None
