import asyncio

import pytest

from server.model.identity import player_of
from server.model.table_facts import Settings
from server.protocol.fairness import Chat, Say
from server.protocol.frames import encode
from server.protocol.lobby import AskWatchable, ListTables, TableGroup, Tables, Watchable
from server.protocol.table import (
    CreateTable,
    Invited,
    LeaveSeat,
    ReadInvitation,
    SeatPlan,
    Snapshot,
    TableCreated,
    TableStatus,
)
from server.services.lobby import tables
from server.services.tables import seating
from server.system.rejections import Rejected


async def page(client, group, after=None):
    await client.send(ListTables(group, after))
    return await client.expect(Tables)


async def groups(client):
    return {group for group in TableGroup if (await page(client, group)).tables}


async def open_table(client, **settings):
    await client.send(CreateTable((SeatPlan(), SeatPlan()), settings=Settings(**settings)))
    table = await client.expect(TableCreated)
    await client.take_seat(table, "Ann", "neheb")
    return table


async def test_a_listed_table_goes_from_open_to_live_to_its_players_own_games(player):
    ann, bob, onlooker = await player(), await player(), await player()
    table = await open_table(ann, listed=True, assisted=True)
    ann_elsewhere = await player(ann.key)
    assert (await groups(onlooker), await groups(ann_elsewhere)) == ({"open"}, {"open", "unfinished"})
    shown = await page(onlooker, TableGroup.OPEN)
    assert [(each.you, each.assisted, [seat.name for seat in each.seats]) for each in shown.tables] == [
        (None, True, ["Ann", None])
    ]
    assert not any(secret.encode() in encode(shown) for secret in (player_of(ann.key), table.invitation))

    await bob.take_seat(TableCreated(table.table, ""), "Bob", "moraug")
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    assert await groups(onlooker) == {"live"}
    await ann.concede()
    while not (await bob.expect(TableStatus)).result:
        pass
    assert (await groups(onlooker), await groups(ann_elsewhere)) == (set(), {"finished"})
    (played,) = (await page(bob, TableGroup.FINISHED)).tables
    assert (played.you, played.winners, played.games) == (1, (1,), (f"{table.table}-1",))


async def test_private_tables_are_listed_for_their_players_alone_a_page_at_a_time(player, monkeypatch):
    monkeypatch.setattr(tables, "PAGE", 2)
    ann = await player()
    made = {(await open_table(ann)).table for _ in range(3)}
    first = await page(ann, TableGroup.UNFINISHED)
    last = await page(ann, TableGroup.UNFINISHED, first.next)
    assert (len(first.tables), len(last.tables), last.next) == (2, 1, None)
    assert {each.table for each in first.tables + last.tables} == made
    assert await groups(await player()) == set()


async def test_a_listed_table_is_not_open_while_its_host_is_away_and_both_sides_are_told(site, player, monkeypatch):
    site.stop_time(monkeypatch)
    ann, bob = await player(), await player()
    table = await open_table(ann, listed=True)
    onlooker = await site.spectator(ann)

    async def seen(seconds):
        site.wait(seconds)
        await site.settled(onlooker, onlooker)
        await bob.send(ReadInvitation(table.table))
        (own,) = (await page(await player(ann.key), TableGroup.UNFINISHED)).tables
        return (await bob.expect(Invited)).host_away, own.host_away, await groups(bob)

    await ann.socket.close()
    while (await onlooker.expect(TableStatus)).seats[0].connected:
        pass
    assert await seen(4) == (False, False, {"open"})
    assert await seen(1) == (True, True, set())
    with pytest.raises(Rejected, match="host is away"):
        await bob.take_seat(TableCreated(table.table, ""), "Bob", "moraug")
    await site.rejoin(ann)
    assert await seen(60) == (False, False, {"open"})

    await ann.socket.close()
    while (await onlooker.expect(TableStatus)).seats[0].connected:
        pass
    assert await seen(5) == (True, True, set())
    await bob.take_seat(table, "Bob", "moraug")
    assert [seat.connected for seat in bob.status.seats] == [False, True]


async def test_talk_in_the_waiting_room_does_not_use_up_the_changes_of_seat(player, monkeypatch):
    monkeypatch.setattr(seating, "MOST_CHANGES", 3)
    ann, bob = await player(), await player()
    table = await open_table(ann)
    for _ in range(4):
        await ann.send(Say("Hello"))
        await ann.expect(Chat)
    await bob.take_seat(table, "Bob", "moraug")
    assert len((await bob.expect(Chat)).lines) == 4


async def test_a_table_can_be_watched_unless_it_bars_spectators_or_closed_without_a_game(site, player):
    ann, found = await player(), []
    tables = [await open_table(ann, spectators=allowed) for allowed in (True, False, True)]
    await ann.send(LeaveSeat())
    for table in tables:
        await ann.send(AskWatchable(table.table))
        found.append((await ann.expect(Watchable)).allowed)
    assert found == [True, False, False]
