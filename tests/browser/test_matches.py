"""Matches of more than one game."""

import pytest

from domain.cards.starter import starter_decks
from server.protocol.lobby import DeckText
from tests.browser.clicks import asked, choose, expect

pytestmark = pytest.mark.asyncio(loop_scope="module")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def move(page, side, card):
    await page.get_by_role("region", name=side, exact=True).get_by_role("button", name=card).click()


async def lose(loser, *pages):
    await choose(loser, "Concede")
    await button(loser, "Concede the game").click()
    for page in pages:
        await button(page, "Sideboard").click()


async def test_two_browsers_play_a_best_of_three_across_a_reload_and_a_restart(site, visit):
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

    await site.stop()
    await bob.get_by_text("Reconnecting").wait_for()
    await site.start()
    for page in (ann, bob):
        await expect(page.locator(".connection")).to_have_count(0)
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
    await lose(bob)
    await expect(ann.locator(".result h2")).to_contain_text("You win")
    for page in (ann, bob):
        await expect(page.get_by_role("alert")).to_have_count(0)

    (listing,) = site.host.store.directory.results().listings
    decks = [game.committed.start.seats[0].deck for game in site.host.store.table(listing.table).games]
    assert [(deck.count("Blaze"), deck.count("Abrade")) for deck in decks] == [(3, 0), (2, 1), (2, 1)]
    await bob.goto(site.url)
    await button(bob, "My games").click()
    await expect(bob.locator(".tables.finished")).to_contain_text("Lost 1–2")
    async with bob.expect_download() as started:
        await button(bob, "Tape 2").click()
    assert (await started.value).suggested_filename == f"{listing.table}-2.tape"


async def test_too_small_a_deck_is_not_ready_and_the_match_can_be_conceded(people):
    ann, bob = await people({"Ann": DeckText("40 Plains\nSideboard\n1 Pacifism"), "Bob": "moraug"}, best_of=3)
    await lose(ann, ann, bob)
    await move(ann, "Deck", "Plains")
    await expect(ann.locator(".verdict")).to_contain_text("needs 1 more card")
    await expect(button(ann, "Ready with these changes")).to_be_disabled()
    await button(ann, "Undo changes").click()
    await expect(button(ann, "Keep as is")).to_be_enabled()
    await button(bob, "Concede the match").click()
    await button(bob, "Concede").click()
    await expect(ann.locator(".result")).to_contain_text("the match")


async def test_changes_that_were_not_sent_are_played_when_time_runs_out(site, people):
    ann, bob = await people(best_of=3)
    await ann.clock.install()
    await lose(bob, ann, bob)
    await move(ann, "Sideboard", "Abrade")
    await ann.clock.fast_forward(178_000)
    await expect(bob.locator(".score small").first).to_have_text("✓ ready")
    (listing,) = site.host.store.directory.tables().listings
    assert site.host.store.table(listing.table).seats[0].setup.deck == (*starter_decks()["neheb"].cards, "Abrade")
