"""The review, on the replay page."""

import pytest

from tests.browser.accessibility import accessible
from tests.browser.clicks import button, choose, concede, expect, life, link, told
from tests.browser.phones import UPRIGHT, phone_faults
from tests.browser.test_replay import drop
from tests.server.review.stories import miss_lethal, tape_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_missed_lethal_is_found_stepped_through_and_played_out_on_a_phone(visit, table):
    miss_lethal(table)
    page = await visit(**UPRIGHT)
    review = page.get_by_role("region", name="Review")
    await drop(page, "game.tape", tape_of(table).pack())
    await page.locator(".replaying").wait_for()
    await choose(page, "Review")
    await expect(review.locator("li", has_text="Missed lethal")).to_contain_text("Attack Bob with Hill Giant")
    assert await phone_faults(page) == []
    await accessible(page)

    await button(review, "Step through").click()
    await expect(page.locator(".banner")).to_contain_text("What if: Attack Bob")
    await page.keyboard.press("End")
    await expect(page.locator(".outcome")).to_have_text("Won by Ann")
    await button(page, "Real game").click()
    await expect(life(page, 1)).to_contain_text("4")

    await button(page, "Back to the review").click()
    await button(review.locator("li"), "What if?").click()
    await button(review, "Play both out").click()
    await expect(review.locator(".odds").last).to_contain_text("B wins 100%")
    assert await phone_faults(page) == []
    await accessible(page)


async def test_the_result_of_a_match_leads_to_its_review_and_a_mistake_to_a_second_try(staged):
    ann = await staged({"battlefield": ["Mountain"] * 5, "hand": ["Lightning Bolt"]}, {}, life=3)
    review = ann.get_by_role("region", name="Review")
    await button(ann, "End turn").click()
    await told(ann, "Turn 2")
    await concede(ann)
    await link(ann, "Review the game").click()
    await expect(review.locator("li", has_text="Missed lethal").first).to_contain_text("Cast Lightning Bolt")
    await button(review, "Why?").last.click()
    await expect(ann.get_by_role("region", name="Why")).to_contain_text("concedes")
    await ann.keyboard.press("Escape")
    await button(review, "Play on").first.click()
    await button(ann, "Start the game").click()
    await expect(ann.locator(".asking")).to_be_visible()
    await expect(ann.locator(".hand").get_by_label("Lightning Bolt")).to_be_visible()
