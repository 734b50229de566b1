"""A release's tapes, views and receipts, with no store at hand."""

import json

import pytest

from tests.released.pinned import RELEASES, STORES, as_recorded, assert_same, unpacked
from tests.released.readings import Commands

FINDINGS = ("verdict", "moves", "key", "assisted", "forked_from", "winners", "players", "shuffles", "incidents")
GAMES = [
    pytest.param(store, name, game, id=f"{store}-{name}-{number}")
    for store in STORES
    for name, table in store.tables.items()
    if table["state"] == "finished"
    for number, game in enumerate(table["games"], 1)
]


def files(pattern):
    found = [file for release in RELEASES for file in sorted((release / "files").glob(pattern))]
    return [pytest.param(file, id=f"{file.parent.parent.name}-{file.name}") for file in found]


@pytest.fixture
def commands(tmp_path):
    return Commands(tmp_path)


@pytest.mark.parametrize(("store", "name", "game"), GAMES)
def test_a_tape_passes_its_audit_with_its_receipts(store, name, game, commands, tmp_path):
    said, receipts = store.said["games"][game], store.receipts(name, tmp_path)
    key = store.said["records"]["key"]
    (report,) = commands.json("audit", store.folder / said["tape"], "--receipts", receipts, "--key", key)
    assert report["verdict"] == "ok", report["problems"]
    assert report["receipts"] == said["audit"]["receipts"] > 0
    assert_same(report, {field: said["audit"][field] for field in FINDINGS})


@pytest.mark.parametrize("tape", files("*.tape"))
def test_a_simulated_tape_passes_its_audit(tape, commands):
    (report,) = commands.json("audit", tape)
    assert report["verdict"] == "ok", report["problems"]


@pytest.mark.parametrize("file", files("*.tape") + files("*.view"))
def test_a_file_replays_to_the_same_table_and_history(file, commands):
    assert_same(commands.replay(file), json.loads(unpacked(file.parent / "said.json.xz"))[file.name])


def test_only_fields_that_the_release_never_wrote_are_left_out_of_comparisons():
    recorded = {"objects": {"10": {"tapped": True}, "11": {}}}
    today = {"new": 1, "objects": {"10": {"tapped": True, "new": 1}, "11": {"tapped": True}, "12": {}}}
    assert as_recorded(today, recorded) == {"objects": {"10": {"tapped": True}, "11": {"tapped": True}, "12": {}}}
    with pytest.raises(AssertionError, match="/objects/11/tapped is True"):
        assert_same(today, recorded)


@pytest.mark.parametrize("store", STORES, ids=str)
def test_a_fork_agrees_with_its_parent(store, commands):
    games = store.said["games"]
    fork = next(said for said in games.values() if said.get("audit", {}).get("forked_from"))
    parent = games[fork["audit"]["forked_from"]]
    reports = commands.json("audit", store.folder / fork["tape"], store.folder / parent["tape"])
    assert [report["problems"] for report in reports] == [[], []]
    assert not any("together" in note for note in reports[0]["notes"])
