"""A fork is held to the game that it says it comes from."""

from functools import partial

import pytest
from msgspec.structs import replace

from domain.engine.forks import fork_of
from domain.events.game import Decision, GameCreated
from domain.events.inputs import Decide, Notice
from domain.events.table import BackupRestored, Reconnected
from server.audit.findings import Verdict
from server.audit.integrity import open_envelope
from server.model.table_facts import Clock
from server.protocol.table import SeatPlan, Snapshot
from server.services.tables import live_game, seating
from tests.server.audit.forging import finished, kept_by, replayed, resealed, with_event_changed
from tests.server.audit.test_setup import ended, together


def with_more_life(created):
    return replace(created, players=(created.players[0], replace(created.players[1], life=99)))


@pytest.fixture
async def parent(judged):
    return (await finished(judged, clock=Clock(600)))[1]


async def forked(site, monkeypatch, parent, *, honest):
    moves = parent.moves() if honest else with_event_changed(parent.moves(), GameCreated, with_more_life)[0]
    found = fork_of(open_envelope(parent).header.game, moves, sum(len(move.events) for move in moves[:-3]))
    monkeypatch.setattr(live_game, "fork_of", lambda *_: found)
    monkeypatch.setattr(seating, "open_table", partial(seating.open_table, fork=found[0]))
    ann = await site.visitor()
    await ann.take_seat(await ann.create_table(SeatPlan(), SeatPlan(bot=True)), "Ann", None)
    await ann.expect(Snapshot)
    return await ended(site, ann), kept_by(ann)


async def test_an_honest_fork_agrees_with_its_parent(site, monkeypatch, parent):
    fork, kept = await forked(site, monkeypatch, parent, honest=True)
    assert [report.problems for report in together([fork, parent])] == [[], []]
    assert "audit it together with that game" in together([fork], kept)[0].notes[-1]
    assert "together" not in together([fork, parent])[0].notes[-1]


async def test_a_host_cannot_invent_a_past_and_name_an_honest_parent(site, monkeypatch, parent):
    fork, _ = await forked(site, monkeypatch, parent, honest=False)
    assert [report.verdict for report in together([fork, parent])] == [Verdict.TAMPERED, Verdict.OK]


async def test_a_parent_under_another_key_proves_nothing(site, monkeypatch, parent):
    fork, _ = await forked(site, monkeypatch, parent, honest=False)
    assert together([fork, resealed(parent)])[0].verdict is Verdict.UNVERIFIED


async def test_a_restore_may_have_lost_the_moves_that_a_fork_inherited(site, monkeypatch, parent):
    fork, _ = await forked(site, monkeypatch, parent, honest=True)
    restored = replayed(parent, 2, Notice(BackupRestored()), Decide((), Decision.NO_RESULT), host=site.store.signer())
    assert together([fork, restored])[0].verdict is Verdict.UNVERIFIED


async def test_a_parent_under_another_key_does_not_outweigh_the_hosts_own(site, monkeypatch, parent):
    invented = replayed(parent, 2, Notice(Reconnected(0)), *(move.input for move in parent.moves()[2:]))
    fork, _ = await forked(site, monkeypatch, invented, honest=True)
    assert together([fork, invented, parent])[0].verdict is Verdict.TAMPERED


@pytest.mark.parametrize(("honest", "verdict"), [(True, Verdict.OK), (False, Verdict.UNVERIFIED)])
async def test_a_fork_is_held_to_a_parent_that_stops_early(site, monkeypatch, parent, honest, verdict):
    fork, _ = await forked(site, monkeypatch, parent, honest=honest)
    early = resealed(parent, parent.lines[:-1], host=site.store.signer(), reveal=False)
    assert together([fork, early])[0].verdict is verdict


async def test_a_fork_is_not_ok_beside_a_parent_that_is_tampered(site, monkeypatch, parent):
    fork, _ = await forked(site, monkeypatch, parent, honest=False)
    moves, _ = with_event_changed(parent.moves(), GameCreated, with_more_life)
    reports = together([fork, resealed(parent, moves, host=site.store.signer())])
    assert [report.verdict for report in reports] == [Verdict.UNVERIFIED, Verdict.TAMPERED]
