"""Games under other rules: an installation with one rule changed, and nothing else, plays beside this one."""

import asyncio
import json
import shutil
import subprocess
import sys
from functools import cache, partial
from random import Random

import pytest
from msgspec.structs import replace

from bench.processes import ROOT, Tapedeck, free_port
from domain.events.game import GameCreated
from domain.events.inputs import Notice
from domain.events.players import LifeLost
from domain.events.table import RulesChanged
from domain.rules.turn.leaving import end_game
from server.audit.auditor import Audit, Evidence, audit, conclude
from server.audit.findings import Kind, UnverifiedMoves, Verdict
from server.audit.integrity import open_envelope
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.protocol.lobby import DeckText
from server.protocol.table import SeatPlan, Snapshot
from server.store.archives import stored_tape
from server.system.errors import Unusable
from server.trust.rules_version import FIRST_RELEASE, RULES_VERSION, source_digest
from server.trust.tape import Tape
from tests.server.audit.forging import OTHER_RULES, assert_tampered, kept_by, replayed, resealed, with_event_changed
from tests.server.audit.test_lists import played as played_with


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    """Its command. It cites another rule for the draw of each turn, and a blank line in a list starts no sideboard."""
    folder = tmp_path_factory.mktemp("other")
    for package in "domain", "projections", "server":
        shutil.copytree(ROOT / package, folder / package)
    (turn,) = (path for path in (folder / "domain").rglob("*.py") if '"504.1"' in path.read_text())
    turn.write_text(turn.read_text().replace('"504.1"', '"121.1"'))
    with (folder / "domain/cards/decklists/__init__.py").open("a") as lists:
        lists.write('\nread_deck_list = lambda text, read=read_deck_list: read(text.replace("\\n\\n", "\\n"))\n')
    (command := folder / "tapedeck").write_text(f"#!{sys.executable}\nfrom server.cli import main\nmain()\n")
    command.chmod(0o700)
    return str(command)


def with_both(tape, other, kept=None):
    return conclude([Audit(tape, "game", Evidence(kept, releases=[other]))])[0]


@cache
def rules_of(command):
    said = subprocess.run([command, "audit", "none.tape", "--json"], capture_output=True, check=False)
    return json.loads(said.stdout)["rules"]


def draws(move):
    return any(event.rule == "121.1" for event in move.events)


def test_the_version_follows_the_source_but_not_its_line_endings(tmp_path):
    digests = []
    for text in b"a = 1\n", b"a = 1\r\n", b"a = 2\n":
        (tmp_path / "rule.py").write_bytes(text)
        digests.append(source_digest(tmp_path))
    assert digests[0] == digests[1] != digests[2]
    (tmp_path / "restatements.txt").write_bytes(b"Peek | 0 | Scry 1.")
    assert source_digest(tmp_path) not in digests


def test_only_the_moves_that_differ_are_unverified_and_their_own_version_checks_them(other, tmp_path):
    subprocess.run([other, "simulate", "--games", "1", "--out", tmp_path], check=True, capture_output=True)
    tape = Tape.read(*tmp_path.glob("*.tape"))
    report, (theirs,) = audit(tape, "game"), open_envelope(tape).seal.rules
    assert (report.verdict, report.winners, theirs != RULES_VERSION) == (Verdict.UNVERIFIED, None, True)
    assert theirs.partition("+")[2] in report.problems[0]
    moves = tape.moves()
    assert all(draws(moves[run.first - 1]) and run.rules == (theirs,) for run in report.unverified)
    left = {number for run in report.unverified for number in range(run.first, run.last + 1)}
    assert {move.number for move in moves if draws(move)} <= left
    assert len(left) < len(moves) / 2
    assert with_both(tape, other).ok

    forged, number = with_event_changed(moves, LifeLost, lambda event: replace(event, amount=99))
    caught = with_both(resealed(tape, forged), other)
    assert (caught.verdict, caught.first_bad.move) == (Verdict.TAMPERED, number)


async def test_a_game_that_spans_an_upgrade_is_verified_whole_with_both_versions(other, tmp_path, monkeypatch):
    monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path))
    ann, port = Client(), free_port()
    with subprocess.Popen(
        [other, "serve", "--port", str(port)], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as old:
        try:
            await asyncio.to_thread(old.stdout.readline)
            await ann.connect(f"ws://127.0.0.1:{port}/ws")
            await ann.take_seat(await ann.create_table(SeatPlan(), SeatPlan(bot=True)), "Ann", "neheb", BOT_STOPS)
            await ann.expect(Snapshot)
            await ann.play(RandomPolicy(Random(0)), 4)
        finally:
            old.kill()
    with (today := Tapedeck(tmp_path, "tests.quick_bots")).serving() as server:
        await ann.connect(server.url)
        await ann.join(ann.seated.table, ann.seated.token)
        await ann.play(RandomPolicy(Random(0)))
        await ann.socket.close()
    today.run("export", ann.status.game, tmp_path / "game.tape")
    tape = Tape.read(tmp_path / "game.tape")
    report = audit(tape, "game", kept_by(ann))
    (upgrade,) = (each.move for each in report.incidents if each.kind is Kind.UPGRADE)
    assert (report.verdict, report.played_under[1]) == (Verdict.UNVERIFIED, RULES_VERSION)
    assert max(run.last for run in report.unverified) < upgrade
    assert today.json("audit", tmp_path / "game.tape", "--with", other)[0]["ok"]
    theirs = subprocess.run([other, "audit", tmp_path / "game.tape", "--json"], capture_output=True, check=False)
    assert min(run["first"] for run in json.loads(theirs.stdout)["unverified"]) > upgrade


@pytest.mark.parametrize(("dealt", "verdict"), [("64 Mountain", Verdict.OK), ("65 Mountain", Verdict.TAMPERED)])
async def test_a_list_that_other_rules_read_otherwise_is_left_to_them(other, site, monkeypatch, dealt, verdict):
    monkeypatch.setattr("server.services.tables.seating.RULES_VERSION", rules_of(other))
    sent = DeckText("60 Mountain\n\n4 Mountain")
    tape, kept = await played_with(site, monkeypatch, sent, read_as=DeckText(dealt))
    assert audit(tape, "game", kept).verdict is Verdict.UNVERIFIED
    assert with_both(tape, other, kept).verdict is verdict


def test_a_host_cannot_name_other_rules_afterwards(played):
    moves, number = with_event_changed(played.moves, LifeLost, lambda event: replace(event, amount=99))
    assert_tampered(resealed(played.tape(), moves, upgrades=[OTHER_RULES]), "other versions of the rules")
    assert_tampered(resealed(played.tape(), moves, rules=FIRST_RELEASE), "wrote this format")
    assert_tampered(resealed(played.tape(), moves, rules="9.9+" + RULES_VERSION[-32:]), "the rules give", at=number)


def test_an_upgrade_excuses_no_move_before_it(played):
    tape = replayed(played.tape(), len(played.moves) - 1, Notice(RulesChanged(OTHER_RULES)), upgrades=[OTHER_RULES])
    assert audit(tape, "game").ok
    moves, number = with_event_changed(tape.moves(), LifeLost, lambda event: replace(event, amount=99))
    assert_tampered(resealed(tape, moves, upgrades=[OTHER_RULES]), "the rules give", at=number)


def test_a_move_in_a_newer_format_is_unverified_only_after_an_upgrade(played):
    lines = [*played.tape().lines[:9], b'{"number":10,"at":0,"input":{"i":"dance"},"events":[],"version":3}']
    logged = [*replayed(played.tape(), 8, Notice(RulesChanged(OTHER_RULES))).lines, lines[9]]
    assert audit(resealed(played.tape(), logged, upgrades=[OTHER_RULES]), "game").verdict is Verdict.UNVERIFIED
    assert_tampered(resealed(played.tape(), lines), "move 10 cannot be read")


@pytest.mark.parametrize(
    ("command", "cause"), [("no such command", "cannot be run"), ("true", "is not the `tapedeck`")]
)
def test_a_command_that_is_no_tapedeck_is_refused(played, command, cause):
    moves, _ = with_event_changed(played.moves, LifeLost, lambda event: replace(event, amount=99))
    with pytest.raises(Unusable, match=cause):
        with_both(resealed(played.tape(), moves, rules=OTHER_RULES), command)


@pytest.mark.parametrize("readable", [0, 9])
def test_moves_that_a_version_cannot_read_are_not_counted_as_verified_by_it(played, readable):
    lines = played.tape().lines
    lines[readable] = b'{"number":10,"at":0,"input":{"i":"dance"},"events":[],"version":3}'
    report = audit(resealed(played.tape(), lines, rules=OTHER_RULES), "game")
    assert (report.verdict, report.unverified) == (
        Verdict.UNVERIFIED,
        [UnverifiedMoves(readable + 1, len(lines), (OTHER_RULES,))],
    )


def test_a_players_name_cannot_pass_for_another_versions_refutation(other, tmp_path):
    subprocess.run([other, "simulate", "--games", "1", "--out", tmp_path], check=True, capture_output=True)
    tape = Tape.read(*tmp_path.glob("*.tape"))
    said = json.loads(subprocess.check_output([other, "audit", *tmp_path.glob("*.tape"), "--json"]))
    said |= {"verdict": "unverified", "problems": ["the game began without a nonce from move 2: the rules x"]}
    (command := tmp_path / "tapedeck").write_text(f"#!{sys.executable}\nprint({json.dumps(said)!r})\n")
    command.chmod(0o700)
    assert with_both(tape, str(command)).ok


@pytest.mark.parametrize("afterwards", [RULES_VERSION, "9.9.8+" + "e" * 32])
async def test_rules_that_make_only_the_first_move_are_named(site, monkeypatch, afterwards):
    with monkeypatch.context() as patch:
        patch.setattr("server.services.tables.match.RULES_VERSION", OTHER_RULES)
        patch.setattr("domain.engine.start.GameCreated", partial(GameCreated, rule="103"))
        players = ann, _ = await site.begun()
    monkeypatch.setattr("server.services.tables.match.RULES_VERSION", afterwards)
    await site.restart(*players)
    await ann.concede()
    await site.play(players)
    report = audit(stored_tape(site.store, ann.status.game), "game", kept_by(ann))
    assert (report.verdict, report.played_under) == (Verdict.UNVERIFIED, (RULES_VERSION, OTHER_RULES, afterwards))
    assert report.unverified[0] == UnverifiedMoves(1, 1, (RULES_VERSION, OTHER_RULES))


def test_a_version_at_hand_is_asked_about_its_moves_though_these_rules_reproduce_them(other, played):
    tape = resealed(played.tape(), rules=rules_of(other))
    assert audit(tape, "game").ok
    assert with_both(tape, other).verdict is Verdict.TAMPERED


async def test_rules_whose_only_move_ends_the_game_are_named(site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("server.services.tables.match.RULES_VERSION", OTHER_RULES)
        patch.setattr("domain.engine.start._deal", lambda game, _: end_game(game, (), "104.4a"))
        ann, _ = await site.begun()
    report = audit(stored_tape(site.store, ann.status.game), "game", kept_by(ann))
    assert (report.verdict, report.played_under) == (Verdict.UNVERIFIED, (RULES_VERSION, OTHER_RULES))
