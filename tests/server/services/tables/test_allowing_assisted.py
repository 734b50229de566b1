import asyncio

import pytest
from msgspec.structs import replace

from server.client import Dishonest
from server.model.table_facts import Settings
from server.protocol.table import AllowAssisted, AskAssisted, Invited, LeaveSeat, SeatPlan, Snapshot, TableStatus
from server.system.rejections import Rejected


async def waiting(site, seats=2):
    ann, bob = await site.visitor(), await site.visitor()
    table = await ann.create_table(*[SeatPlan()] * seats, settings=Settings(spectators=False))
    await ann.take_seat(table, "Ann", site.decks[0])
    return ann, bob, table


async def allow(client, seating=None):
    await client.send(AllowAssisted(seating or client.seated.seating))
    while not (await client.expect(TableStatus)).settings.assisted:
        pass


async def test_a_guest_asks_and_sits_down_only_knowing_that_the_host_has_allowed_it(site):
    ann, bob, table = await waiting(site)
    await bob.send(AskAssisted(table.table, "another"))
    with pytest.raises(Rejected, match="not this table's invitation"):
        await bob.expect(Invited)
    await bob.send(AskAssisted(table.table, table.invitation))
    assert (await bob.expect(Invited)).assisted_asked
    seating = ann.seated.seating
    await site.restart(ann)
    assert ann.status.assisted_asked
    await allow(ann, seating)
    assert not ann.status.assisted_asked

    await site.restart(ann)
    bob = await site.visitor()
    with pytest.raises(Rejected, match="now allows assisted cards"):
        await bob.take_seat(table, "Bob", site.decks[1])
    await bob.take_seat(table, "Bob", site.decks[1], assisted=True)
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    assert bob.status.assisted
    assert all(seat.nonce for seat in bob.status.seats)


async def test_the_rules_stay_once_a_second_person_has_sat_down(site):
    ann, bob, table = await waiting(site, seats=3)
    await bob.take_seat(table, "Bob", site.decks[1])
    with pytest.raises(Rejected, match="waits alone"):
        await allow(ann)
    cat = await site.visitor()
    await cat.send(AskAssisted(table.table, table.invitation))
    with pytest.raises(Rejected, match="waits alone"):
        await cat.expect(Invited)


async def test_only_the_seating_that_was_given_is_signed_again(site):
    ann, _, _ = await waiting(site)
    seating = ann.seated.seating
    with pytest.raises(Rejected, match="not the seating"):
        await allow(ann, replace(seating, text=seating.text.replace("casual", "modern")))


async def test_the_new_seating_is_not_shown_to_the_next_person_in_that_seat(site):
    ann, bob, table = await waiting(site, seats=3)
    await allow(ann)
    await bob.take_seat(table, "Bob", site.decks[1], assisted=True)
    await ann.send(LeaveSeat())
    while (await bob.expect(TableStatus)).seats[0].name:
        pass
    cat = await site.visitor()
    await cat.take_seat(table, "Cat", site.decks[0], assisted=True)
    assert (cat.status.you, cat.status.seating, bob.status.seating) == (0, None, None)


async def test_a_client_refuses_a_new_seating_that_it_did_not_ask_for(site):
    ann, other_device, table = await waiting(site)
    await other_device.join(table.table, ann.seated.token)
    await allow(other_device, ann.seated.seating)
    with pytest.raises(Dishonest, match="changed the terms"):
        await ann.expect(Snapshot)
