import asyncio

import msgspec
import pytest

from server.model.table_facts import Clock, Stage
from server.protocol import judging as wire
from server.protocol.frames import Error
from server.protocol.table import ConcedeMatch, SeatPlan
from server.services.judging import appointments
from server.system.rejections import Rejected
from tests.server.services.judging.court import docket, history


async def queue(court, token, client=None, **options):
    client = client or await court.identified()
    await client.send(wire.ListCalls(token, **options))
    return (await client.expect(wire.Calls)).calls


def all_heard(client):
    return msgspec.json.encode(client.heard).decode()


async def test_calls_queue_oldest_first_and_leave_when_cancelled_or_ruled(court):
    token = court.appoint()
    (first, _), (_, second) = await court.begin(), await court.begin()
    for caller in (first, second):
        await court.do(caller, wire.CallJudge(" Is  this\nright? "))
        court.site.wait(5)
    calls = await queue(court, token)
    assert [(call.table, call.seat, call.text, call.waited) for call in calls] == [
        (first.seated.table, 0, "Is this right?", 10_000),
        (second.seated.table, 1, "Is this right?", 5_000),
    ]
    judge = await court.judge(token=token)
    await court.do(judge, wire.TakeCall())
    await court.site.restart(first, second, court.players[0])
    assert [call.judge for call in await queue(court, token)] == ["", "Jo"]
    await court.return_of(judge)
    await court.do(judge, wire.Rule("Yes"))
    await court.do(first, wire.CancelCall())
    assert await queue(court, token) == ()


async def test_a_waiting_judge_hears_of_a_call_made_meanwhile(court, monkeypatch):
    ann, _ = await court.begin()
    token, called, sleep = court.appoint(), asyncio.Event(), asyncio.sleep
    monkeypatch.setattr("server.services.judging.calls.QUEUE_SECONDS", -1)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: called.wait() if seconds == -1 else sleep(seconds))
    waiting = asyncio.create_task(queue(court, token, wait=True))
    await court.do(ann, wire.CallJudge())
    called.set()
    assert [call.players for call in await waiting] == [("Player 0", "Player 1")]


async def test_the_clocks_stop_when_the_call_is_taken_and_run_again_with_the_ruling(court):
    players = await court.begin(clock=Clock(600))
    asked, token = next(player for player in players if player.prompt), court.appoint()
    await court.do(asked, wire.CallJudge())
    court.site.wait(10)
    judge = await court.judge(token=token)
    court.site.wait(10)
    await court.do(judge, wire.TakeCall())
    court.site.wait(5000)
    await court.do(judge, wire.AddTime(asked.seated.seat, 60))
    await court.do(judge, wire.Rule("Play on"))
    assert (asked.clocks.left[asked.seated.seat], asked.clocks.running) == (640_000, asked.seated.seat)


async def test_a_call_that_is_taken_holds_up_sideboarding_and_the_next_games_clocks(court):
    ann, _ = await court.begin(clock=Clock(600), best_of=3)
    judge = await court.judge()
    await ann.concede()
    await court.do(ann, wire.CallJudge())
    await court.do(judge, wire.TakeCall())
    court.site.wait(5000)
    await court.do(ann, None)
    assert (ann.status.stage, ann.status.ends_in) == (Stage.SIDEBOARDING, None)
    await court.next_game()
    assert ann.status.pause.judge == "Jo"
    assert "Judge Jo comes to the table, and sees every card" in history(ann)


async def test_only_the_caller_cancels_and_not_while_the_judge_who_took_it_is_there(court):
    ann, bob = await court.begin(clock=Clock(600))
    judge, other = await court.judge(), await court.judge("Kit")
    await court.do(ann, wire.CallJudge())
    with pytest.raises(Rejected, match="already been called"):
        await court.do(bob, wire.CallJudge())
    with pytest.raises(Rejected, match="only the player who called"):
        await court.do(bob, wire.CancelCall())
    await court.do(judge, wire.TakeCall())
    for client, request in ((ann, wire.CancelCall()), (other, wire.TakeCall())):
        with pytest.raises(Rejected, match="Judge Jo has taken"):
            await court.do(client, request)
    for leaving, request in ((judge, wire.TakeCall()), (other, wire.CancelCall())):
        court.judges.remove(leaving)
        await leaving.socket.close()
        await court.do(other if leaving is judge else ann, request)
    assert ann.status.pause is None
    assert docket(bob)[-2:] == ["Judge Kit takes the call", "Player 0 cancels the call for a judge"]


async def test_what_is_said_in_private_reaches_no_other_player_no_spectator_and_no_archive(court):
    ann, bob = await court.begin()
    judge, spectator = await court.judge(), await court.site.spectator(ann)
    court.judges.append(spectator)
    await court.do(ann, wire.CallJudge("hush 1"))
    await court.do(judge, wire.Address("hush 2", seat=0))
    await court.do(ann, wire.TellJudge("hush 3"))
    await court.do(ann, ConcedeMatch())
    await court.site.rejoin(bob)
    await court.do(bob, None)
    said = [
        "Player 0 calls a judge",
        "Judge Jo speaks to Player 0 in private",
        "Player 0 speaks to the judge in private",
    ]
    assert docket(ann)[1:] == docket(judge)[1:] == [f"{line}: hush {n}" for n, line in enumerate(said, 1)]
    assert docket(bob)[1:] == said
    assert set(said) < set(history(spectator))
    assert "hush" not in all_heard(bob) + all_heard(spectator) + repr(court.site.store.game(ann.status.game).lines)


async def test_a_call_needs_a_judge_who_could_come_and_has_limits(court):
    ann, _ = await court.begin()
    with pytest.raises(Rejected, match="no judge who could come"):
        await court.do(ann, wire.CallJudge())
    court.appoint()
    with pytest.raises(Rejected, match="no judge is at this table"):
        await court.do(ann, wire.TellJudge("Hello"))
    with pytest.raises(Rejected, match="control characters"):
        await court.do(ann, wire.CallJudge("\x1b[2J"))
    for request in [wire.CallJudge(), wire.CancelCall()] * 20:
        await court.do(ann, request)
    with pytest.raises(Rejected, match="20 times in a match"):
        await court.do(ann, wire.CallJudge())


async def test_a_revoked_judge_is_put_out_at_once_even_if_a_new_token_has_the_same_name(court):
    ann, _ = await court.begin()
    judge = await court.judge()
    court.judges.clear()
    appointments.revoke(court.site.store, "jo")
    court.appoint("Jo")
    court.site.wait(1)
    assert "revoked" in (await judge.expect(Error)).message
    await judge.socket.wait_closed()
    with pytest.raises(Rejected, match="revoked"):
        await court.return_of(judge)
    with pytest.raises(Rejected, match="revoked"):
        await queue(court, judge.token)
    assert docket(ann) == ["Judge Jo comes to the table, and sees every card"]


async def test_a_judge_cannot_judge_where_they_sit_even_from_another_browser(court):
    token, own = court.appoint(), await court.identified()
    court.appoint("Kit")
    await queue(court, token, own)
    table = await own.create_table(SeatPlan(), SeatPlan())
    court.table = table.table
    watching = await court.judge(token=token)
    court.judges.clear()
    await own.take_seat(table, "Not Jo", "neheb")
    assert "you sit at this table" in (await watching.expect(Error)).message
    await court.do(own, wire.CallJudge())
    assert await queue(court, token) == ()
    with pytest.raises(Rejected, match="you sit at this table"):
        await court.judge(token=token)
    with pytest.raises(Rejected, match="identify yourself"):
        await court.do(await court.site.visitor(), wire.JoinAsJudge(court.table, token))
