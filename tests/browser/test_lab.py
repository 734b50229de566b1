"""Testing a deck, and one's own record."""

import csv
import io
import re

import pytest

from tests.browser.accessibility import accessible
from tests.browser.clicks import button, expect, saved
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
