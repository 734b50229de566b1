"""Nothing is answered unseen, and a play that looks like a slip is asked about first."""

import pytest

from tests.browser.clicks import NEXT_FRAME, asked, button, choose, click, expect, life, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 844}}
STOP_TIME = """() => {
    window.now = performance.now() + 1e6;
    performance.now = () => window.now;
    Object.defineProperty(UIEvent.prototype, "timeStamp", { get: () => window.now, configurable: true });
}"""


class Hand:
    """Presses at given times, which pass only when it says so."""

    def __init__(self, page):
        self.page = page

    @classmethod
    async def of(cls, page):
        await page.evaluate(STOP_TIME)
        return cls(page)

    async def wait(self, milliseconds):
        await self.page.evaluate(f"{NEXT_FRAME}.then(() => (window.now += {milliseconds}))")

    async def aim(self, target):
        await target.hover(trial=True)
        box = await target.bounding_box()
        self.spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def press(self, how="mouse", after=0):
        await self.wait(after)
        if how == "mouse":
            await self.page.mouse.click(*self.spot)
        elif how == "touch":
            await self.page.touchscreen.tap(*self.spot)
        else:
            await self.page.keyboard.press(how)

    async def click(self, target, after=0):
        await self.aim(target)
        await self.press(after=after)


async def is_open(page, purpose):
    """An answer marks its question as busy at the next drawing."""
    await page.evaluate(NEXT_FRAME)
    return await page.locator(f".asking[data-purpose={purpose}][aria-busy=false]").count() == 1


@pytest.mark.parametrize("how", ["mouse", "touch", "Space"])
async def test_hammering_on_pass_does_not_skip_the_attack(staged, how):
    mine = {"battlefield": ["Serra Angel"], "hand": ["Island"]}
    page = await staged(mine, {}, device=PHONE if how == "touch" else None)
    hand = await Hand.of(page)
    await hand.aim(button(page, "Pass"))
    await hand.press(how)
    await asked(page, "attackers").wait_for()
    for _ in range(6):
        await hand.press(how, after=200)
    assert await is_open(page, "attackers")
    await hand.press(how, after=600)
    await expect(page.locator(".asking h2")).to_have_text("Your second main phase")


async def test_a_double_click_plays_one_card_and_moving_on_to_a_target_needs_no_wait(staged):
    mine = {"battlefield": ["Mountain"] * 2, "hand": ["Island", "Lightning Bolt", "Lightning Bolt"]}
    page = await staged(mine, {})
    hand = await Hand.of(page)
    await hand.click(page.locator(".hand").get_by_label("Island"))
    await told(page, "Ann plays Island")
    await hand.press(after=200)
    assert await is_open(page, "priority")

    for left in ("17", "14"):
        await hand.click(page.locator(".hand [data-mark=offered]").last, after=1)
        await asked(page, "targets").wait_for()
        await hand.click(page.locator(".far .player[data-mark]"), after=1)
        await expect(life(page, 1)).to_have_text(left)


async def test_a_question_that_comes_unbidden_is_not_answered_by_a_press_already_under_way(stagehand):
    ann, bob = await stagehand.together({"battlefield": ["Mountain"], "hand": ["Lightning Bolt"]}, {"hand": ["Island"]})
    hand = await Hand.of(bob)
    await click(ann, ".hand", "Lightning Bolt")
    await ann.locator(".far .player[data-mark]").click()
    await asked(bob, "priority").wait_for()
    await hand.press("e", after=100)
    await hand.click(button(bob, "Let it resolve"), after=100)
    assert await is_open(bob, "priority")
    await hand.press("Space", after=200)
    await expect(life(bob, 1)).to_have_text("17")


async def test_a_double_click_votes_once_and_an_open_menu_follows_the_vote(stagehand):
    ann, bob = await stagehand.together({"hand": ["Island"]}, {})
    await choose(ann, "Ask for a pause")
    await button(ann, "10 minutes").click()
    await button(ann, "Withdraw").wait_for()
    await button(ann, "Menu").click()
    draw = ann.get_by_role("menuitem", name="Offer a draw")
    await expect(draw).to_be_disabled()
    await button(bob, "Agree").evaluate("agree => (agree.click(), agree.click())")
    await expect(draw).to_be_enabled()
    await bob.get_by_label("Chat").fill("Back soon")
    await bob.keyboard.press("Enter")
    await expect(bob.locator(".chat li")).to_have_count(1)
    await expect(bob.locator(".error")).to_have_count(0)


async def test_a_double_click_takes_one_step_by_hand(stagehand):
    page = await stagehand.alone({"hand": ["Island"]}, {}, assisted=True)
    hand = await Hand.of(page)
    await hand.press("d")
    await hand.click(button(page.get_by_role("dialog"), "Life"))
    await hand.aim(button(page, "Do it"))
    await page.mouse.dblclick(*hand.spot)
    await expect(life(page, 0)).to_have_text("21")
    await hand.click(page.locator(".hand").get_by_label("Island"), after=1000)
    await told(page, "Ann plays Island")
    await expect(life(page, 0)).to_have_text("21")


async def test_a_spell_that_can_only_hit_your_own_creature_asks_first_and_is_not_shown_to_others(stagehand):
    ann, bob = await stagehand.together({"battlefield": ["Swamp"] * 3 + ["Hill Giant"], "hand": ["Murder"]}, {})
    await click(ann, ".hand", "Murder")
    await expect(ann.locator(".asking h2")).to_have_text("Murder can only target your own Hill Giant.")
    await ann.keyboard.press("Escape")
    await asked(ann, "priority").wait_for()
    await expect(bob.locator(".history")).not_to_contain_text("Murder")
    await click(ann, ".hand", "Murder")
    await button(ann, "Play it anyway").click()
    await told(bob, "Ann casts Murder at Hill Giant")
    await expect(ann.get_by_role("alert")).to_have_count(0)


async def test_a_pass_that_wastes_mana_asks_first(staged):
    page = await staged({"battlefield": ["Swamp"], "hand": ["Dark Ritual", "Duress"]}, {})
    await click(page, ".hand", "Dark Ritual")
    await expect(asked(page, "priority")).to_contain_text("You have 3 unspent mana.")
    for key in ("e", "Escape", "Space"):
        await page.keyboard.press(key)
        await expect(button(page, "Pass anyway")).to_have_count(int(key != "Escape"))
    await expect(page.locator(".asking h2")).to_have_text("You will lose 3 unspent mana that you could still use.")
    await button(page, "Pass anyway").click()
    await expect(page.locator(".near .pool .mana")).to_have_count(0)


async def test_holding_a_card_in_a_tray_reads_it_and_does_not_pick_it(staged):
    page = await staged({"battlefield": ["Evolving Wilds"], "library": ["Forest", "Island"]}, {}, device=PHONE)
    await page.locator(".near").get_by_label("Evolving Wilds").tap()
    await asked(page, "priority").locator(".option").tap()
    forest = page.locator(".tray").get_by_label("Forest")
    await forest.dispatch_event("pointerdown", {"pointerType": "touch"})
    await expect(page.locator("dialog .card")).to_contain_text("Forest")
    await forest.dispatch_event("click")
    assert await is_open(page, "objects")
    await page.get_by_role("menuitem", name="Choose it").tap()
    await told(page, "Forest enters the battlefield tapped")


async def test_all_attacks_whoever_is_picked_now_and_says_so(staged):
    mine = {"battlefield": ["Serra Angel", "Hill Giant"]}
    page = await staged(mine, {}, {})
    one, other = [await page.locator(f'.player[data-id="{seat}"]').get_attribute("aria-label") for seat in (1, 2)]
    await press(page, "priority", "Pass")
    await press(page, "attackers", f"All at {one}")
    await expect(page.locator(".asking .main")).to_have_text(f"Attack with 2: {one}")
    await page.keyboard.press("2")
    await press(page, "attackers", f"All at {other}")
    await expect(page.locator(".asking .main")).to_have_text(f"Attack with 2: {other}")
    await click(page, ".near", "Hill Giant")
    await page.keyboard.press("1")
    await press(page, "attackers", f"The rest at {one}")
    await press(page, "attackers", "Attack with 2, split 2 ways")
    await expect(life(page, 1)).to_have_text("17")
    await expect(life(page, 2)).to_have_text("16")


async def test_discarding_up_to_two_is_one_question(stagehand):
    stagehand.invent("Rummage {0}\nSorcery\nYou may discard up to two cards. If you do, draw that many cards.")
    page = await stagehand.alone({"hand": ["Rummage", "Island", "Duress"]}, {})
    await click(page, ".hand", "Rummage")
    await expect(asked(page, "objects").locator(".main")).to_have_text("Choose none")
    await click(page, ".hand", "Duress")
    await press(page, "objects", "Done")
    await told(page, "Ann discards Duress", "Ann draws Swamp")


async def test_each_hint_is_shown_once(staged):
    page = await staged({"battlefield": ["Mountain"], "hand": ["Island", "Lightning Bolt"]}, {})
    await expect(page.get_by_role("note")).to_contain_text("Click a glowing card")
    await click(page, ".hand", "Island")
    await told(page, "Ann plays Island")
    await expect(page.get_by_role("note")).to_have_count(0)
    await page.reload()
    await asked(page, "priority").wait_for()
    await expect(page.get_by_role("note")).to_have_count(0)
