"""Matches of more than one game."""

import asyncio
import re

import pytest
from msgspec.structs import replace

from domain.cards import formats
from domain.cards.formats import DeckFormat
from server.audit.auditor import audit
from server.audit.findings import Voucher
from server.audit.receipts import read_receipts
from server.protocol.lobby import DeckText
from server.services.tables import timeouts
from server.trust.tape import Tape
from tests.browser.accessibility import accessible
from tests.browser.clicks import asked, button, choose, concede, expect, link, play, saved, told

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def move(page, side, card):
    await page.get_by_role("region", name=side, exact=True).get_by_role("button", name=card).click()


async def lose(loser, *pages):
    await concede(loser)
    for page in pages:
        await button(page, "Sideboard").click()


async def restart(site, *pages):
    await site.stop()
    for page in pages:
        await page.get_by_text("Reconnecting").wait_for()
    await site.start()
    for page in pages:
        await expect(page.locator(".connection, .away")).to_have_count(0)


async def test_two_browsers_play_a_best_of_three_across_reloads_and_restarts(site, visit, monkeypatch):
    monkeypatch.setitem(formats._DEFINITIONS, "casual", replace(DeckFormat.CASUAL.definition, life=1))
    ann = await visit()
    await ann.get_by_label("Your name").fill("Ann")
    await ann.get_by_label("Match").select_option("Best of three")
    await button(ann, "Create table").click()
    bob = await visit(await ann.get_by_label("Invitation link").input_value())
    await bob.get_by_label("Your name").fill("<b>Bob")
    await button(bob, "Take a seat").click()

    await lose(bob, ann, bob)
    await expect(ann.locator(".score b")).to_have_text(["1", "0"])
    await expect(ann.locator(".score bdi")).to_have_text(["You", "<b>Bob"])
    await expect(ann.get_by_role("timer")).to_contain_text("2:")
    await move(ann, "Deck", "Blaze")
    await move(ann, "Sideboard", "Abrade")
    await ann.reload()
    await expect(ann.locator(".verdict")).to_contain_text("1 in, 1 out")
    await button(ann, "Ready with these changes").click()
    await expect(bob.locator(".score small")).to_have_text(["✓ ready", "sideboarding"])

    await restart(site, ann, bob)
    await expect(ann.locator(".verdict")).to_contain_text("Waiting for your opponent")
    await button(bob, "Keep as is").click()
    await asked(bob, "starting_player").locator(".option, .primary").first.click()
    for page in (ann, bob):
        await expect(page.locator(".hand .card")).to_have_count(7)

    await lose(ann, ann, bob)
    await expect(bob.locator(".score b")).to_have_text(["1", "1"])
    for page in (ann, bob):
        await button(page, "Keep as is").click()
    await asked(ann, "starting_player").wait_for()
    for page in (ann, bob):
        await choose(page, "Options")
        await page.get_by_label("Pass whenever I can do nothing").click()
        await expect(page.get_by_label("Pass whenever I can do nothing")).to_be_checked()
        await button(page, "Close").click()
    await asyncio.wait_for(play((ann, bob), until=ann.get_by_text("Turn 2:")), 60)
    await restart(site, ann, bob)
    await bob.reload()
    await told(bob, "Turn 2:")
    await asyncio.wait_for(play((ann, bob), until=ann.locator(".result")), 120)
    await expect(bob.locator(".result")).to_contain_text("the match, 2–1")
    for page in (ann, bob):
        await expect(page.get_by_role("alert")).to_have_count(0)
    receipts = await saved(bob, button(bob, "Receipts").click())

    (listing,) = site.host.store.directory.results().entries
    decks = [game.committed.start.seats[0].deck for game in site.host.store.table(listing.table).games]
    assert [(deck.count("Blaze"), deck.count("Abrade")) for deck in decks] == [(3, 0), (2, 1), (2, 1)]
    await bob.goto(site.url)
    await button(bob, "My games").click()
    await expect(bob.locator(".tables.finished")).to_contain_text(re.compile("Won 2–1|Lost 1–2"))
    tape = await saved(bob, button(bob, "Tape 3").click())
    assert tape.suggested_filename == f"{listing.table}-3.tape"
    report = audit(Tape.read(await tape.path()), "game", read_receipts(await receipts.path()))
    assert (report.problems, report.vouched_by) == ([], [Voucher.RECEIPTS])
    await link(bob, "Replay").click()
    await bob.get_by_label("Game", exact=True).select_option(label="Game 1")
    await told(bob, "<b>Bob concedes")


async def test_too_small_a_deck_is_not_ready_and_the_match_can_be_conceded(people):
    ann, bob = await people({"Ann": DeckText("40 Plains\nSideboard\n1 Pacifism"), "Bob": "moraug"}, best_of=3)
    await lose(ann, ann, bob)
    await move(ann, "Deck", "Plains")
    await ann.reload()
    await expect(ann.locator(".verdict")).to_contain_text("needs 1 more card")
    await expect(button(ann, "Ready with these changes")).to_be_disabled()
    await button(ann, "Undo changes").click()
    await expect(button(ann, "Keep as is")).to_be_enabled()
    await button(bob, "Concede the match").click()
    await button(bob, "Concede").click()
    await expect(ann.locator(".result")).to_contain_text("the match")


async def test_sideboarding_shows_its_time_takes_chat_and_loses_no_change(site, people, monkeypatch):
    ann, bob = await people(best_of=3)
    await concede(bob)
    await expect(ann.locator(".banner")).to_contain_text(re.compile(r"You have [23]:\d\d to sideboard"))
    for page in (ann, bob):
        await button(page, "Sideboard").click()
    await bob.get_by_label("Chat").fill("Good game")
    await bob.keyboard.press("Enter")
    await expect(ann.get_by_role("log")).to_contain_text("Bob: Good game")
    await accessible(ann)

    await button(ann, "Keep as is").click()
    await expect(bob.locator(".score small").first).to_have_text("✓ ready")
    await move(ann, "Deck", "Blaze")
    await expect(bob.locator(".score small").first).to_have_text("sideboarding")
    await button(bob, "Keep as is").click()
    await ann.reload()
    await expect(ann.locator(".score small")).to_have_text(["sideboarding", "✓ ready"])
    await move(ann, "Sideboard", "Abrade")
    await expect(ann.locator(".verdict")).to_contain_text(re.compile("Not ready yet.*1 in, 1 out"))

    # Her page is closed, so only the server can have kept the change when time runs out.
    await ann.get_by_label("Chat").fill("Done")
    await ann.keyboard.press("Enter")
    await expect(bob.get_by_role("log")).to_contain_text("Ann: Done")
    monkeypatch.setattr(timeouts, "SIDEBOARDING", 0)
    await ann.goto("about:blank")
    await expect(bob.locator(".waiting")).to_contain_text("Waiting for Ann to come back")
    (listing,) = site.host.store.directory.tables().entries
    deck = site.host.store.table(listing.table).games[1].committed.start.seats[0].deck
    assert (deck.count("Blaze"), deck.count("Abrade")) == (2, 1)
