"""A room goes on while somebody's list is being checked."""

import asyncio

import pytest

from server.protocol import tournaments as wire
from server.protocol.lobby import DeckText
from server.protocol.table import AllowAssisted, SeatPlan, TableStatus, TakeSeat
from server.system.rejections import ErrorCode, Rejected
from tests.server.services.tournaments.playing import Hall, table_until

LIST = DeckText("60 Mountain")


class SlowChecks:
    """A list becomes a starter deck, once it is let through."""

    def __init__(self, site, monkeypatch):
        self.begun, self.through, usual = asyncio.Queue(), asyncio.Event(), site.host.decks.playable_deck

        async def playable_deck(choice, format, settings):
            if choice == LIST:
                self.begun.put_nowait(settings)
                await self.through.wait()
            return await usual("neheb", format, settings)

        monkeypatch.setattr(site.host.decks, "playable_deck", playable_deck)


@pytest.fixture
def checks(site, monkeypatch):
    return SlowChecks(site, monkeypatch)


async def slow_guest(site, checks):
    """At a table whose host has sat down."""
    host, guest = await site.visitor(), await site.visitor()
    table = await host.create_table(SeatPlan(), SeatPlan())
    await host.take_seat(table, "Ann", "neheb")
    await guest.send(TakeSeat(table.table, table.invitation, "Bob", LIST, assisted=True))
    await checks.begun.get()
    return table, host, guest


async def test_a_tournament_serves_everybody_else_meanwhile(site, checks):
    hall = await Hall(site).open(1, rounds=2)
    slow = await hall.visitor("Slow")
    await slow.client.send(wire.Register(LIST))
    await checks.begun.get()
    await hall.register("Quick")
    await hall.pair()
    checks.through.set()
    status = await slow.until(lambda status: len(status.players) == 3)
    assert [player.name for player in status.players] == ["Player 0", "Quick", "Slow"]


async def test_a_seat_that_was_taken_meanwhile_is_refused(site, checks):
    table, _, guest = await slow_guest(site, checks)
    await (await site.visitor()).take_seat(table, "Cy", "moraug")
    checks.through.set()
    with pytest.raises(Rejected) as refused:
        await guest.expect(TableStatus)
    assert refused.value.code is ErrorCode.TABLE_FULL


async def test_a_list_is_checked_again_if_the_tables_terms_have_changed(site, checks):
    _, host, _ = await slow_guest(site, checks)
    await host.send(AllowAssisted(host.seated.seating))
    await table_until(host, lambda status: status.settings.assisted)
    checks.through.set()
    assert (await checks.begun.get()).assisted


async def test_a_client_that_left_meanwhile_is_not_kept_as_a_member(site, checks, monkeypatch):
    site.stop_time(monkeypatch)
    await slow_guest(site, checks)
    (room,) = site._rooms
    (guest,) = room._postponed.waiting
    room.leave(guest)
    watcher = await site.visitor()
    await watcher.join(room._hosted._match.table.id)
    checks.through.set()
    await table_until(watcher, lambda status: status.seats[1].name and not status.seats[1].connected)
    await site.settled(watcher)
    assert guest not in room._hosted.members.viewpoints


async def test_a_room_that_closes_refuses_what_was_postponed(site, checks, monkeypatch):
    site.stop_time(monkeypatch)
    _, _, guest = await slow_guest(site, checks)
    site._rooms[0].task.cancel()
    with pytest.raises(Rejected) as refused:
        await guest.expect(TableStatus)
    assert refused.value.code is ErrorCode.UNAVAILABLE
