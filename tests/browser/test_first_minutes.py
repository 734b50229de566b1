"""From a new server to a game with one's own deck, and on to the next."""

import pytest

from domain.cards.starter import starter_decks
from server.cards.background_download import BackgroundDownload
from tests.browser.accessibility import accessible
from tests.browser.clicks import button, concede, expect, link
from tests.card_service import card_service
from tests.imported import import_cards

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def service(site, monkeypatch, tmp_path):
    with card_service(monkeypatch) as service:
        site.host.card_download = BackgroundDownload(tmp_path, service.listing)
        yield service


async def paste(page, text):
    await page.get_by_role("button", name="Your own deck").click()
    await page.get_by_label("Deck list").fill(text)


def decks(site, page):
    """The first card of each seat's deck, at the table that the page is at."""
    table = page.url.partition("table=")[2].partition("&")[0]
    return [seat.setup.deck[0] for seat in site.host.store.table(table).seats]


async def test_a_pasted_deck_is_played_after_a_download_that_fails_once_and_outlasts_a_reload(site, visit, service):
    page = await visit()
    await paste(page, "40 Paper Bear")
    await button(page.locator(".source"), "Download all cards").click()
    await expect(page.get_by_role("alert")).to_contain_text("answered 404")
    service.publish("Paper Bear")
    service.flowing.clear()
    await button(page, "Try again").click()
    await expect(page.get_by_role("progressbar")).to_have_js_property("value", len(service.pages["/cards"][2]) // 2)
    await button(page, "Done").click()
    await page.locator("dialog").wait_for(state="detached")
    await page.reload()
    await expect(page.locator(".cards-offer")).to_contain_text("Downloading the cards")
    await expect(page.locator(".check")).to_contain_text("to fix")
    await accessible(page)
    service.flowing.set()
    await button(page, "Play a bot").click()
    await page.locator(".board").wait_for()
    assert decks(site, page)[0] == "Paper Bear"


async def test_a_page_that_may_not_download_names_the_command_and_notices_its_cards(visit, tmp_path):
    page = await visit()
    await paste(page, "40 Ash Twin")
    await expect(page.locator(".cards-offer")).to_contain_text("tapedeck cards update")
    await expect(page.locator("dialog")).to_contain_text("Unknown names")
    await expect(button(page, "Download all cards")).to_have_count(0)
    import_cards(tmp_path)
    await expect(page.locator("dialog")).not_to_contain_text("Unknown names")
    await expect(page.locator(".cards-offer")).to_have_count(0)


async def test_the_bot_plays_a_pasted_list_and_plays_it_again_in_a_rematch(site, visit):
    page = await visit()
    await page.get_by_label("The bot's deck").select_option("new")
    await page.get_by_label("Deck list").fill("4 Island")
    await page.reload()
    await button(page, "Done").click()
    await expect(page.locator(".play-now")).to_contain_text("Not ready for Casual")
    await expect(button(page, "Play a bot")).to_be_disabled()
    await button(page, "See why").click()
    await button(page, "Text").click()
    await page.get_by_label("Deck list").fill("40 Island")
    await button(page, "Done").click()
    await button(page, "Play a bot").click()
    await expect(page.locator(".far .player .name")).to_have_text("Bot")
    await concede(page)
    first, played = page.url, decks(site, page)
    await button(page, "Rematch").click()
    await page.wait_for_url(lambda url: url != first and "seat=" in url)
    await page.locator(".asking").wait_for()
    assert decks(site, page) == played == [starter_decks()["neheb"].cards[0], "Island"]
    await expect(page.get_by_role("alert")).to_have_count(0)


async def test_people_agree_on_a_rematch_across_a_restart_and_one_changes_deck(site, visit):
    ann = await visit()
    await ann.get_by_label("Your name").fill("Ann")
    await paste(ann, "40 Plains")
    await button(ann, "Done").click()
    await button(ann, "Create table").click()
    bob = await visit(await ann.get_by_label("Invitation link").input_value())
    await bob.get_by_label("Your name").fill("Bob")
    await button(bob, "Take a seat").click()
    await concede(ann)
    await button(ann, "Rematch").click()
    await expect(bob.locator(".rematch")).to_contain_text("Ann asks for a rematch")
    await button(ann, "Cancel").click()
    await expect(bob.locator(".rematch")).to_have_count(0)
    await button(bob, "Rematch").click()
    await bob.get_by_label("Change my deck").check()
    await bob.reload()
    await expect(bob.locator(".rematch")).to_contain_text("You have asked")
    await expect(ann.locator(".rematch")).to_contain_text("Bob asks")
    await site.stop()
    await ann.get_by_text("Reconnecting").wait_for()
    await site.start()
    await expect(ann.locator(".connection")).to_have_count(0)
    await button(ann, "Accept").click()
    await expect(ann.locator(".seat-list")).to_contain_text("Waiting for Bob")
    await bob.get_by_role("radio", name="Higher Law").check()
    await button(bob, "Take a seat").click()
    await ann.locator(".board").wait_for()
    assert decks(site, ann) == ["Plains", starter_decks()["arbiter"].cards[0]]


async def test_the_client_can_be_installed_and_opens_at_the_game_in_progress(site, visit):
    page = await visit(whole_browser=True)
    session = await page.context.new_cdp_session(page)
    found = await session.send("Page.getAppManifest")
    problems = (await session.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    await session.detach()
    assert (found["errors"], {each["errorId"] for each in problems} - {"in-incognito"}) == ([], set())

    async def launch():
        await page.goto("about:blank")
        await page.goto(found["manifest"]["startUrl"])

    await launch()
    await button(page, "Play a bot").click()
    await page.locator(".asking").wait_for()
    await launch()
    await concede(page)
    await link(page, "New game").wait_for()
    await launch()
    await expect(button(page, "Play a bot")).to_be_enabled()
