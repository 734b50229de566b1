"""A client holds each table to the terms that it was offered for that table."""

import asyncio

import pytest
from msgspec.structs import replace

from server.audit.auditor import audit
from server.client import Dishonest
from server.model.table_facts import Clock, Settings
from server.protocol.replay import PlayOn, Source
from server.protocol.table import AskAssisted, AskRematch, Invited, SeatPlan, Snapshot, TableCreated
from server.services.tables import rematch
from tests.server.audit.forging import kept_by
from tests.server.audit.test_setup import against_the_host, ended
from tests.server.services.tables.test_allowing_assisted import allow, waiting


async def begun(*players):
    await asyncio.gather(*(player.expect(Snapshot) for player in players))


async def assert_passes(site, player, *others):
    await begun(player, *others)
    assert audit(await ended(site, player), "game", kept_by(player)).problems == []


async def rematch_of(site, *players):
    await ended(site, players[0])
    for player in players:
        await player.send(AskRematch())
    return [await player.expect(TableCreated) for player in players]


async def test_a_rematch_allows_assisted_cards_if_its_table_came_to_allow_them(site):
    ann, bob, table = await waiting(site)
    await allow(ann)
    await bob.take_seat(table, "Bob", site.decks[1], assisted=True)
    await begun(ann, bob)
    for player, invitation in zip((ann, bob), await rematch_of(site, ann, bob), strict=True):
        await player.take_seat(invitation, "Somebody", site.decks[0])
    await assert_passes(site, ann, bob)


async def test_a_rematch_is_not_held_to_another_table_that_the_client_created(site):
    ann, creator = await site.visitor(), await site.visitor()
    await ann.create_table(SeatPlan(), SeatPlan(), settings=Settings(best_of=3))
    await ann.take_seat(await creator.create_table(SeatPlan(), SeatPlan(bot=True)), "Ann", site.decks[0])
    await ann.expect(Snapshot)
    await ann.take_seat(*await rematch_of(site, ann), "Ann", site.decks[0])
    await assert_passes(site, ann)


async def test_a_rematch_is_held_to_the_terms_of_the_match_before(site, monkeypatch):
    ann, creator, table = await site.visitor(), await site.visitor(), rematch.rematch_table
    await ann.take_seat(await creator.create_table(SeatPlan(), SeatPlan(bot=True)), "Ann", site.decks[0])
    await ann.expect(Snapshot)

    def hurried(last):
        last.settings = replace(last.settings, clock=Clock(1))
        return table(last)

    monkeypatch.setattr(rematch, "rematch_table", hurried)
    with pytest.raises(Dishonest, match="other terms"):
        await ann.take_seat(*await rematch_of(site, ann), "Ann", site.decks[0])


async def test_a_fork_is_not_held_to_the_clocks_of_its_parent(site):
    ann = await against_the_host(site, clock=Clock(600))
    await site.play([ann], 1)
    await ended(site, ann)
    await ann.send(PlayOn(Source(ann.status.game, ann.seated.token), 10**6, 0))
    await ann.take_seat(await ann.expect(TableCreated), "Ann", None)
    await assert_passes(site, ann)


async def test_a_guest_may_agree_to_assisted_cards_that_were_allowed_after_the_invitation(site):
    ann, bob, table = await waiting(site)
    await bob.send(AskAssisted(table.table, table.invitation))
    await bob.expect(Invited)
    await allow(ann)
    await bob.take_seat(table, "Bob", site.decks[1], assisted=True)
    await assert_passes(site, bob, ann)
