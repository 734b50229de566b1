import asyncio

import pytest

from domain.cards.formats import DeckFormat
from server.audit.auditor import audit
from server.model.table_facts import Settings
from server.protocol.table import AskRematch, LeaveSeat, Snapshot, TableCreated, TableStatus
from server.services.tables.seating import open_table
from server.store.archives import stored_tape
from server.system.rejections import ErrorCode, Rejected


async def ended(site, **table):
    players = await site.begun(**table)
    await players[0].concede()
    for player in players:
        while not player.status.result:
            await player.expect(TableStatus)
    return players


async def wishes(site, asker, *others, wanted=True):
    """Who wants a rematch, as the last of these clients is told."""
    await asker.send(AskRematch(wanted))
    await site.settled(asker, *others)
    return [seat.wants_rematch for seat in (asker, *others)[-1].status.seats]


def invitations(client):
    return [reply for reply in client.heard if isinstance(reply, TableCreated)]


async def test_a_rematch_against_a_bot_has_the_same_bot_and_settings_and_passes_its_audit(site):
    (ann,) = await ended(site, people=1, bots=1, takebacks=1)
    last = site.store.table(ann.seated.table)
    await ann.send(AskRematch())
    await ann.take_seat(await ann.expect(TableCreated), "Somebody else", site.decks[1])
    await ann.expect(Snapshot)
    table = site.store.table(ann.seated.table)
    assert table.id != last.id
    assert (table.settings, table.name(0), table.seats[1]) == (last.settings, last.name(0), last.seats[1])
    await ann.concede()
    while not (await ann.expect(TableStatus)).result:
        pass
    assert audit(stored_tape(site.store, ann.status.game), "game").ok


async def test_people_get_their_own_seats_once_all_of_them_have_asked(site):
    ann, bob = await ended(site, listed=True)
    onlooker = await site.spectator(ann)
    assert await wishes(site, ann, bob) == [True, False]
    assert await wishes(site, ann, bob, wanted=False) == [False, False]
    assert await wishes(site, bob, ann) == [False, True]
    assert invitations(ann) == invitations(bob) == []
    await wishes(site, ann, bob, onlooker)
    (hers,), (his,) = invitations(ann), invitations(bob)
    assert invitations(onlooker) == []
    with pytest.raises(Rejected, match="every seat"):
        await onlooker.take_seat(TableCreated(hers.table, ""), "Eve", site.decks[0])

    await site.rejoin(bob)
    await bob.send(AskRematch())
    assert await bob.expect(TableCreated) == his
    await bob.take_seat(his, "Bob", site.decks[0])
    await ann.take_seat(hers, "Ann", site.decks[1])
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    assert (ann.seated.seat, bob.seated.seat) == (0, 1)


async def test_a_wish_leaves_with_its_player(site):
    ann, bob = await ended(site)
    await wishes(site, ann, bob)
    await ann.socket.close()
    while (await bob.expect(TableStatus)).seats[0].connected:
        pass
    assert (await wishes(site, bob), invitations(bob)) == ([False, True], [])


async def test_a_rematch_that_was_given_up_is_not_offered_again(site):
    ann, bob = await ended(site)
    await wishes(site, ann)
    await wishes(site, bob, ann)
    await ann.take_seat(*invitations(ann), "Ann", site.decks[0])
    await ann.send(LeaveSeat())
    await site.settled(ann)
    assert (await wishes(site, bob), len(invitations(bob))) == ([False, True], 1)


async def test_there_is_no_rematch_before_the_match_is_over(site):
    ann, _ = await site.begun()
    await ann.send(AskRematch())
    with pytest.raises(Rejected) as refusal:
        await ann.expect(TableCreated)
    assert refusal.value.code is ErrorCode.NOT_NOW


async def test_a_tournaments_match_has_no_rematch(site):
    table, ann = open_table(DeckFormat.CASUAL, Settings(), [None, None], tournament="Cup"), await site.visitor()
    await site.host.committer.commit(table)
    await ann.take_seat(TableCreated(table.id, table.invitation), "Ann", site.decks[0])
    await ann.send(AskRematch())
    with pytest.raises(Rejected, match="has no rematch"):
        await ann.expect(TableCreated)
