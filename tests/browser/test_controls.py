"""Playing by keyboard, by touch and with piles, and what the page does besides the game."""

import pytest

from tests.browser.clicks import asked, expect, life, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")

TABLET = {"has_touch": True, "is_mobile": True, "viewport": {"width": 820, "height": 1180}}


async def keys(page, *keys, reach=None):
    for key in keys:
        await page.keyboard.press(key)
    if reach:
        await expect(page.locator(":focus")).to_have_attribute("aria-label", reach)


async def test_a_turn_is_played_by_keyboard_alone(staged):
    mine = {"battlefield": ["Serra Angel", "Evolving Wilds"], "hand": ["Mountain", "Lightning Bolt"]}
    page = await staged(mine, {"battlefield": ["Fencing Ace"]})
    await keys(page, "?")
    await expect(page.get_by_role("dialog")).to_contain_text("Go to the hand")
    await keys(page, "Escape")
    await expect(page.get_by_role("dialog")).to_have_count(0)

    await keys(page, "h", reach="Mountain")
    await expect(page.locator("#preview .name")).to_have_text("Mountain")
    await keys(page, "Enter")
    await told(page, "Ann plays Mountain")
    await keys(page, "h", reach="Lightning Bolt")
    await keys(page, "Enter")
    await asked(page, "targets").wait_for()
    await keys(page, "b", "ArrowRight", reach="Fencing Ace")
    await keys(page, "Enter")
    await told(page, "Fencing Ace dies")

    await keys(page, "b", reach="Evolving Wilds")
    await keys(page, "Enter")
    await asked(page, "priority").locator(".option").wait_for()
    await keys(page, "1")
    await page.locator(".tray").wait_for()
    await keys(page, "b", reach="Swamp")
    await keys(page, "Enter")
    await told(page, "Swamp enters")

    await asked(page, "attackers").wait_for()
    await keys(page, "a", "p")
    await expect(life(page, 1)).to_have_text("16")


async def test_by_touch_a_card_is_read_by_a_long_press_and_played_by_a_second_tap(staged):
    page = await staged({"battlefield": ["Mountain"], "hand": ["Lightning Bolt"]}, {}, device=TABLET)
    bolt = page.locator(".hand").get_by_label("Lightning Bolt")
    await bolt.dispatch_event("pointerdown", {"pointerType": "touch"})
    await expect(page.locator("dialog .card")).to_contain_text("3 damage")
    await page.touchscreen.tap(800, 20)
    await bolt.tap()
    await expect(asked(page, "priority").locator(".option")).to_contain_text("Cast Lightning Bolt")
    await bolt.tap()
    await page.locator(".far .player[data-mark]").tap()
    await expect(life(page, 1)).to_have_text("17")


async def test_identical_creatures_lie_in_a_pile_from_which_some_or_all_fight(staged):
    page = await staged({"battlefield": ["Grizzly Bears"] * 60}, {"battlefield": ["Memnite"] * 5}, life=40)
    await expect(page.locator(".tile .count")).to_have_text(["×5", "×60"])
    await page.locator(".near [data-mark=offered]").click(modifiers=["Shift"])
    await expect(asked(page, "attackers")).to_contain_text("120 power")
    await page.locator(".near [data-mark=picked]").click(button="right")
    await page.get_by_role("menuitem", name="Take back some").click()
    await page.get_by_role("spinbutton").fill("60")
    await page.keyboard.press("Enter")
    await press(page, "attackers", "No attack")

    await asked(page, "blockers").wait_for()
    await expect(asked(page, "blockers")).to_contain_text("Unblocked power at you: 5")
    await page.locator(".near [data-mark=offered]").click(button="right")
    await page.get_by_role("menuitem", name="Choose some").click()
    await page.get_by_role("spinbutton").fill("4")
    await page.keyboard.press("Enter")
    await page.locator(".far [data-mark=offered]").click(modifiers=["Shift"])
    await press(page, "blockers", "Block with 4")
    await expect(life(page, 0)).to_have_text("39")


async def test_a_tab_in_the_background_says_when_it_is_your_move(stagehand):
    ann, bob = await stagehand.together({"hand": ["Mountain"]}, {"hand": ["Island"]})
    await expect(bob).to_have_title("Tapedeck")
    await bob.evaluate("""() => {
        document.hasFocus = () => false;
        window.requestAnimationFrame = () => 0;
        OscillatorNode.prototype.start = () => (document.body.dataset.chimed = true);
        OscillatorNode.prototype.stop = () => {};
    }""")
    await press(ann, "priority", "Pass")
    await expect(ann.get_by_text("Your second main phase")).to_be_visible()
    await press(ann, "priority", "Pass")
    await expect(bob).to_have_title("● Your move · Tapedeck")
    await expect(bob.locator("link[rel=icon]")).to_have_attribute("href", "icon-waiting.svg")
    await expect(bob.locator("body")).to_have_attribute("data-chimed", "true")
    await expect(ann).to_have_title("Tapedeck")
