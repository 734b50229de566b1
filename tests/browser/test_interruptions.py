"""What was typed or half chosen outlasts a reload, a lost connection and a change of device."""

import pytest

from server.model.table_facts import Clock
from tests.browser.clicks import asked, button, choose, click, expect, life, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")

STORAGE = "({ ...localStorage })"


class Cable:
    """A page's sockets, which can be made to carry nothing without closing. The page's clock is a fake one."""

    def __init__(self):
        self.whole = True
        self._ends = []

    @classmethod
    async def to(cls, page):
        cable = cls()
        await page.add_init_script("delete crypto.getRandomValues")  # Playwright draws each socket's id with it.
        await page.route_web_socket("**/ws", cable._plug_in)
        await page.clock.install()
        await page.reload()
        await page.locator(".board").wait_for()
        return cable

    def _plug_in(self, end):
        if self.whole:
            self._ends = [end, end.connect_to_server()]

    def cut(self):
        self.whole = False
        for end in self._ends:
            end.on_message(lambda _: None)


async def wake(page):
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def test_a_division_outlasts_a_reload_and_a_restart_and_follows_to_another_device(site, staged, visit):
    page = await staged({"battlefield": ["Mountain"] * 3, "hand": ["Arc Lightning"]}, {"battlefield": ["Hill Giant"]})
    seat = await page.evaluate(STORAGE)
    await click(page, ".hand", "Arc Lightning")
    await click(page, ".far", "Hill Giant")
    await expect(asked(page, "targets")).to_contain_text("1 picked")
    await page.reload()
    await expect(asked(page, "targets")).to_contain_text("1 picked")
    await page.locator(".far .player").click()
    await press(page, "targets", "Done")

    await asked(page, "division").wait_for()
    await click(page, ".far", "Hill Giant")
    await expect(page.get_by_role("spinbutton", name="Hill Giant")).to_have_value("2")
    await site.stop()
    await page.get_by_text("Reconnecting").wait_for()
    await site.start()
    await expect(page.locator(".connection")).to_have_count(0)
    phone = await visit(page.url, seat)
    for device in (phone, page):
        await expect(device.get_by_role("spinbutton", name="Hill Giant")).to_have_value("2")

    await press(phone, "division", "Done")
    await told(page, "Arc Lightning deals 2 damage to Hill Giant")
    await expect(page.locator(".error-bar")).to_contain_text("The game has moved on")
    await expect(phone.locator(".error-bar")).to_have_count(0)


async def test_x_attackers_and_blocks_outlast_a_reload_and_a_change_of_stops(staged):
    mine = {"battlefield": ["Mountain"] * 5 + ["Serra Angel", "Hill Giant"], "hand": ["Blaze"]}
    page = await staged(mine, {"battlefield": ["Gravecrawler"]})
    await click(page, ".hand", "Blaze")
    await page.get_by_role("spinbutton").fill("2")
    await page.wait_for_function("() => Object.keys(localStorage).some((key) => key.startsWith('draft/'))")
    await page.reload()
    await expect(page.get_by_role("spinbutton")).to_have_value("2")
    await press(page, "number", "Cancel")

    await press(page, "priority", "Pass")
    await asked(page, "attackers").wait_for()
    await click(page, ".near", "Serra Angel")
    await button(page, "Attack with 1").wait_for()
    stop = page.get_by_label("Stop at your upkeep")
    await stop.click()
    await expect(stop).to_have_attribute("aria-pressed", "true")
    await page.reload()
    await button(page, "Attack with 1").click()
    await asked(page, "priority").wait_for()
    await page.keyboard.press("e")

    await asked(page, "blockers").wait_for()
    await click(page, ".near", "Hill Giant")
    await button(page, "Block with 1").wait_for()
    await page.reload()
    await button(page, "Block with 1").click()
    await told(page, "Hill Giant blocks Gravecrawler")
    await expect(page.locator(".error-bar")).to_have_count(0)


async def test_a_dead_connection_shows_in_five_seconds_and_swallows_neither_talk_nor_an_answer(stagehand):
    ann, bob = await stagehand.together({"hand": ["Island"]}, {}, clock=Clock(600), device={"new": True})
    await ann.get_by_label("Chat").fill("One mom")
    cable = await Cable.to(ann)
    await expect(ann.get_by_label("Chat")).to_have_value("One mom")
    cable.cut()
    await ann.get_by_label("Chat").fill("One moment")
    await ann.keyboard.press("Enter")
    await expect(ann.locator(".unheard")).to_have_text("Sending: One moment")
    await click(ann, ".hand", "Island")
    await ann.clock.run_for(4500)
    assert await ann.get_by_text("Reconnecting").is_visible()
    minutes, seconds = map(int, (await ann.locator(".near .clock").inner_text()).split(":"))
    assert 60 * minutes + seconds <= 597

    # No timer can bring it back now.
    await ann.clock.pause_at(await ann.evaluate("Date.now() / 1000 + 60"))
    cable.whole = True
    await wake(ann)
    await expect(bob.locator(".chat li")).to_have_text(["Ann: One moment"])
    await ann.clock.resume()
    await expect(ann.locator(".connection, .unheard")).to_have_count(0)
    await expect(ann.locator(".error-bar")).to_contain_text("Please give it again")
    await click(ann, ".hand", "Island")
    await told(bob, "Ann plays Island")
    await expect(ann.get_by_role("alert")).to_have_count(0)


async def test_paying_by_hand_is_for_one_card_even_across_a_reload(staged):
    page = await staged({"battlefield": ["Mountain"] * 2, "hand": ["Lightning Bolt", "Island"]}, {})
    await page.locator(".hand").get_by_label("Lightning Bolt").click(button="right")
    await page.get_by_role("menuitem", name="paying by hand").click()
    await page.locator(".far .player[data-mark]").click()
    await asked(page, "payment").wait_for()
    await page.reload()
    await press(page, "payment", "Pay")
    await expect(life(page, 1)).to_have_text("17")
    await choose(page, "Options")
    await expect(page.get_by_label("Ask before every payment")).not_to_be_checked()
