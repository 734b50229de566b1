import asyncio

import msgspec
import pytest

from server.model.table_facts import Clock, Stage
from server.protocol import judging as wire
from server.protocol.frames import Error
from server.protocol.table import ConcedeMatch, SeatPlan
from server.services.judging import appointments
from server.system.rejections import Rejected
from tests.server.services.judging.judged_table import history, judge_log


async def queue(judged, token, client=None, **options):
    client = client or await judged.identified()
    await client.send(wire.ListCalls(token, **options))
    return (await client.expect(wire.Calls)).calls


def all_heard(client):
    return msgspec.json.encode(client.heard).decode()


async def test_calls_queue_oldest_first_and_leave_when_cancelled_or_ruled(judged):
    token = judged.appoint()
    (first, _), (_, second) = await judged.begin(), await judged.begin()
    for caller in (first, second):
        await judged.do(caller, wire.CallJudge(" Is  this\nright? "))
        judged.site.wait(5)
    calls = await queue(judged, token)
    assert [(call.table, call.seat, call.text, call.waited) for call in calls] == [
        (first.seated.table, 0, "Is this right?", 10_000),
        (second.seated.table, 1, "Is this right?", 5_000),
    ]
    judge = await judged.judge(token=token)
    await judged.do(judge, wire.TakeCall())
    await judged.site.restart(first, second, judged.players[0])
    assert [call.judge for call in await queue(judged, token)] == ["", "Jo"]
    await judged.return_of(judge)
    await judged.do(judge, wire.Rule("Yes"))
    await judged.do(first, wire.CancelCall())
    assert await queue(judged, token) == ()


async def test_a_waiting_judge_hears_of_a_call_made_meanwhile(judged, monkeypatch):
    ann, _ = await judged.begin()
    token, called, sleep = judged.appoint(), asyncio.Event(), asyncio.sleep
    monkeypatch.setattr("server.services.judging.calls.QUEUE_SECONDS", -1)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: called.wait() if seconds == -1 else sleep(seconds))
    waiting = asyncio.create_task(queue(judged, token, wait=True))
    await judged.do(ann, wire.CallJudge())
    called.set()
    assert [call.players for call in await waiting] == [("Player 0", "Player 1")]


async def test_the_clocks_stop_when_the_call_is_taken_and_run_again_with_the_ruling(judged):
    players = await judged.begin(clock=Clock(600))
    asked, token = next(player for player in players if player.prompt), judged.appoint()
    await judged.do(asked, wire.CallJudge())
    judged.site.wait(10)
    judge = await judged.judge(token=token)
    judged.site.wait(10)
    await judged.do(judge, wire.TakeCall())
    judged.site.wait(5000)
    await judged.do(judge, wire.AddTime(asked.seated.seat, 60))
    await judged.do(judge, wire.Rule("Play on"))
    assert (asked.clocks.left[asked.seated.seat], asked.clocks.running) == (640_000, asked.seated.seat)


async def test_a_call_that_is_taken_holds_up_sideboarding_and_the_next_games_clocks(judged):
    ann, _ = await judged.begin(clock=Clock(600), best_of=3)
    judge = await judged.judge()
    await ann.concede()
    await judged.do(ann, wire.CallJudge())
    await judged.do(judge, wire.TakeCall())
    judged.site.wait(5000)
    await judged.do(ann, None)
    assert (ann.status.stage, ann.status.ends_in) == (Stage.SIDEBOARDING, None)
    await judged.next_game()
    assert ann.status.pause.judge == "Jo"
    assert "Judge Jo comes to the table, and sees every card" in history(ann)


async def test_only_the_caller_cancels_and_not_while_the_judge_who_took_it_is_there(judged):
    ann, bob = await judged.begin(clock=Clock(600))
    judge, other = await judged.judge(), await judged.judge("Kit")
    await judged.do(ann, wire.CallJudge())
    with pytest.raises(Rejected, match="already been called"):
        await judged.do(bob, wire.CallJudge())
    with pytest.raises(Rejected, match="only the player who called"):
        await judged.do(bob, wire.CancelCall())
    await judged.do(judge, wire.TakeCall())
    for client, request in ((ann, wire.CancelCall()), (other, wire.TakeCall())):
        with pytest.raises(Rejected, match="Judge Jo has taken"):
            await judged.do(client, request)
    for leaving, request in ((judge, wire.TakeCall()), (other, wire.CancelCall())):
        judged.judges.remove(leaving)
        await leaving.socket.close()
        await judged.do(other if leaving is judge else ann, request)
    assert ann.status.pause is None
    assert judge_log(bob)[-2:] == ["Judge Kit takes the call", "Player 0 cancels the call for a judge"]


async def test_what_is_said_in_private_reaches_no_other_player_no_spectator_and_no_archive(judged):
    ann, bob = await judged.begin()
    judge, spectator = await judged.judge(), await judged.site.spectator(ann)
    judged.judges.append(spectator)
    await judged.do(ann, wire.CallJudge("hush 1"))
    await judged.do(judge, wire.Address("hush 2", seat=0))
    await judged.do(ann, wire.TellJudge("hush 3"))
    await judged.do(ann, ConcedeMatch())
    await judged.site.rejoin(bob)
    await judged.do(bob, None)
    said = [
        "Player 0 calls a judge",
        "Judge Jo speaks to Player 0 in private",
        "Player 0 speaks to the judge in private",
    ]
    assert judge_log(ann)[1:] == judge_log(judge)[1:] == [f"{line}: hush {n}" for n, line in enumerate(said, 1)]
    assert judge_log(bob)[1:] == said
    assert set(said) < set(history(spectator))
    assert "hush" not in all_heard(bob) + all_heard(spectator) + repr(judged.site.store.game(ann.status.game).lines)


async def test_a_call_needs_a_judge_who_could_come_and_has_limits(judged):
    ann, _ = await judged.begin()
    with pytest.raises(Rejected, match="no judge who could come"):
        await judged.do(ann, wire.CallJudge())
    judged.appoint()
    with pytest.raises(Rejected, match="no judge is at this table"):
        await judged.do(ann, wire.TellJudge("Hello"))
    with pytest.raises(Rejected, match="control characters"):
        await judged.do(ann, wire.CallJudge("\x1b[2J"))
    for request in [wire.CallJudge(), wire.CancelCall()] * 20:
        await judged.do(ann, request)
    with pytest.raises(Rejected, match="20 times in a match"):
        await judged.do(ann, wire.CallJudge())


async def test_a_revoked_judge_is_put_out_at_once_even_if_a_new_token_has_the_same_name(judged):
    ann, _ = await judged.begin()
    judge = await judged.judge()
    judged.judges.clear()
    appointments.revoke(judged.site.store, "jo")
    judged.appoint("Jo")
    judged.site.wait(1)
    assert "revoked" in (await judge.expect(Error)).message
    await judge.socket.wait_closed()
    with pytest.raises(Rejected, match="revoked"):
        await judged.return_of(judge)
    with pytest.raises(Rejected, match="revoked"):
        await queue(judged, judge.token)
    assert judge_log(ann) == ["Judge Jo comes to the table, and sees every card"]


async def test_a_judge_cannot_judge_where_they_sit_even_from_another_browser(judged):
    token, own = judged.appoint(), await judged.identified()
    judged.appoint("Kit")
    await queue(judged, token, own)
    table = await own.create_table(SeatPlan(), SeatPlan())
    judged.table = table.table
    watching = await judged.judge(token=token)
    judged.judges.clear()
    await own.take_seat(table, "Not Jo", "neheb")
    assert "you sit at this table" in (await watching.expect(Error)).message
    await judged.do(own, wire.CallJudge())
    assert await queue(judged, token) == ()
    with pytest.raises(Rejected, match="you sit at this table"):
        await judged.judge(token=token)
    with pytest.raises(Rejected, match="identify yourself"):
        await judged.do(await judged.site.visitor(), wire.JoinAsJudge(judged.table, token))
