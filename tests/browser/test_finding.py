import re

import pytest

from tests.browser.accessibility import accessible
from tests.browser.clicks import MARKUP, button, choose, link
from tests.browser.phones import UPRIGHT, phone_faults

expect = pytest.importorskip("playwright.async_api").expect
pytestmark = pytest.mark.asyncio(loop_scope="session")


async def arrive(site, visit, name, **device):
    page = await visit(f"{site.url}#find", **device)
    await page.get_by_label("Your name").fill(name)
    await page.get_by_label("Your name").blur()
    await expect(page.locator(".present")).to_contain_text(name)
    return page


async def test_two_in_a_queue_are_brought_to_a_table_and_its_result_is_on_their_profiles(site, visit):
    ann, bob = await arrive(site, visit, "Ann"), await arrive(site, visit, "Bob")
    await button(ann, "Find an opponent").click()
    await expect(bob.locator(".queues")).to_contain_text("1 waiting")
    await site.restart()
    await expect(bob.locator(".connection")).to_have_count(0)
    await bob.reload()
    await button(bob, "Find an opponent").click()
    for page in ann, bob:
        await page.locator(".board").wait_for()
    await expect(ann.get_by_text("Rated", exact=True)).to_be_visible()
    await choose(bob, "Concede…")
    await button(bob, "Concede the game").click()
    await link(ann, "Rating 1605 (+105)").click()
    await expect(ann.locator(".rated-matches")).to_contain_text("Won against Bob")
    await accessible(ann)


async def test_a_table_whose_other_player_does_not_come_says_when_it_closes(site, visit):
    ann, bob = await arrive(site, visit, "Ann"), await arrive(site, visit, "Bob")
    await button(bob, "Find an opponent").click()
    await expect(ann.locator(".queues")).to_contain_text("1 waiting")
    await bob.evaluate("() => { requestAnimationFrame = () => 0; }")  # As in a hidden tab.
    await button(ann, "Find an opponent").click()
    await expect(ann.locator(".waiting")).to_contain_text(re.compile(r"in \d:\d\d, this table closes"))
    await expect(ann.locator(".waiting .labels")).to_contain_text("Rated")


async def test_a_rude_player_is_declined_muted_reported_and_blocked(site, visit):
    ann, eve = await arrive(site, visit, "Ann", **UPRIGHT), await arrive(site, visit, "Eve")
    await eve.get_by_label("Chat", exact=True).fill(MARKUP)
    await button(eve, "Send").click()
    await expect(ann.get_by_role("log")).to_contain_text(MARKUP)
    await eve.get_by_label("Or challenge by name").fill("ann")
    await button(eve, "Challenge").click()
    await expect(ann.get_by_text("challenges you: Casual, one game")).to_be_visible()
    await accessible(ann)
    assert await phone_faults(ann) == []
    await button(ann, "Decline: Eve's challenge").click()
    await expect(eve.get_by_text("Your challenge was declined")).to_be_visible()

    await button(ann.get_by_role("log"), "Eve").click()
    await button(ann, "Mute").click()
    await expect(ann.locator(".lines")).not_to_contain_text(MARKUP)
    await button(ann, "Report").click()
    await ann.get_by_label("What happened?").fill("Rude")
    await button(ann, "Send the report").click()
    await expect(ann.get_by_text("Your report about Eve was sent")).to_be_visible()
    await button(ann, "Block").click()
    await expect(ann.get_by_text("Eve is blocked")).to_be_visible()
    await button(ann, "Unmute").click()
    await expect(button(ann, "Mute")).to_be_visible()
    await expect(ann.locator(".lines")).not_to_contain_text(MARKUP)
