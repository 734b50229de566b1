"""Each kind of question, answered with no pointer."""

import pytest

from tests.browser.clicks import NEXT_FRAME, asked, button, expect, life, told

pytestmark = pytest.mark.asyncio(loop_scope="session")

MOST_TABS = 80


async def keys(page, *keys):
    for key in keys:
        await page.keyboard.press(key)
        await page.evaluate(NEXT_FRAME)


async def reach(page, target):
    await target.wait_for()
    for _ in range(MOST_TABS):
        if await target.evaluate("target => target === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {target}")


async def use(page, place, name):
    await reach(page, button(page.locator(place), name).first)
    await keys(page, "Enter")


async def test_space_presses_the_card_or_button_that_has_the_focus_but_a_click_gives_no_button_the_focus(staged):
    page = await staged({"battlefield": ["Mountain"] * 3, "hand": ["Blaze"]}, {})
    await reach(page, button(page.locator(".hand"), "Blaze"))
    await keys(page, "Space")
    await reach(page, button(page, "Cancel"))
    await keys(page, "Space")
    await told(page, "Ann cancels")
    await reach(page, button(page, "Menu"))
    await keys(page, "Space")
    await expect(page.get_by_role("menu")).to_be_visible()
    await keys(page, "Escape")

    await button(page, "Hold priority").click()
    await expect(button(page, "Hold priority")).to_have_attribute("aria-pressed", "true")
    await expect(page.locator(".asking h2")).to_have_text("Your first main phase")
    await keys(page, "Space")
    await expect(page.locator(".asking h2")).to_have_text("Your second main phase")


async def test_targets_a_division_an_order_a_payment_and_blocks(staged):
    board = ["Mountain"] * 3 + ["Shivan Reef", "Wall of Omens"]
    mine = {"battlefield": board, "hand": ["Arc Lightning", "Preordain"], "library": ["Forest", "Swamp", "Blaze"]}
    page = await staged(mine, {"battlefield": ["Hill Giant", "Gravecrawler"]})
    await use(page, ".hand", "Preordain")
    await asked(page, "payment").wait_for()
    await keys(page, "q", "Space")
    await asked(page, "objects").wait_for()
    await reach(page, button(page, "Choose none"))
    await keys(page, "Space")
    await asked(page, "order").wait_for()
    await keys(page, "q", "ArrowRight", "Space", "p")
    await told(page, "Ann draws Swamp")

    await use(page, ".hand", "Arc Lightning")
    await asked(page, "targets").wait_for()
    await use(page, ".far", "Hill Giant")
    await keys(page, "2", "p")
    await asked(page, "division").wait_for()
    await keys(page, "q", "ArrowDown")
    await reach(page, page.get_by_role("spinbutton").last)
    await keys(page, "ArrowUp", "Enter")
    await told(page, "Arc Lightning deals 2 damage to Hill Giant")

    await asked(page, "priority").wait_for()
    await keys(page, "e")
    await asked(page, "blockers").wait_for()
    await keys(page, "q", "Enter")
    await use(page, ".far", "Hill Giant")
    await keys(page, "p")
    await told(page, "Wall of Omens blocks Hill Giant")
    await expect(life(page, 0)).to_have_text("17")
