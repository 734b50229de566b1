"""Tables that a release left unfinished go on under today's server. Each test has a table to itself."""

import asyncio
import re
import subprocess
import sys
from random import Random

import pytest

from bench.processes import ROOT
from server.bots.random_policy import RandomPolicy
from server.protocol.table import Sideboard, Snapshot, TableCreated
from tests.released import readings
from tests.released.pinned import RELEASES, STORES, assert_same, tables

every_store = pytest.mark.parametrize("store", STORES, ids=str)


async def returned(store, name, visitors):
    """Its players, who have been shown what the release showed them."""
    players = await visitors.seated(store.tables[name])
    assert_same([await readings.table_shown(player) for player in players], store.said["tables"][name])
    return players


async def finish(players):
    await asyncio.wait_for(asyncio.gather(*(player.play_match(RandomPolicy(Random(0))) for player in players)), 300)
    assert players[0].status.result.ending == "played"
    return [game.game for game in players[0].status.games]


async def start_next_game(players):
    """The clients that pledged nonces are gone, so these pledge anew. A seat that has sideboarded already waits."""
    for player in players:
        if not player.status.seats[player.seated.seat].ready:
            await player.send(Sideboard())
    await asyncio.gather(*(player.expect(Snapshot) for player in players))


def assert_honest(reports):
    assert reports
    for report in reports:
        assert report["verdict"] in ("ok", "unverified"), report["problems"]
        assert "recovery" not in [incident["kind"] for incident in report["incidents"]]


@pytest.mark.parametrize(("store", "name"), tables("waiting"), ids=str)
async def test_a_waiting_game_asks_the_same_question_and_is_played_to_its_end(
    store, name, visitors, commands, tmp_path
):
    players = await returned(store, name, visitors)
    if recorded := store.said["next_turn"].get(name):
        assert_same(await readings.next_turn(players), recorded)
    games = await finish(players)
    assert_honest(commands.json("audit", *games, "--receipts", store.receipts(name, tmp_path, players)))


@pytest.mark.parametrize(("store", "name"), tables("sideboarding"), ids=str)
async def test_a_match_between_games_goes_on_to_its_end(store, name, visitors, commands, tmp_path):
    players = await returned(store, name, visitors)
    await start_next_game(players)
    games = await finish(players)
    assert max(seat.wins for seat in players[0].status.seats) == 2
    reports = commands.json("audit", *games, "--receipts", store.receipts(name, tmp_path, players))
    assert [report["verdict"] for report in reports] == ["ok"] * len(games), reports


async def begins_and_passes_its_audit(players, commands):
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    (report, *_) = commands.json("audit", *await finish(players))
    assert report["verdict"] == "ok", report["problems"]


@pytest.mark.parametrize(("store", "name"), tables("seating"), ids=str)
async def test_an_open_seat_can_still_be_taken(store, name, visitors, commands):
    (host,) = await returned(store, name, visitors)
    guest = await visitors.new()
    await guest.take_seat(TableCreated(host.status.table, host.status.invitation), "Guest", "neheb")
    await begins_and_passes_its_audit([host, guest], commands)


@every_store
async def test_a_paired_table_is_played_with_its_locked_decks(store, visitors, commands):
    tournament = store.manifest["tournament"]
    players = [await visitors.new() for _ in tournament["unplayed"]]
    for player, link in zip(players, tournament["unplayed"], strict=True):
        await player.take_seat(TableCreated(link["table"], link["invitation"]), "Player", None)
    await begins_and_passes_its_audit(players, commands)
    latest = commands.json("games", "list", "--tournament", tournament["name"], "--limit", 1)
    assert {row["name"] for row in latest} == {"Ed", "Flo"}


@pytest.mark.parametrize("store", STORES[:1], ids=str)
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_the_example_bot_of_a_release_plays_a_match_after_the_upgrade_steps(release, server):
    command = [sys.executable, "-", server.url]
    source = (release / "example_bot.py").read_text(encoding="utf-8")
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    for old, new in re.findall(r"Change `(from .+?)`\s+to `(from .+?)`", changelog):
        source = source.replace(old, new)
    bot = subprocess.run(command, input=source, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300)
    assert bot.returncode == 0, bot.stderr
    assert "2" in [score.split()[-1] for score in bot.stdout.split(",")]
