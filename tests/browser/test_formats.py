"""A format with rules of its own, at a table with house rules."""

import pytest

from tests.browser.accessibility import accessible
from tests.browser.clicks import button, expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

LIST = "20 Forest\n1 Garruk Wildspeaker\n1 Call of the Herd\n1 Giant Spider"


async def bring_list(page):
    await page.get_by_role("button", name="Your own deck").click()
    await page.get_by_label("Deck list").fill(LIST)
    await page.get_by_role("checkbox", name="Call of the Herd").check()
    await expect(page.locator("dialog")).to_contain_text("which card is the oathbreaker")
    await page.get_by_role("checkbox", name="Garruk Wildspeaker").check()
    await expect(page.locator("dialog")).to_contain_text("Ready for Oathbreaker")
    await button(page, "Done").click()
    await page.locator("dialog").wait_for(state="detached")


async def test_an_oathbreaker_tables_house_rules_are_shown_before_sitting_down_and_in_the_game(visit):
    host = await visit()
    await host.get_by_label("Format").select_option("Oathbreaker")
    await host.locator(".house-rules summary").click()
    await host.get_by_label("Starting life").fill("12")
    await host.get_by_label("Any deck size").check()
    await accessible(host)
    await bring_list(host)
    await button(host, "Create table").click()
    guest = await visit(await host.get_by_label("Invitation link").input_value())
    await expect(guest.locator(".invitation")).to_contain_text("invited to an Oathbreaker table")
    await expect(guest.locator(".house")).to_have_text("House rules: 12 life · Any deck size")
    await bring_list(guest)
    await button(guest, "Take a seat").click()
    await expect(guest.locator(".life")).to_have_text(["12", "12"])
    await expect(guest.locator(".facts .house")).to_contain_text("12 life")
    await expect(host.locator(".far .side-zones b")).to_have_text(["Garruk Wildspeaker", "Call of the Herd"])
    await expect(host.locator(".far .side-zones")).to_contain_text("Signature")
