"""The games that a release stored count in records and exports."""

import csv
from collections import Counter

import pytest

from tests.released.pinned import STORES


@pytest.mark.parametrize("store", STORES, ids=str)
def test_every_finished_game_has_its_rows_and_they_agree_with_the_matches(store, commands, tmp_path):
    games, matches = commands.json("games", "list", "--by", "game"), store.said["records"]["results"]
    wins = Counter((row["match"], row["name"]) for row in games if row["result"] == "win")
    assert [wins[row["match"], row["name"]] for row in matches] == [row["won"] for row in matches]
    assert all(row["deck"] or row["forked_from"] for row in games)

    commands.run("games", "export", tmp_path)
    with (tmp_path / "events.csv").open(encoding="utf-8-sig", newline="") as file:
        events = list(csv.DictReader(file))
    assert {row["game"] for row in events} == {row["game"] for row in games}
    assert {bool(row["card"]) for row in events if row["kind"] in ("spell_cast", "attacked")} == {True}

    player = Counter(row["player"] for row in games if row["player"]).most_common(1)[0][0]
    own = [row for row in games if row["player"] == player and not row["forked_from"] and row["result"] != "no_result"]
    (record,) = commands.json("games", "record", player)
    assert record["games"]["of"] == sum(rate["of"] for rate in record["by_deck"].values()) == len(own) > 1
