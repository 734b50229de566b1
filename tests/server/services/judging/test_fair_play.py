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
from tests.server.services.judging.court import docket


async def taken_and_left(court):
    ann, bob = await court.begin(clock=Clock(600))
    judge = await court.judge()
    await court.do(ann, wire.CallJudge())
    await court.do(judge, wire.TakeCall())
    await leave(court, judge)
    return ann, bob


async def leave(court, judge):
    court.judges.remove(judge)
    await judge.socket.close()
    await court.do(court.players[0], None)


async def test_a_note_does_not_lift_the_spectators_delay(court):
    players = await court.begin(delay=600)
    spectator, judge = await court.site.spectator(players[0]), await court.judge()
    await court.do(judge, wire.Annotate(1, "Noted"))
    await court.site.play(players, 3)
    await court.site.settled(spectator)
    assert spectator.view.status.turn == 0


async def test_cancelling_a_call_ends_the_judges_stop_and_not_the_players_pause(court):
    ann, bob = await taken_and_left(court)
    await court.do(ann, Propose(Motion.PAUSE, minutes=30))
    await court.do(bob, Vote(bob.status.motion.number, yes=True))
    await court.do(ann, wire.CancelCall())
    assert (bob.status.pause.judge, bob.status.pause.ends_in) == ("", 30 * 60_000)


async def test_a_call_goes_back_to_the_queue_when_its_judge_stays_away(court):
    ann, bob = await taken_and_left(court)
    court.site.wait(119)
    await court.do(bob, None)
    assert bob.clocks.running is None
    court.site.wait(2)
    await court.do(bob, None)
    assert (bob.clocks.running is not None, docket(bob)[-1]) == (True, "Judge Jo has left the table")
    assert court.site.store.table(ann.status.table).docket.call.judge == ""


async def test_a_judge_who_left_in_one_game_cannot_read_the_next_unannounced(court):
    ann, _ = await court.begin(best_of=3)
    judge, first = await court.judge(), ann.status.game
    await leave(court, judge)
    court.site.wait(1)
    await court.do(ann, ConcedeGame())
    await court.next_game()
    reader = await court.site.visitor()
    await court.do(reader, OpenReplay(Source(first, judge=judge.token, viewpoint=Onlooker.EVERYTHING)))
    with pytest.raises(Rejected, match="must first come to the table"):
        await court.do(reader, OpenReplay(Source(ann.status.game, judge=judge.token)))
