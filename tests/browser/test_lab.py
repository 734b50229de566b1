"""Testing a deck, and one's own record."""

import csv
import io
import re

import pytest

from tests.browser.accessibility import accessible
from tests.browser.clicks import button, concede, expect, link, saved
from tests.browser.phones import UPRIGHT, phone_faults
from tests.browser.test_builder import leave, paste, retype

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def downloaded(page, label):
    file = await (await saved(page, button(page, label).click())).path()
    return list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))))


async def test_a_changed_list_is_compared_with_its_saved_version_until_it_is_stopped(visit):
    page = await visit()
    await paste(page, "60 Mountain")
    await page.get_by_label("Title").fill("<b>Burn")
    await leave(page, "Done")
    await button(page, "Edit <b>Burn").click()
    await retype(page, "20 Mountain\n40 Lightning Bolt")
    await expect(page.locator("dialog.editor .curve")).to_contain_text("40 other spells")
    await button(page.locator("dialog.editor"), "Test this deck").click()
    await page.get_by_label("Against", exact=True).select_option(label="A goldfish, who does nothing")
    await page.get_by_label("Compare with", exact=True).select_option(label="The saved version")
    await page.get_by_label("How many", exact=True).select_option("1000")
    await button(page, "Start").click()
    await expect(page.locator(".headlines")).to_contain_text("<b>Burn is faster.", timeout=90_000)
    await button(page, "Stop").click()
    await expect(page.locator(".progress")).to_contain_text(re.compile(r"Stopped · \d+ of 1000 games"))
    await accessible(page)
    means = {
        row["deck"]: row["value"] for row in await downloaded(page, "Save as CSV") if row["measure"] == "mean_turn"
    }
    assert float(means["<b>Burn"]) < float(means["Saved version"]) == 16
    await page.keyboard.press("Escape")
    await page.locator("dialog.deck-test").wait_for(state="detached")
    await expect(page.get_by_label("Deck list")).to_have_value("20 Mountain\n40 Lightning Bolt")


async def test_a_finished_game_is_in_the_players_record_and_its_files(visit):
    page = await visit(**UPRIGHT)
    await button(page, "Play a bot").click()
    await page.locator(".board").wait_for()
    await concede(page)
    await expect(page.locator("body")).to_contain_text("wins")
    await page.evaluate("location.hash = ''")
    await button(page, "My games").click()
    await link(page, "Your record").click()
    await expect(page.get_by_role("table", name="By deck")).to_contain_text("Eternal Flame")
    await accessible(page)
    assert await phone_faults(page) == []
    assert [(row["deck"], row["result"]) for row in await downloaded(page, "Save games as CSV")] == [
        ("Eternal Flame", "loss")
    ]
    assert (await downloaded(page, "Save events as CSV"))[-1]["kind"] == "game_ended"
    await page.get_by_label("Against", exact=True).select_option("People")
    await expect(page.locator(".headlines")).to_contain_text("No finished game counts here yet")
