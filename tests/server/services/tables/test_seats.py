import asyncio

import pytest

from domain.cards.formats import DeckFormat
from domain.cards.starter import starter_decks
from server.cards.starters import playable_starter
from server.model.table_facts import Ending, Settings
from server.protocol.lobby import Identified, Identify
from server.protocol.table import Invited, LeaveSeat, ReadInvitation, SeatPlan, Snapshot, TableCreated, TableStatus
from server.services.tables.seating import Reservation, open_table
from server.system.rejections import Rejected


async def identified(site, key=None):
    client = await site.visitor()
    await client.send(Identify(key))
    return client, (await client.expect(Identified)).key


async def test_a_player_who_lost_their_token_is_known_by_their_identity(site):
    ann, key = await identified(site)
    table = await ann.create_table(*[SeatPlan()] * 3)
    await ann.take_seat(table, "Ann", site.decks[0])
    again, _ = await identified(site, key)
    await again.take_seat(table, "Ann", site.decks[0])
    assert [seat.name for seat in again.status.seats] == ["Ann", None, None]
    await again.join(table.table)
    assert again.status.you == 0
    stranger, _ = await identified(site)
    await stranger.join(table.table)
    assert stranger.status.you is None


@pytest.mark.parametrize("listed", [True, False])
async def test_only_a_listed_table_needs_no_invitation(site, listed):
    client = await site.visitor()
    table = await client.create_table(SeatPlan(), SeatPlan(), settings=Settings(listed=listed))
    uninvited = client.take_seat(TableCreated(table.table, ""), "Ann", site.decks[0])
    if listed:
        await uninvited
        assert client.status.you == 0
    else:
        with pytest.raises(Rejected, match="not this table's invitation"):
            await uninvited


async def test_a_seat_that_is_left_is_open_again_and_the_last_to_leave_closes_the_table(site):
    ann, bob = await site.visitor(), await site.visitor()
    table = await ann.create_table(*[SeatPlan()] * 3)
    await ann.take_seat(table, "Ann", site.decks[0])
    await bob.take_seat(table, "Bob", site.decks[0])
    await ann.send(LeaveSeat())
    await site.settled(ann, bob)
    assert (ann.status.you, [seat.name for seat in bob.status.seats]) == (None, [None, "Bob", None])
    with pytest.raises(Rejected, match="not for a seat"):
        await ann.join(table.table, ann.seated.token)
    await bob.send(LeaveSeat())
    assert (await bob.expect(TableStatus)).result.ending is Ending.ABANDONED
    with pytest.raises(Rejected, match="closed"):
        await (await site.visitor()).take_seat(table, "Cy", site.decks[0])


async def test_a_reserved_seat_takes_its_own_invitation_name_and_deck(site):
    deck = playable_starter(starter_decks()[site.decks[2]])
    table = open_table(DeckFormat.CASUAL, Settings(), [Reservation("Ann"), Reservation("Bob", deck=deck)])
    site.store.save(table)
    anns, bobs = (TableCreated(table.id, table.reserved[seat].invitation) for seat in (0, 1))
    ann, bob = await site.visitor(), await site.visitor()
    await bob.send(ReadInvitation(bobs.table, bobs.invitation))
    assert (await bob.expect(Invited)).deck_locked
    with pytest.raises(Rejected, match="comes with its deck"):
        await bob.take_seat(bobs, "Somebody", site.decks[0])
    await bob.take_seat(bobs, "Somebody", None)
    with pytest.raises(Rejected, match="has been taken"):
        await ann.take_seat(bobs, "Ann", None)
    await ann.take_seat(anns, "Ann", site.decks[0])
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    assert [seat.name for seat in ann.status.seats] == ["Ann", "Bob"]
    assert site.store.table(table.id).game.committed.start.seats[1].deck == deck.deck
