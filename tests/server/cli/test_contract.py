"""`serve`, `simulate`, `export` and `audit` as scripts call them: real processes, exit statuses and JSON."""

import asyncio
import gzip
import json
import os
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from domain.cards.starter import starter_decks
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.protocol.table import SeatPlan
from server.trust.tape import Tape

ROOT = Path(__file__).parents[3]
DECKS = list(starter_decks())


class Tapedeck:
    def __init__(self, home):
        self.environment = os.environ | {"TAPEDECK_HOME": str(home)}

    def start(self, *arguments, hash_seed=0):
        return subprocess.Popen(
            [sys.executable, "-m", "server", *map(str, arguments)],
            cwd=ROOT,
            env=self.environment | {"PYTHONHASHSEED": str(hash_seed)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, *arguments, status=0, hash_seed=0):
        process = self.start(*arguments, hash_seed=hash_seed)
        out, self.err = process.communicate()
        assert process.returncode == status, out + self.err
        assert "Traceback" not in self.err
        return out

    def json(self, *arguments, **options):
        return [json.loads(line) for line in self.run(*arguments, "--json", **options).splitlines()]

    @contextmanager
    def serving(self):
        with self.start("serve", "--port", 0) as process:
            try:
                yield process, process.stdout.readline().split()[-1].replace("http", "ws") + "ws"
            finally:
                process.kill()


@pytest.fixture
def tapedeck(tmp_path):
    return Tapedeck(tmp_path / "home")


def test_a_seed_gives_the_same_games_and_they_pass_under_any_hash_seed(tapedeck, tmp_path):
    summaries, tapes = [], []
    for hash_seed in (1, 2):
        out = tmp_path / str(hash_seed)
        (summary,) = tapedeck.json("simulate", "--games", 15, "--seed", 5, "--out", out, hash_seed=hash_seed)
        assert list(summary) == ["games", "finished", "errors", "turns", "decisions", "events", "cpu_seconds"]
        summaries.append(summary | {"cpu_seconds": 0})
        tapes.append({file.name: file.read_bytes() for file in out.iterdir()})
    assert (summaries[0], tapes[0]) == (summaries[1], tapes[1])
    assert (summary["games"], summary["errors"], len(set(tapes[0].values()))) == (15, 0, 15)

    reports = tapedeck.json("audit", *out.iterdir(), hash_seed=3)
    assert [(report["ok"], report["problems"]) for report in reports] == [(True, [])] * 15
    assert sum(report["moves"] - 1 for report in reports) == summary["decisions"]
    assert not (tmp_path / "home").exists()


def test_audit_gives_a_line_a_game_and_the_worst_status(tapedeck, tmp_path):
    tapedeck.run("simulate", DECKS[0], "--games", 1, "--out", tmp_path)
    good, edited = tmp_path / "sim-0.tape", tmp_path / "edited.tape"
    edited.write_bytes(gzip.compress(gzip.decompress(good.read_bytes()).replace(b'"amount":', b'"amount":1', 1)))
    assert [line.split(": ")[1] for line in tapedeck.run("audit", good, edited, status=1).splitlines()] == [
        "ok",
        "tampered",
    ]
    reports = tapedeck.json("audit", tmp_path / "absent.tape", "absent", good, status=2)
    assert [report["ok"] for report in reports] == [False, False, True]


def test_simulate_seats_deck_files_beside_starter_decks(tapedeck, tmp_path):
    cards = Counter(starter_decks()[DECKS[0]].cards)
    (tmp_path / "mine.txt").write_text("".join(f"{count} {name}\n" for name, count in cards.items()), encoding="utf-8")
    (summary,) = tapedeck.json("simulate", tmp_path / "mine.txt", *DECKS[1:3], "--games", 1, "--policy", "smart")
    assert (summary["games"], summary["errors"]) == (1, 0)


def test_simulate_seats_four_with_the_commander_starter_decks(tapedeck, tmp_path):
    tapedeck.run("simulate", "--games", 1, "--format", "commander", "--out", tmp_path)
    start = Tape.read(tmp_path / "sim-0.tape").moves()[0].input
    assert [(seat.life, len(seat.commanders), len(seat.deck)) for seat in start.seats] == [(40, 1, 99)] * 4


def test_simulate_plays_commander_decks_by_its_rules(tapedeck, tmp_path):
    deck = tmp_path / "neheb.txt"
    deck.write_text("Commander\n1 Neheb, the Eternal\n\nDeck\n99 Mountain\n")
    tapedeck.run("simulate", deck, "--games", 1, "--format", "commander", "--out", tmp_path)
    start = Tape.read(tmp_path / "sim-0.tape").moves()[0].input
    assert (start.format, start.seats[1].life, start.seats[1].commanders) == ("commander", 40, ("Neheb, the Eternal",))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "absent.txt", "--json"], "neither a file nor a starter deck"),
        (["simulate", *[DECKS[0]] * 7], "at most 6"),
        (["simulate", "--games", 0], "--games"),
        (["export", "absent", "out.tape"], "there is no database"),
        (["audit", "a.tape", "--receipts", "pyproject.toml"], "line 1 of pyproject.toml"),
        (["serve", "--db", "mysql://localhost/games"], "SQLite"),
        (["serve", "--workers", 2], "--workers must be 1"),
    ],
)
def test_unusable_input_exits_with_2_and_names_the_cause(tapedeck, arguments, cause):
    assert tapedeck.run(*arguments, status=2) == ""
    assert cause in tapedeck.err


async def test_a_game_survives_a_killed_server_and_is_exported_and_audited(tapedeck, tmp_path):
    players = ann, _ = Client(), Client()

    async def play(last_turn):
        await asyncio.gather(*(player.play(RandomPolicy(Random(0)), last_turn) for player in players))

    with tapedeck.serving() as (_, url):
        for player in players:
            await player.connect(url)
        table = await ann.create_table(SeatPlan(), SeatPlan())
        for player, deck in zip(players, DECKS, strict=False):
            await player.take_seat(table, deck, deck, BOT_STOPS)
        await play(4)
        tapedeck.run("serve", "--port", url.split(":")[2].removesuffix("/ws"), status=2)
        assert "cannot listen" in tapedeck.err
    head = ann.head

    with tapedeck.serving() as (process, url):
        for player in players:
            await player.connect(url)
            await player.join(table.table, player.seated.token)
        assert ann.head == head
        await play(None)
        game, tape, receipts = ann.status.game, tmp_path / "game.tape", tmp_path / "receipts.jsonl"
        receipts.write_bytes(ann.receipts())
        tapedeck.run("export", game, receipts, status=2)
        tapedeck.run("export", table.table, tape)
        process.terminate()
        assert await asyncio.to_thread(process.communicate) == ("", "")
        assert process.returncode == 0

    reports = tapedeck.json("audit", game, tape, "--receipts", receipts, hash_seed=1)
    assert [(report["game"], report["ok"], report["receipts"]) for report in reports] == [
        (game, True, len(ann.kept))
    ] * 2
