import asyncio
import json

import msgspec
import pytest

from domain.cards.starter import starter_decks
from server.bots.policy import Policy
from server.cards.starters import playable_starter
from server.lab import deck_tests
from server.lab.plan import Plan, deck_test
from server.protocol.lab import DeckTest, ExportTest, ReadTest, ReportForm, StartTest, StopTest
from server.protocol.lobby import DeckText
from server.protocol.replay import File
from server.system.rejections import Rejected

LANDS = DeckText("60 Mountain", title="Lands")
BURN = DeckText("20 Mountain\n40 Lightning Bolt", title="Burn")


async def ask(client, request):
    await client.send(request)
    return await client.expect(DeckTest)


async def ended(client, test):
    while (test := await ask(client, ReadTest(test.test))).stage == "running":
        await asyncio.sleep(0.05)
    return test


async def test_a_short_test_is_not_held_up_by_a_long_one_which_can_be_stopped_or_run_out_of_time(site, monkeypatch):
    ann, bob = await site.visitor(), await site.visitor()
    long = await ask(ann, StartTest("neheb", ("moraug",), rounds=1000))
    short = await ended(bob, await ask(bob, StartTest(BURN, (LANDS,), rounds=2)))
    assert (short.stage, short.rounds, short.summary.title) == ("finished", 2, "Burn against Lands")
    assert (await ask(ann, ReadTest(long.test))).stage == "running"
    stopped = await ask(ann, StopTest(long.test))
    assert (stopped.stage, stopped.rounds < 1000) == ("stopped", True)

    await bob.send(ExportTest(short.test, ReportForm.JSON))
    assert json.loads((await bob.expect(File)).content)["decks"][0]["wins"] == 2

    monkeypatch.setattr(deck_tests, "TEST_SECONDS", 1e-6)
    spent = await ended(bob, await ask(bob, StartTest(BURN, rounds=1000)))
    assert (spent.stage, 0 < spent.rounds < 10, spent.budget_used) == ("out_of_time", True, 1)
    assert (await ask(ann, ReadTest(long.test))).summary == stopped.summary
    assert site.records() == 0
    kept = (site.host.tests.find(each.test).tally.plan for each in (long, short, spent))
    assert [deck.cards for plan in kept for deck in plan.lineups_in(0)[0]] == [()] * 6


def test_a_round_is_sent_only_the_cards_that_it_plays():
    deck, version, *opponents = (playable_starter(starter) for starter in starter_decks().values())
    plan = deck_test(deck, version, opponents, 10, 0, Policy.FAST)
    sent = msgspec.json.decode(msgspec.json.encode(plan.for_round(1)), type=Plan)
    assert sent.lineups_in(1) == plan.lineups_in(1)
    assert [each for lineup in sent.lineups for each in lineup if each.cards] == [deck, opponents[1]]


async def test_a_client_runs_only_so_many_tests_at_once(site, monkeypatch):
    monkeypatch.setattr(deck_tests.QueuedTest, "_play", lambda *_: asyncio.Future())
    ann, bob = await site.visitor(), await site.visitor()
    tests = [await ask(ann, StartTest("neheb")) for _ in range(deck_tests.MOST_A_CLIENT)]
    with pytest.raises(Rejected, match="4 deck tests under way"):
        await ask(ann, StartTest("neheb"))
    assert (await ask(bob, StartTest("neheb"))).stage == "running"
    await ask(ann, StopTest(tests[0].test))
    await ask(ann, ReadTest(tests[0].test))
    assert (await ask(ann, StartTest("neheb"))).stage == "running"


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (StartTest("absent"), "there is no deck 'absent'"),
        (StartTest("neheb", best_of=3), "goldfish plays no matches"),
        (ReadTest("guess"), "no longer has that test"),
    ],
)
async def test_what_cannot_be_tested_is_refused_with_its_cause(site, sent, cause):
    with pytest.raises(Rejected, match=cause):
        await ask(await site.visitor(), sent)


async def test_on_a_full_server_the_client_with_most_tests_gives_one_up(site, monkeypatch):
    monkeypatch.setattr(deck_tests.QueuedTest, "_play", lambda *_: asyncio.Future())
    monkeypatch.setattr(deck_tests, "MOST_RUNNING", 3)
    ann, bob, cat, dan = [await site.visitor() for _ in range(4)]
    tests = [await ask(ann, StartTest("neheb")) for _ in range(3)]
    assert (await ask(bob, StartTest("neheb"))).stage == "running"
    with pytest.raises(Rejected, match="running 3 tests"):
        await ask(bob, StartTest("neheb"))
    assert (await ask(cat, StartTest("neheb"))).stage == "running"
    with pytest.raises(Rejected, match="running 3 tests"):
        await ask(dan, StartTest("neheb"))
    assert [(await ask(ann, ReadTest(test.test))).stage for test in tests] == ["out_of_time", "out_of_time", "running"]
