"""An honest game stays honest, whenever the machine's clock is set back and whenever its archive is taken."""

from contextlib import suppress

from domain.events import table as e
from domain.events.inputs import Answer, Forfeit, Notice
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.model.table_facts import Clock
from server.protocol.fairness import Propose, Vote
from server.protocol.table import ConcedeMatch
from server.services.tables.live_game import LiveGame
from server.store.archives import stored_tape
from server.system.rejections import Rejected
from tests.server.audit.forging import kept_by


def shift_time(judged, monkeypatch, chosen, before, after=0):
    """By so many seconds, just before and just after the first move with a chosen input is made."""
    play, shifted = LiveGame.play, []

    async def shifting(game, input, *rest):
        if shifted or not chosen(input):
            return await play(game, input, *rest)
        shifted.append(input)
        judged.site.time += before * 10**9
        outcome = await play(game, input, *rest)
        judged.site.time += after * 10**9
        return outcome

    monkeypatch.setattr(LiveGame, "play", shifting)
    return shifted


async def problems(judged, ann):
    with suppress(Rejected):
        await judged.do(ann, ConcedeMatch())
    return audit(stored_tape(judged.site.store, ann.status.game), "game", kept_by(ann)).problems


async def test_a_motion_that_play_has_outlived_lapses_though_the_clock_is_set_back(judged, monkeypatch):
    ann, bob = await judged.begin()
    await judged.do(ann, Propose(e.Motion.DRAW))
    number, asked = bob.status.motion.number, ann if ann.prompt else bob
    shifted = shift_time(judged, monkeypatch, lambda input: isinstance(input, Answer), 61, -30)
    await asked.answer(asked.prompt.number, asked.prompt.default)
    await judged.do(asked, None)
    with suppress(Rejected):
        await judged.do(bob, Vote(number, yes=True))
    assert (len(shifted), await problems(judged, ann)) == (1, [])


async def test_a_loss_on_time_is_not_dated_before_the_clock_ran_out(judged, monkeypatch):
    ann, _ = await judged.begin(clock=Clock(600))
    shifted = shift_time(judged, monkeypatch, lambda input: isinstance(input, Forfeit), -30)
    judged.site.wait(601)
    await judged.do(ann, None)
    assert (len(shifted), await problems(judged, ann)) == (1, [])


async def test_the_end_of_a_pause_is_not_dated_before_it_ran_out(judged, monkeypatch):
    ann, bob = await judged.begin()
    await judged.do(ann, Propose(e.Motion.PAUSE, minutes=1))
    await judged.do(bob, Vote(bob.status.motion.number, yes=True))
    shifted = shift_time(judged, monkeypatch, lambda input: input == Notice(e.Resumed()), -30)
    judged.site.wait(61)
    await judged.do(ann, None)
    assert (len(shifted), await problems(judged, ann)) == (1, [])


async def test_a_game_may_end_while_its_archive_is_being_read(judged, monkeypatch):
    ann, _ = await judged.begin()
    store, game = judged.site.store, ann.status.game
    read, stale = store.table, [store.table(judged.table)]
    await judged.do(ann, ConcedeMatch())
    monkeypatch.setattr(store, "table", lambda id: stale.pop() if stale and id == judged.table else read(id))
    assert audit(stored_tape(store, game), "game", kept_by(ann)).verdict is Verdict.OK
