"""Tables for Two-Headed Giant."""

import asyncio

import pytest

from domain.cards.formats import DeckFormat
from server.audit.auditor import audit
from server.bots.bot import BOT_STOPS
from server.model.table_facts import Settings
from server.protocol.replay import OpenReplay, PlayOn
from server.protocol.table import SeatPlan, Snapshot
from server.services.records.reading import played_tables, rows_of
from server.system.rejections import Rejected
from tests.server.audit.forging import kept_by
from tests.server.audit.test_setup import ended
from tests.server.services.replays.test_requests import ask, of

GIANT = DeckFormat("twoheadedgiant")


async def seated(site, **settings):
    """Ann and Di against Bob and Cy, in the order in which they came."""
    clients = [await site.visitor() for _ in range(4)]
    table = await clients[0].create_table(*[SeatPlan()] * 4, format=GIANT, settings=Settings(**settings))
    for client, name, team in zip(clients, ("Ann", "Bob", "Cy", "Di"), (None, 1, 1, None), strict=True):
        if name == "Di":
            with pytest.raises(Rejected, match="every seat of that team is taken"):
                await client.take_seat(table, name, site.decks[0], team=1)
        await client.take_seat(table, name, site.decks[0], BOT_STOPS, team=team)
    await asyncio.gather(*(client.expect(Snapshot) for client in clients))
    return clients


async def test_a_game_between_chosen_teams_is_recorded_audited_and_forked(site):
    clients = ann, *_ = await seated(site)
    assert [client.status.you for client in clients] == [0, 2, 3, 1]
    await site.play(clients, 4)
    report = audit(await ended(site, ann), "game", kept_by(ann))
    assert (report.problems, report.winners) == ([], (2, 3))

    (listing,) = played_tables(site.store, None, None, None)
    rows = {row.name: row for row in rows_of(site.store, listing, None)}
    assert (rows["Di"].result, rows["Di"].opponents, rows["Cy"].result) == ("loss", "Bob; Cy", "win")
    assert (rows["Di"].on_play, rows["Di"].turns) == (rows["Ann"].on_play, rows["Ann"].turns)

    positions, player = len((await ask(ann, OpenReplay(of(ann)))).stops), await site.visitor()
    await player.take_seat(await ask(ann, PlayOn(of(ann), positions - 2, 1)), "Di", None)
    await player.expect(Snapshot)
    assert player.view.status.team_size == 2
    assert audit(await ended(site, player), "game", kept_by(player)).problems == []


async def test_teams_need_their_format_and_it_needs_four_seats(site):
    client = await site.visitor()
    with pytest.raises(Rejected, match="is for 4 players"):
        await client.create_table(SeatPlan(), SeatPlan(), format=GIANT)
    table = await client.create_table(*[SeatPlan()] * 4)
    with pytest.raises(Rejected, match="Casual has no teams"):
        await client.take_seat(table, "Ann", site.decks[0], team=1)
