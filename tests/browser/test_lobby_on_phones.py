"""The pages before and between games can be read and touched on a phone."""

import pytest

from tests.browser.clicks import button, concede, expect, link
from tests.browser.phones import SIDEWAYS, UPRIGHT, phone_faults

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def fits(page, *in_sight):
    for phone in (SIDEWAYS, UPRIGHT):
        await page.set_viewport_size(phone["viewport"])
        assert await phone_faults(page) == []
        for each in in_sight:
            await expect(each).to_be_in_viewport(ratio=0.99)


async def test_a_match_is_set_up_sideboarded_and_found_again_on_a_phone(site, visit):
    ann = await visit(**UPRIGHT)
    await ann.get_by_label("Your name").fill("W" * 40)
    await ann.get_by_label("Match").select_option("Best of three")
    await expect(button(ann, "Play a bot")).to_be_in_viewport()
    await fits(ann)
    await button(ann, "Create table").tap()
    invitation = await ann.get_by_label("Invitation link").input_value()
    await fits(ann, ann.get_by_label("Invitation link"))
    await link(ann, "Back to the first page").tap()
    await fits(ann, link(ann, "Go on"))
    await link(ann, "Go on").tap()

    bob = await visit(invitation, **UPRIGHT)
    await expect(button(bob, "Take a seat")).to_be_enabled()
    await fits(bob, button(bob, "Take a seat"))
    await button(bob, "Take a seat").tap()
    await concede(bob)
    await button(bob, "Sideboard").tap()
    await bob.get_by_role("region", name="Sideboard", exact=True).get_by_role("button", name="Abrade").tap()
    await fits(bob, bob.get_by_role("timer"), button(bob, "Ready with these changes"), bob.get_by_label("Chat"))
    await button(bob, "Concede the match").tap()
    await button(bob, "Concede").tap()
    await link(bob, "New game").tap()
    await button(bob, "My games").tap()
    await link(bob, "Replay").wait_for()
    await fits(bob)
