"""The commands as scripts call them: real processes, exit statuses and JSON."""

import asyncio
import gzip
from collections import Counter
from random import Random

import pytest

from bench.processes import Tapedeck
from domain.cards.starter import starter_decks
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.protocol.table import SeatPlan
from server.trust.tape import Tape
from server.version import VERSION

DECKS = list(starter_decks())


@pytest.fixture
def tapedeck(tmp_path):
    return Tapedeck(tmp_path / "home")


def test_the_version_is_printed(tapedeck):
    assert tapedeck.run("--version") == f"tapedeck {VERSION}\n"


def test_a_seed_gives_the_same_games_and_they_pass_under_any_hash_seed(tapedeck, tmp_path):
    summaries, tapes = [], []
    for hash_seed in (1, 2):
        out = tmp_path / str(hash_seed)
        (summary,) = tapedeck.json("simulate", "--games", 15, "--seed", 5, "--out", out, hash_seed=hash_seed)
        assert " ".join(summary).startswith("games finished errors turns decisions events cpu_seconds decks")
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
    (summary,) = tapedeck.json("simulate", tmp_path / "mine.txt", *DECKS[1:3], "--games", 1, "--policy", "fast")
    assert (summary["games"], summary["errors"]) == (1, 0)
    assert summary["decks"][0]["name"] == "mine"
    assert sorted(deck["wins"] for deck in summary["decks"]) == [0, 0, 1]


def test_simulate_seats_a_bot_by_its_import_path(tapedeck):
    bots = ("--bot", "tests.server.cli.test_contract:Passive", "--bot", "easy")
    (summary,) = tapedeck.json("simulate", DECKS[0], "--games", 2, *bots)
    assert [deck["wins"] for deck in summary["decks"]] == [0, 2]


@pytest.mark.parametrize(
    ("name", "cause"), [("clever", "neither one of"), ("absent:Bot", "No module named"), ("builtins:dict", "decide")]
)
def test_simulate_says_why_a_bot_cannot_be_seated(tapedeck, name, cause):
    tapedeck.run("simulate", "--bot", name, status=2)
    assert cause in tapedeck.err


class Passive:
    def decide(self, prompt, view):
        return prompt.default


def test_goldfish_gives_the_decks_own_winning_turn_or_sixteen(tapedeck, tmp_path):
    (tmp_path / "burn.txt").write_text("20 Mountain\n40 Lightning Bolt\n")
    (tmp_path / "lands.txt").write_text("60 Mountain\n")
    (burn,) = tapedeck.json("goldfish", tmp_path / "burn.txt", "--games", 2)
    assert (burn["games"], burn["mean_turn"]) == (2, sum(burn["turns"]) / 2)
    assert all(4 <= turn <= 6 for turn in burn["turns"])
    assert tapedeck.json("goldfish", tmp_path / "lands.txt", "--games", 1, "--policy", "fast")[0]["turns"] == [16]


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
        (["serve", "--trust", "my proxy"], "--trust"),
        (["loadtest", "http://127.0.0.1/", "--json"], "ws://"),
        (["serve", "--workers", 2], "--workers"),
    ],
)
def test_unusable_input_exits_with_2_and_names_the_cause(tapedeck, arguments, cause):
    assert tapedeck.run(*arguments, status=2) == ""
    assert cause in tapedeck.err


async def test_a_game_survives_a_killed_server_and_is_exported_and_audited(tapedeck, tmp_path):
    players = ann, _ = Client(), Client()

    async def play(last_turn):
        await asyncio.gather(*(player.play(RandomPolicy(Random(0)), last_turn) for player in players))

    with tapedeck.serving() as server:
        for player in players:
            await player.connect(server.url)
        table = await ann.create_table(SeatPlan(), SeatPlan())
        for player, deck in zip(players, DECKS, strict=False):
            await player.take_seat(table, deck, deck, BOT_STOPS)
        await play(4)
        neighbour = Tapedeck(tmp_path / "neighbour")
        neighbour.run("serve", "--port", server.port, status=2)
        assert "cannot listen" in neighbour.err
    head = ann.head

    with tapedeck.serving() as server:
        for player in players:
            await player.connect(server.url)
            await player.join(table.table, player.seated.token)
        assert ann.head == head
        await play(None)
        game, tape, receipts = ann.status.game, tmp_path / "game.tape", tmp_path / "receipts.jsonl"
        receipts.write_bytes(ann.witness.file())
        tapedeck.run("export", game, receipts, status=2)
        tapedeck.run("export", table.table, tape)

    reports = tapedeck.json("audit", game, tape, "--receipts", receipts, hash_seed=1)
    assert [(report["game"], report["ok"], report["receipts"]) for report in reports] == [
        (game, True, len(set(ann.witness.kept)))
    ] * 2


def test_a_load_test_reports_its_games_and_every_move_that_they_hold(tapedeck):
    with tapedeck.serving() as server:
        (summary,) = tapedeck.json("loadtest", server.url, "--games", 5, "--concurrent", 2)
        assert server.metric("tapedeck_request_seconds_count", type="answer") == summary["moves"]
        (paced,) = tapedeck.json("loadtest", server.url, "--games", 2, "--rate", 4, "--seconds", 0.6)
        tapedeck.run("loadtest", server.url.removesuffix("ws"), status=2)
    assert list(summary)[:6] == ["games", "finished", "moves", "lost_moves", "p50_ms", "p99_ms"]
    assert (len(set(summary["games"])), summary["finished"], summary["lost_moves"]) == (5, 5, 0)
    assert 0 < summary["p50_ms"] <= summary["p99_ms"]
    assert (len(paced["games"]), paced["finished"], paced["moves"] <= 4) == (2, 0, True)
    tapedeck.run("audit", *summary["games"])
