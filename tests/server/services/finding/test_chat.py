import asyncio
import json

import pytest

from server.model.account import Account, ErasureDone
from server.protocol import finding as wire
from server.protocol import moderation
from server.protocol.players import DataPart, DownloadData, ErasePlayer, PlayerErased
from server.services.finding.live_lobby import LiveLobby
from server.system.rejections import ErrorCode
from tests.server.services.finding.visiting import DUEL, beat, ratings
from tests.server.services.people import ask, moderator, person, refusal


@pytest.fixture(autouse=True)
def free_lines(monkeypatch):
    monkeypatch.setattr(wire.SayInLobby, "cost", 0)


async def say(visitor, *lines):
    for line in lines:
        await visitor.ask(wire.SayInLobby(line))


async def erased(site, player):
    async with asyncio.timeout(30):
        while not ((last := site.store.last_event(Account.prefix + player)) and isinstance(last.fact, ErasureDone)):
            await asyncio.sleep(0.05)


async def test_lines_reach_all_but_those_who_block_their_speaker_also_after_a_restart(site, arrive):
    ann, bob, eve = await arrive("Ann", "Bob", "Eve")
    await say(eve, "One")
    await ann.ask(wire.BlockInLobby(eve.id), moderation.Blocked)
    await say(eve, "Two")
    await say(ann, " Three\n lines ")
    assert ann.lines == ["Three lines"]
    await bob.until(lambda visitor: visitor.lines == ["One", "Two", "Three lines"])
    assert (await refusal(say(ann, "\u202e"))).code is ErrorCode.MALFORMED
    await site.restart()
    assert [len((await each.come_back()).lines) for each in (ann, bob)] == [1, 3]


async def test_a_player_has_five_lines_in_fifteen_seconds_even_over_a_restart(site, arrive):
    (ann,) = await arrive("Ann")
    await say(ann, *"abcde")
    await site.restart()
    site.wait(14)
    assert str(await refusal(say(await ann.come_back(), "f"))).endswith("try again in 1 s")
    site.wait(1)
    await say(ann, "f")


async def test_new_guests_do_not_lift_the_limit_of_their_address(arrive):
    *crowd, last = await arrive(*(f"Guest {letter}" for letter in "ABCDEFG"), address="192.0.2.1")
    for guest in crowd:
        await say(guest, *"abcde")
    assert "one address" in str(await refusal(say(last, "a")))
    await say(*await arrive("Ann", address="192.0.2.2"), "a")


async def test_a_report_has_their_lines_even_if_others_have_buried_them(site, arrive, monkeypatch):
    monkeypatch.setattr("server.services.moderation.reporting.QUOTED", 2)
    mo, (ann,), (eve,) = await moderator(site), await arrive("Ann"), await arrive("Eve", address="192.0.2.1")
    for speaker, line in (eve, "Rude"), (ann, "One"), (ann, "Two"), (ann, "Three"):
        await say(speaker, line)
        site.wait(1)
    await ann.ask(wire.ReportInLobby(eve.id, "Rude"), moderation.Reported)
    assert (await refusal(ann.ask(wire.ReportInLobby(eve.id, "Again")))).code is ErrorCode.NOT_NOW
    assert (await refusal(ann.ask(wire.ReportInLobby("\0", "Who")))).code is ErrorCode.NO_SUCH_PLAYER
    (shown,) = (await ask(mo, moderation.ListReports(), moderation.ReportPage)).reports
    report = shown.made
    assert (report.about.player, report.address, report.table) == (eve.id, "192.0.2.1", "")
    assert [quote.text for quote in report.chat] == ["Rude", "Two", "Three"]


async def test_a_line_that_is_stored_just_after_its_speaker_asks_to_be_erased_is_not_kept_on_show(
    site, arrive, monkeypatch
):
    (ann, bob), person_of = await arrive("Ann", "Bob"), LiveLobby.person_of
    await say(bob, "Hello")
    other_device = await person(site, ann.key)

    async def overtaken(lobby, client):
        speaker = await person_of(lobby, client)
        await ask(other_device, ErasePlayer(ann.id), PlayerErased)
        return speaker

    monkeypatch.setattr(LiveLobby, "person_of", overtaken)
    await ann.client.send(wire.SayInLobby("Bye"))
    await erased(site, ann.id)
    assert (await bob.look()).lines == ["Hello"]


async def test_lines_and_ratings_are_in_the_download_and_go_with_an_erasure(site, arrive, monkeypatch):
    monkeypatch.setattr("server.services.finding.own_rows._FACTS_A_PART", 2)
    ann, bob = await arrive("Zqxjkv Ann", "Bob")
    await beat(ann, bob)
    await say(ann, "Zqxjkv one", "Zqxjkv two", "Zqxjkv three")
    await say(bob, "Hello")
    await bob.ask(wire.ReportInLobby(ann.id, "Rude"), moderation.Reported)
    await ann.ask(wire.MakeChallenge("Bob", DUEL))
    own, part, rows = await person(site, ann.key), None, []
    while part is None or part.next:
        part = await ask(own, DownloadData(part and part.next), DataPart)
        rows += map(json.loads, part.lines.splitlines())
    assert [row["text"] for row in rows if row["type"] == "lobby_said"] == ["Zqxjkv one", "Zqxjkv two", "Zqxjkv three"]
    assert [row["rating"] for row in rows if row["type"] in ("rating", "rated_match")] == [1605, 1605]
    assert sum(row["type"] == "offer_made" for row in rows) == 2

    await ask(own, ErasePlayer(ann.id), PlayerErased)
    await erased(site, ann.id)
    site.wait(1)
    await bob.until(lambda visitor: visitor.lines == ["Hello"])
    assert (await bob.look()).own.challenges == ()
    stored = b"".join(file.read_bytes() for file in site.home.iterdir() if file.is_file())
    assert b"Zqxjkv" not in stored
    reader = await person(site, bob.key)
    for _ in "as it is", "rebuilt":
        assert (await refusal(ratings(reader, ann.id))).code is ErrorCode.NO_SUCH_PLAYER
        (match,) = (await ratings(reader)).matches
        assert (match.rating, match.opponents) == (1395, (wire.NamedPlayer("", "Erased player 1"),))
        site.store.database.change(("DROP TABLE ratings", ()))
