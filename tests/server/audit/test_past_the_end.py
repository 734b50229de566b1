"""Lines that cannot be read, or that follow the game's end, excuse nothing and make no result a fact."""

import pytest
from msgspec import json
from msgspec.structs import replace

from domain.events.game import Decision, PlayerLost
from domain.events.inputs import Concede, Decide, Notice
from domain.events.judging import Act, Judging
from domain.events.players import LifeLost
from domain.events.table import RulesChanged, ServerWasDown
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.model.table_facts import Clock
from server.store.archives import stored_tape
from server.store.store import Store
from server.trust.chain import Chain
from tests.server.audit.forging import (
    OTHER_RULES,
    assert_tampered,
    finished,
    kept_by,
    replayed,
    resealed,
    with_event_changed,
)

UPGRADE, DOWNTIME = Notice(RulesChanged(OTHER_RULES)), Notice(ServerWasDown(0, ()))


def newer(lines):
    return [line.replace(b',"version":2}', b',"version":3}') for line in lines]


def upgraded(tape, lines, **options):
    return resealed(tape, lines, upgrades=[OTHER_RULES], **options)


async def test_a_line_that_cannot_be_read_does_not_put_a_flipped_result_beyond_the_receipts(judged):
    (_, bob), tape = await finished(judged)
    options = {"host": judged.site.host.signer, "reveal": False}
    flipped = replayed(tape, 1, Concede(1), **options)
    assert_tampered(flipped, "has withheld the secret", kept_by(bob))
    notice = newer(replayed(tape, 1, UPGRADE).lines[1:])
    assert_tampered(upgraded(tape, [*flipped.lines, *notice], **options), "move 3", kept_by(bob), at=3)


def test_no_version_makes_a_move_after_the_end(played):
    tape = played.tape()
    forged = resealed(tape, [*tape.lines, *newer(tape.lines[-1:])], rules=OTHER_RULES)
    assert_tampered(forged, "cannot be read", at=len(tape.lines) + 1)


@pytest.mark.parametrize("first", [False, True])
def test_a_format_that_only_the_seal_accounts_for_hides_no_change(played, first):
    moves, number = with_event_changed(played.moves, LifeLost, lambda event: replace(event, amount=99))
    lines, readable = resealed(played.tape(), moves).lines, 0 if first else number - 1
    forged = upgraded(played.tape(), [*lines[:readable], *newer(lines[readable:])])
    assert_tampered(forged, "cannot be read", at=readable + 1)


@pytest.mark.parametrize(
    ("readable", "kept", "inputs"),
    [(9, 9, [UPGRADE]), (9, 9, [UPGRADE, DOWNTIME]), (10, 9, [UPGRADE]), (0, 1, [UPGRADE])],
)
def test_a_newer_format_is_unverified_where_the_log_has_the_upgrade(played, readable, kept, inputs):
    lines = replayed(played.tape(), kept, *inputs, Concede(0)).lines
    report = audit(upgraded(played.tape(), [*lines[:readable], *newer(lines[readable:])]), "game")
    assert (report.verdict, report.first_bad.move) == (Verdict.UNVERIFIED, readable + 1)


def test_a_decision_is_only_a_claim_though_a_move_follows_it(played):
    moves = replayed(played.tape(), 5, Decide((0,), Decision.AWARD, "Jo")).moves()
    report = assert_tampered(resealed(played.tape(), [*moves, replace(played.moves[5], number=7)]), "move 7")
    (decision,) = report.incidents
    assert decision.text.startswith("the archive claims: ")


@pytest.mark.parametrize("event", [PlayerLost(1), Judging(Act.AWARDED_MATCH, "Jo", winners=(0,))])
def test_a_result_that_unknown_rules_put_in_an_earlier_move_is_only_a_claim(played, event):
    moves = replayed(played.tape(), 5, UPGRADE, DOWNTIME).moves()
    moves[5] = replace(moves[5], events=(replace(event, n=moves[5].events[0].n),))
    report = audit(upgraded(played.tape(), moves, reveal=False), "game")
    assert report.verdict is Verdict.UNVERIFIED
    assert report.incidents[0].text.startswith("the archive claims: "), report.incidents


async def test_an_upgrade_is_logged_before_its_downtime_so_older_rules_do_not_call_that_tampered(judged, monkeypatch):
    site = judged.site
    ann, _ = await judged.begin(clock=Clock(600))
    await site.stop()
    with Store() as store:
        old = len(stored_tape(store, ann.status.game).lines)
    site.time += 3600 * 10**9
    monkeypatch.setattr("server.services.tables.match.RULES_VERSION", OTHER_RULES)
    await site.start()
    await site.settled(await site.spectator(ann))
    tape = stored_tape(site.store, ann.status.game)
    assert [type(move.events[0]) for move in tape.moves()[old:]] == [RulesChanged, ServerWasDown]
    assert [player.time_used for player in audit(tape, "game").players] == [0, 0]
    lines = [*tape.lines[:old], *newer(tape.lines[old:])]
    entry = site.store.table(ann.status.table).games[-1]
    seal = Chain(entry.secret, tape.header, lines).seal(entry.id, entry.rules, None)
    written = replace(tape, lines=lines, seal=json.encode(site.host.signer.sign(seal)))
    assert audit(written, "game").verdict is Verdict.UNVERIFIED
