"""Whole visits, from the first page."""

import pytest
from msgspec.structs import replace

from tests.browser.clicks import MARKUP, answer, concede, expect, play

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def invite(visit, host_name, guest_name):
    host = await visit()
    await host.get_by_label("Your name").fill(host_name)
    await host.get_by_role("button", name="Create table").click()
    links = [await host.get_by_label(label).input_value() for label in ("Invitation link", "Link for spectators")]
    guest = await visit(links[0])
    await expect(guest.locator(".seat-list")).to_contain_text(host_name)
    await guest.get_by_label("Your name").fill(guest_name)
    await guest.get_by_role("button", name="Take a seat").click()
    for page in (host, guest):
        await page.locator(".board").wait_for()
    return host, guest, links[1]


async def test_markup_in_a_name_stays_text_and_a_spectator_sees_no_hand(visit):
    host, guest, watch = await invite(visit, MARKUP, "Bob")
    spectator = await visit(watch)
    await play((host, guest), until=host.get_by_text("Turn 1:"))
    await expect(spectator.locator(".history")).to_contain_text(f"{MARKUP} draws 7 cards")
    await expect(spectator.locator(".card")).to_have_count(0)

    await concede(guest)
    await expect(host.locator(".result h2")).to_have_text("You win")
    for page in (guest, spectator):
        await expect(page.locator(".result h2")).to_have_text(f"{MARKUP} wins")
        await expect(page.locator('.player[data-id="0"] .name')).to_have_text(MARKUP)
        await expect(page.locator('img[src="x"], .who *')).to_have_count(0)
    await guest.get_by_role("link", name="New game").click()
    await guest.get_by_role("button", name="My games").click()
    await expect(guest.locator(".tables.finished")).to_contain_text(MARKUP)


async def test_one_click_starts_a_game_against_a_bot_and_a_reload_returns_to_it(visit):
    page = await visit()
    await page.get_by_role("button", name="Play a bot").click()
    await page.locator(".asking").wait_for()
    if await page.locator("[data-purpose=starting_player]").count():
        await answer(page)
    await page.get_by_role("button", name="Mulligan").click()
    await page.locator(".hand [data-mark=offered]").first.click()
    await expect(page.locator(".hand .card")).to_have_count(6)
    await page.get_by_role("button", name="Mulligan").click()
    for picked in (1, 2):
        await page.locator(".hand [data-mark=offered]").first.click()
        await page.get_by_text(f"Pick 2: {picked} picked.").wait_for()
    await page.get_by_role("button", name="Done").click()
    await page.get_by_role("button", name="Keep", exact=True).wait_for()
    await expect(page.locator(".hand .card")).to_have_count(5)
    hand = await page.locator(".hand .name").all_inner_texts()
    await page.reload()
    await expect(page.locator(".hand .name")).to_have_text(hand)
    await expect(page.get_by_role("button", name="Keep", exact=True)).to_be_visible()


async def test_a_receipt_that_the_host_did_not_sign_is_pointed_out(site, visit):
    page = await visit()
    await page.get_by_role("button", name="Play a bot").click()
    await page.locator(".asking").wait_for()
    sign = site.host.signer.sign
    site.host.signer.sign = lambda statement: replace(sign(statement), signature="00" * 64)
    await page.reload()
    await expect(page.get_by_role("alert")).to_have_text("The host's signature does not verify.")


async def test_a_link_to_no_table_says_so(site, visit):
    page = await visit(f"{site.url}#table=nothing")
    await expect(page.get_by_role("alert")).to_contain_text("no table")
