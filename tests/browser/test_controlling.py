"""Playing another player's turn, over the socket and in the browser."""

import pytest

from tests.browser.clicks import asked, click, expect, told

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_controller_plays_from_the_other_players_hand(stagehand, visit):
    bobs = {"battlefield": ["Mountain", "Grizzly Bears"], "hand": ["Lightning Bolt"]}
    ann, bob = await stagehand.together({"hand": ["Mind Leash"]}, bobs)
    await click(ann, ".hand", "Mind Leash")
    await ann.locator(".far .player").click()
    while not await ann.locator(".acting-for").count():
        for page in (ann, bob):
            if await asked(page, "priority").count() and not await ann.locator(".acting-for").count():
                await page.locator(".prompt .main").click()
            await page.locator(".prompt[aria-busy=true]").wait_for(state="detached")
    await expect(ann.locator(".acting-for")).to_have_text("You decide for Bob.")
    await expect(ann.get_by_label("Bob's hand")).to_contain_text("Lightning Bolt")
    await expect(bob.locator(".near .tag")).to_have_text("Controlled by Ann")
    await expect(bob.locator(".prompt")).to_contain_text("Waiting for Ann")
    spectator = await visit(ann.url.partition("&")[0])
    await told(spectator, "Ann controls Bob")
    await expect(spectator.locator("body")).not_to_contain_text("Lightning Bolt")

    await click(ann, ".hand", "Lightning Bolt")
    await click(ann, ".far", "Grizzly Bears")
    await told(bob, "Bob casts Lightning Bolt")
