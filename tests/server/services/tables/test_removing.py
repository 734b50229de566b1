from domain.events.table import Motion
from server.audit.auditor import audit
from server.model.table_facts import Ending, Stage
from server.protocol.fairness import Propose
from server.protocol.moderation import RemovePlayer
from server.protocol.table import Join, TableStatus, TakeSeat
from server.store.archives import stored_tape
from server.system.rejections import ErrorCode
from tests.server.services.people import gather, person, refusal, refused


async def until(client, holds):
    while not holds(client.status):
        await client.expect(TableStatus)


async def test_the_host_removes_somebody_who_then_cannot_come_back(site):
    ann, eve = await person(site), await person(site)
    table = await gather(site, 3, {"Ann": ann, "Eve": eve})
    assert eve.status.host == 0
    assert await refused(eve, RemovePlayer(0)) is ErrorCode.FORBIDDEN
    assert [await refused(ann, RemovePlayer(seat)) for seat in (0, 2, 5)] == [ErrorCode.NOT_NOW] * 3
    await ann.send(RemovePlayer(1))
    assert (await refusal(eve.expect(Exception))).code is ErrorCode.REMOVED
    assert (eve.status.you, eve.status.seats[1].name) == (None, None)
    await site.restart()
    again = await person(site, eve.key)
    assert await refused(again, Join(table.table, eve.seated.token)) is ErrorCode.BAD_TOKEN
    assert await refused(again, TakeSeat(table.table, table.invitation, "Eve", site.decks[0])) is ErrorCode.FORBIDDEN


async def test_nobody_is_removed_by_the_host_once_the_game_has_begun(site):
    ann, _ = await site.begun()
    assert await refused(ann, RemovePlayer(1)) is ErrorCode.FORBIDDEN


async def test_an_absent_strangers_seat_frees_itself_and_a_friends_does_not(site, monkeypatch):
    site.stop_time(monkeypatch)
    people = {name: await person(site) for name in ("Ann", "Friend", "Stranger")}
    ann = people["Ann"]
    await gather(site, 4, people, strangers=["Stranger"], listed=True)
    await until(ann, lambda status: status.seats[2].connected)
    await people["Friend"].socket.close()
    await people["Stranger"].socket.close()
    await until(ann, lambda status: not any(seat.connected for seat in status.seats[1:]))
    site.wait(59)
    await site.settled(ann)
    assert ann.status.seats[2].name == "Stranger"
    site.wait(1)
    await until(ann, lambda status: status.seats[2].name is None)
    assert ann.status.seats[1].name == "Friend"


async def test_a_stranger_who_stays_and_never_pledges_loses_the_seat_too(site, monkeypatch):
    site.stop_time(monkeypatch)
    ann, eve = await person(site), await person(site)
    table = await gather(site, 2, {"Ann": ann}, listed=True)
    await eve.send(TakeSeat(table.table, "", "Eve", site.decks[0]))
    await until(ann, lambda status: status.seats[1].connected)
    site.wait(60)
    await until(ann, lambda status: status.seats[1].name is None)
    assert ann.status.stage is Stage.SEATING


async def test_a_connected_player_who_never_answers_is_warned_and_can_be_voted_out(site, monkeypatch):
    site.stop_time(monkeypatch)
    silent, other = await site.duel()
    seat = silent.status.you
    site.wait(180)
    await until(silent, lambda status: status.seats[seat].removable_in == 120_000)
    site.wait(119)
    assert await refused(other, Propose(Motion.REMOVE, seat)) is ErrorCode.NOT_NOW
    site.wait(1)
    assert await refused(silent, Propose(Motion.REMOVE, other.status.you)) is ErrorCode.NOT_NOW
    await other.send(Propose(Motion.REMOVE, seat))
    await until(other, lambda status: status.result)
    assert (other.status.result.winners, other.status.result.ending) == ((other.status.you,), Ending.REMOVED)
    assert any("does not answer" in line.text for line in other.history)
    assert audit(stored_tape(site.store, other.status.game), "game").problems == []


async def test_an_answer_ends_the_warning_and_downtime_does_not_count(site, monkeypatch):
    site.stop_time(monkeypatch)
    slow, other = await site.duel()
    seat = slow.status.you
    site.wait(600)
    await site.restart(slow, other)
    assert await refused(other, Propose(Motion.REMOVE, seat)) is ErrorCode.NOT_NOW
    site.wait(300)
    await until(other, lambda status: status.seats[seat].removable_in == 0)
    await slow.answer(slow.prompt.number, slow.prompt.default)
    await until(other, lambda status: status.seats[seat].removable_in is None)
    assert await refused(other, Propose(Motion.REMOVE, seat)) is ErrorCode.NOT_NOW
