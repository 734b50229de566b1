"""Neither a judge's presence nor their absence gives a player or a spectator an edge."""

import pytest

from domain.events.table import Motion
from projections.view import Onlooker
from server.model.table_facts import Clock
from server.protocol import judging as wire
from server.protocol.fairness import Propose, Vote
from server.protocol.play import ConcedeGame
from server.protocol.replay import OpenReplay, Source
from server.system.rejections import Rejected
from tests.server.services.judging.judged_table import judge_log


async def taken_and_left(judged):
    ann, bob = await judged.begin(clock=Clock(600))
    judge = await judged.judge()
    await judged.do(ann, wire.CallJudge())
    await judged.do(judge, wire.TakeCall())
    await leave(judged, judge)
    return ann, bob


async def leave(judged, judge):
    judged.judges.remove(judge)
    await judge.socket.close()
    await judged.do(judged.players[0], None)


async def test_a_note_does_not_lift_the_spectators_delay(judged):
    players = await judged.begin(delay=600)
    spectator, judge = await judged.site.spectator(players[0]), await judged.judge()
    await judged.do(judge, wire.Annotate(1, "Noted"))
    await judged.site.play(players, 3)
    await judged.site.settled(spectator)
    assert spectator.view.status.turn == 0


async def test_cancelling_a_call_ends_the_judges_stop_and_not_the_players_pause(judged):
    ann, bob = await taken_and_left(judged)
    await judged.do(ann, Propose(Motion.PAUSE, minutes=30))
    await judged.do(bob, Vote(bob.status.motion.number, yes=True))
    await judged.do(ann, wire.CancelCall())
    assert (bob.status.pause.judge, bob.status.pause.ends_in) == ("", 30 * 60_000)


async def test_a_call_goes_back_to_the_queue_when_its_judge_stays_away(judged):
    ann, bob = await taken_and_left(judged)
    judged.site.wait(119)
    await judged.do(bob, None)
    assert bob.clocks.running is None
    judged.site.wait(2)
    await judged.do(bob, None)
    assert (bob.clocks.running is not None, judge_log(bob)[-1]) == (True, "Judge Jo has left the table")
    assert judged.site.store.table(ann.status.table).judge_calls.call.judge == ""


async def test_a_judge_who_left_in_one_game_cannot_read_the_next_unannounced(judged):
    ann, _ = await judged.begin(best_of=3)
    judge, first = await judged.judge(), ann.status.game
    await leave(judged, judge)
    judged.site.wait(1)
    await judged.do(ann, ConcedeGame())
    await judged.next_game()
    reader = await judged.site.visitor()
    await judged.do(reader, OpenReplay(Source(first, judge=judge.token, viewpoint=Onlooker.EVERYTHING)))
    with pytest.raises(Rejected, match="must first come to the table"):
        await judged.do(reader, OpenReplay(Source(ann.status.game, judge=judge.token)))
