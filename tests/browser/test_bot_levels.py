import pytest

from tests.browser.clicks import button, concede, expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


def levels(site, page):
    table = page.url.partition("table=")[2].partition("&")[0]
    return [bot.level for bot in site.host.store.table(table).bots.values()]


async def test_the_bot_plays_at_the_chosen_level_which_is_offered_again(site, visit):
    page = await visit()
    await expect(page.get_by_label("The bot's level")).to_have_value("smart")
    await page.get_by_label("The bot's level").select_option(label="Easy")
    await button(page, "Play a bot").click()
    await concede(page)
    assert levels(site, page) == ["easy"]
    await page.goto(site.url)
    await expect(page.get_by_label("The bot's level")).to_have_value("easy")


async def test_each_bot_of_a_new_table_has_its_own_level(site, visit):
    page = await visit()
    await button(page, "Add a seat").click()
    await button(page, "Add a seat").click()
    for seat in (2, 3):
        await button(page, "Friend").first.click()
        await page.get_by_label(f"Level for seat {seat}").wait_for()
    await page.get_by_label("Level for seat 3").select_option(label="Hard")
    await button(page, "Create table").click()
    await page.get_by_label("Invitation link").wait_for()
    assert levels(site, page) == ["smart", "hard"]
