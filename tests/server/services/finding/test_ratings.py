import asyncio

import pytest

from server.bots.bot import BOT_STOPS
from server.model.table_facts import Settings
from server.protocol import judging
from server.protocol.finding import LadderRating
from server.protocol.lobby import ListTables, TableGroup, Tables
from server.protocol.table import ConcedeMatch, SeatPlan, Snapshot, TableStatus
from server.services.judging.appointments import appoint
from tests.server.services.finding.visiting import beat, ratings
from tests.server.services.people import ask, person


async def test_a_judges_amendment_corrects_the_profile(site, arrive):
    ann, bob = await arrive("Ann", "Bob")
    seated = await beat(ann, bob)
    assert (await ratings(seated)).ladders == (LadderRating("casual", False, 1605, True, 1, 0, 0),)
    judge = await person(site)
    await ask(judge, judging.JoinAsJudge(seated.status.table, appoint(site.store, "Jo")[1]), Snapshot)
    for ruling, expected in (
        (judging.VoidMatch(), ("no_result", 1500, 0)),
        (judging.Award((1,), match=True), ("loss", 1395, -105)),
    ):
        before = seated.status.result
        await judge.send(ruling)
        while seated.status.result == before:
            await seated.expect(TableStatus)
        (match,) = (await ratings(seated)).matches
        assert (match.result, match.rating, match.change) == expected
    assert (await ratings(seated, "Bob")).ladders[0].rating == 1605


async def test_others_see_a_profile_by_pages_and_learn_no_tables_id(site, arrive, monkeypatch):
    monkeypatch.setattr("server.services.finding.ratings.PAGE", 1)
    ann, bob = await arrive("Ann", "Bob")
    tables = [(await beat(ann, bob)).status.table, (await beat(await bob.look(), await ann.look())).status.table]
    stranger = await site.visitor()
    first = await ratings(stranger, "Ann")
    second = await ratings(stranger, "Ann", first.next)
    assert [match.result for match in first.matches + second.matches] == ["loss", "win"]
    assert second.next is None
    assert not any(table in repr((first, second)) for table in tables)
    assert (await ratings(await person(site, ann.key))).matches[0].table == tables[1]


@pytest.mark.parametrize("unrated_by", [None, "bot", "assisted", "anonymous"])
async def test_a_table_of_friends_is_rated_unless_it_has_a_bot_assisted_cards_or_an_anonymous_client(site, unrated_by):
    people = [await person(site)]
    people += [] if unrated_by == "bot" else [await (site.visitor() if unrated_by == "anonymous" else person(site))]
    settings = Settings(assisted=unrated_by == "assisted")
    table = await people[0].create_table(SeatPlan(), SeatPlan(bot=unrated_by == "bot"), settings=settings)
    for client in people:
        await client.take_seat(table, "Player", "neheb", BOT_STOPS)
    await asyncio.gather(*(client.expect(Snapshot) for client in people))
    assert people[0].status.rated is (unrated_by is None)
    await people[0].send(ConcedeMatch())
    while not people[0].status.result:
        await people[0].expect(TableStatus)
    assert bool((await ratings(people[0])).ladders) is (unrated_by is None)
    (listed,) = (await ask(people[0], ListTables(TableGroup.FINISHED), Tables)).tables
    assert listed.rated is (unrated_by is None)
