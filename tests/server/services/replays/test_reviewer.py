"""Reviews over the socket."""

import asyncio
from contextlib import closing

import pytest
from msgspec.structs import replace

from projections.view import Onlooker
from server.protocol.replay import ExportView, LineAt, OpenReplay, PlayOn, Seek, Source
from server.protocol.review import AskComparison, AskLines, AskReview, Compared, Lines, Reviewed, Sureness
from server.review.retracing import Retraced
from server.services.replays import reviewer
from server.services.replays.requests import finder_of
from server.services.tournaments.live_tournament import ServerClient
from server.system.rejections import ErrorCode, Rejected
from server.work.accounts import Account, work_for
from server.work.worker import Worker
from tests.server.review.stories import miss_lethal, reviewed, tape_of
from tests.server.services.replays.test_requests import END, ask, finished, of, refusal, send

REPLIES = {AskReview: Reviewed, AskLines: Lines, AskComparison: Compared}


async def once(client, request):
    await client.send(request)
    return await client.expect(REPLIES[type(request)])


async def until_done(client, request):
    while not (reply := await once(client, request)).done:
        await asyncio.sleep(0.05)
    return reply


async def refusals(client, source):
    requests = AskReview(source), AskLines(source, 1), AskComparison(source, 1, (0, 1))
    return {(await refusal(client, it)).code for it in (*requests, Seek(replace(source, line=LineAt(1, 0)), 1))}


async def test_only_its_players_review_a_game_and_only_when_the_match_is_over(site):
    reader, (ann, _) = await site.visitor(), await finished(site, best_of=3)
    assert not (await ask(reader, OpenReplay(of(ann)))).reviewable
    assert await refusals(reader, of(ann)) == {ErrorCode.FORBIDDEN}
    ann, _ = await finished(site)
    assert await refusals(reader, Source(ann.seated.table)) == {ErrorCode.FORBIDDEN}
    assert (await ask(reader, OpenReplay(of(ann)))).reviewable
    assert await once(reader, AskReview(of(ann))) == Reviewed(done=False, review=None)
    review = (await until_done(reader, AskReview(of(ann)))).review
    assert (review.players, review.chances[-1].win) == (("Player 0", "Player 1"), (1, 0))
    assert review.judged == review.decisions > 0
    assert await once(reader, AskReview(of(ann, 1))) == Reviewed(done=True, review=review)
    assert await refusals(reader, Source(ann.seated.table)) == {ErrorCode.FORBIDDEN}
    assert (await refusal(reader, PlayOn(replace(of(ann), line=LineAt(1, 0)), END, 0))).code is ErrorCode.FORBIDDEN


async def test_a_dropped_tape_is_reviewed_and_its_lines_replayed_but_a_view_is_not(site, table):
    miss_lethal(table)
    client, file = await site.visitor(), Source()
    await send(client, tape_of(table).pack())
    mistake = (await until_done(client, AskReview(file))).review.mistakes[0]
    assert mistake.sureness is Sureness.PROVEN
    assert (await once(client, AskLines(file, mistake.event))).lines[mistake.line] == mistake.better
    line = Source(line=LineAt(mistake.event, mistake.line))
    assert [(await ask(client, Seek(source, END))).view.status.winners for source in (file, line)] == [(1,), (0,)]
    with pytest.raises(Rejected, match="lines, numbered from 0"):
        await until_done(client, AskComparison(file, mistake.event, (0, 99)))
    await send(client, (await ask(client, ExportView(Source(viewpoint=Onlooker.EVERYTHING)))).content)
    assert await refusals(client, file) == {ErrorCode.FORBIDDEN}


async def test_work_that_nobody_asks_after_is_dropped(site, table, monkeypatch):
    monkeypatch.setattr(reviewer, "FORGOTTEN_SECONDS", 0)
    miss_lethal(table)
    client = await site.visitor()
    await send(client, tape_of(table).pack())
    await once(client, AskReview(Source()))
    await asyncio.gather(*finder_of(site.host).reviewer._tasks)
    assert await once(client, AskReview(Source())) == Reviewed(done=False, review=None)


async def test_one_client_has_a_game_read_for_one_request_for_lines_at_a_time():
    readings, read, address = [], asyncio.Event(), Account()

    async def slowly():
        readings.append(read.is_set())
        await read.wait()
        raise Rejected(ErrorCode.NOT_NOW, "read")

    async def ask_for_lines(account):
        work_for(account)
        with pytest.raises(Rejected) as refused:
            await reviews.lines(reviewer.Archive("game", slowly), 1)
        return refused.value.code

    reviews, most = reviewer.Reviewer(Worker("reviews")), reviewer.MOST_LINES_OF_A_CLIENT
    *own, too_many = (asyncio.create_task(ask_for_lines(Account(address))) for _ in range(most + 1))
    other = asyncio.create_task(ask_for_lines(Account()))
    await asyncio.sleep(0)
    read.set()
    assert await asyncio.gather(too_many, *own, other) == [ErrorCode.RATE_LIMITED, *[ErrorCode.NOT_NOW] * (most + 1)]
    assert readings.count(False) == 2


async def test_long_work_gives_its_place_to_whoever_waits_and_goes_on_where_it_stopped(table, monkeypatch):
    monkeypatch.setattr(reviewer, "AT_ONCE", 1)
    monkeypatch.setattr(reviewer, "TURN_SECONDS", 0)
    miss_lethal(table)
    content, worker = tape_of(table).pack(), Worker("reviews")
    reviews, whole = reviewer.Reviewer(worker), reviewed(Retraced.of(tape_of(table), "game"))
    seen = {}

    def ask(key):
        async def read():
            seen[key] = reviews._jobs.get("first").done
            return content

        return reviews.review(clients[key], reviewer.Archive(key, read))

    clients = {"first": ServerClient(), "second": ServerClient()}
    with closing(worker):
        for key in clients:
            ask(key)
        await asyncio.gather(*reviews._tasks)
    assert seen == {"first": False, "second": False}
    assert [ask(key) for key in clients] == [Reviewed(done=True, review=whole)] * 2
