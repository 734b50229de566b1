"""A call, from the player who makes it through the queue to the ruling."""

import asyncio

from domain.events.judging import Act, Judging
from domain.events.terms import Seat
from server.model.judge_calls import Call
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.judging import CallJudge, Calls, CancelCall, ListCalls, QueuedCall, Rule, TakeCall, TellJudge
from server.services.host import Host, in_lobby
from server.services.judging.signing_in import sign_in
from server.services.tables.judge_acts import record, remark, start_clocks
from server.services.tables.judge_presence import is_present, judge_of
from server.services.tables.match import Match, at_table
from server.store.directory import Directory
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.work.loop import on_loop

MOST_IN_A_MATCH = {Act.CALLED: 20, Act.REPLIED: 200}
"""For each player."""
LONGEST_QUEUE = 100
QUEUE_SECONDS = 1.0
"""The queue is read from the store, where every server's calls are. A page in the background could not keep time."""


@at_table
async def call_judge(match: Match, client: Client, request: CallJudge) -> None:
    seat = match.seat_of(client)
    if match.table.judge_calls.call:
        raise Rejected(ErrorCode.NOT_NOW, "a judge has already been called to this table")
    if all(judge.sits_at(match.table) for judge in match.host.store.roster().serving):
        cause = "this server has no judge who could come: its operator appoints one with `tapedeck judges issue`"
        raise Rejected(ErrorCode.NOT_NOW, cause)
    await _confide(match, seat, Act.CALLED, remark(request.text, optional=True))


@at_table
async def tell_judge(match: Match, client: Client, request: TellJudge) -> None:
    seat = match.seat_of(client)
    if not (match.table.judge_calls.call or match.members.judges):
        raise Rejected(ErrorCode.NOT_NOW, "no judge is at this table: call one")
    await _confide(match, seat, Act.REPLIED, remark(request.text))


@at_table
async def cancel_call(match: Match, client: Client, request: CancelCall) -> None:
    seat, call = match.seat_of(client), _open_call(match)
    if call.seat != seat:
        raise Rejected(ErrorCode.FORBIDDEN, "only the player who called the judge can cancel the call")
    if is_present(match, call.judge):
        raise Rejected(ErrorCode.NOT_NOW, f"Judge {call.judge} has taken the call, and closes it with a ruling")
    await record(match, Judging(Act.CANCELLED, player=seat))
    if call.judge:
        await start_clocks(match, "")


@in_lobby
async def list_calls(host: Host, client: Client, request: ListCalls) -> None:
    judge = await sign_in(host, client, request.token)
    if request.wait:
        await asyncio.sleep(QUEUE_SECONDS)
    directory = await on_loop(host.store.reading_view(Directory))
    queue = tuple(
        QueuedCall(
            listing.table,
            listing.format,
            tuple(seat.name or "" for seat in listing.seats),
            call.seat,
            call.text,
            max(now() - call.at, 0),
            call.judge,
            listing.tournament,
        )
        for listing in directory.calls(limit=LONGEST_QUEUE).entries
        if (call := listing.call) and not any(judge.is_among(seat.player, seat.entrant) for seat in listing.seats)
    )
    client.send(encode(Calls(judge.name, queue)))


@at_table
async def take_call(match: Match, client: Client, request: TakeCall) -> None:
    judge, call = judge_of(match, client), _open_call(match)
    if is_present(match, call.judge):
        raise Rejected(ErrorCode.NOT_NOW, f"Judge {call.judge} has taken this call")
    await record(match, Judging(Act.TOOK_CALL, judge))


@at_table
async def rule(match: Match, client: Client, request: Rule) -> None:
    judge = judge_of(match, client)
    await record(match, Judging(Act.RULED, judge, text=remark(request.text)), author=client.player)
    await start_clocks(match, judge)


def _open_call(match: Match) -> Call:
    if (call := match.table.judge_calls.call) is None:
        raise Rejected(ErrorCode.NOT_NOW, "no call is open at this table")
    return call


async def _confide(match: Match, seat: Seat, act: Act, text: str) -> None:
    if match.table.judge_calls.count(act, seat) >= MOST_IN_A_MATCH[act]:
        raise Rejected(ErrorCode.FORBIDDEN, f"a player can do that {MOST_IN_A_MATCH[act]} times in a match")
    await record(match, Judging(act, player=seat), text)
