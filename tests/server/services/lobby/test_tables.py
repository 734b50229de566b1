import asyncio

from server.model.identity import player_of
from server.model.table_facts import Settings
from server.protocol.frames import encode
from server.protocol.lobby import ListTables, TableGroup, Tables
from server.protocol.table import CreateTable, SeatPlan, Snapshot, TableCreated, TableStatus
from server.services.lobby import tables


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
