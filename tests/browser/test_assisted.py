"""Playing a card that the engine does not fully understand."""

import pytest

from domain.cards.shorthand import read_cards
from domain.oracle.assisted import pin_assisted
from tests import story
from tests.browser import staging
from tests.browser.clicks import asked, click, expect, life, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")

ODD = read_cards("""\
Odd Omen {U}
Instant
Frobnicate target creature. You gain 3 life. Each player frobnicates a Thopter and a land.

Odd Idol {1}
Artifact
Whenever you frobnicate, draw a card.
""")


@pytest.fixture(autouse=True)
def odd_cards(monkeypatch):
    monkeypatch.setattr(staging, "pinned", lambda name: pin_assisted(ODD[name]) if name in ODD else story.pinned(name))


async def step(page, name):
    await page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


async def test_a_player_carries_out_an_assisted_spell_while_the_other_sees_each_step(stagehand):
    ann, bob = await stagehand.together(
        {"battlefield": ["Island"], "hand": ["Odd Omen"], "library": ["Forest", "Serra Angel"]},
        {"battlefield": ["Grizzly Bears"]},
        assisted=True,
    )
    await expect(ann.locator(".hand .assisted")).to_have_text("By hand")
    await click(ann, ".hand", "Odd Omen")
    await click(ann, ".side", "Grizzly Bears")
    await press(ann, "targets", "Done")
    await press(ann, "by_hand", "You gain 3 life.")
    for page in (ann, bob):
        await expect(life(page, 0)).to_contain_text("23")

    await ann.locator(".side").get_by_label("Grizzly Bears").click()
    await ann.get_by_role("menuitem", name="By hand…").click()
    await step(ann, "Power and toughness")
    await ann.get_by_label("Toughness", exact=True).fill("-2")
    await ann.keyboard.press("Enter")
    await told(bob, "Ann, by hand: gives Grizzly Bears +1/-2 until end of turn")

    await press(ann, "by_hand", "By hand…")
    await step(ann, "Tokens")
    await ann.get_by_label("Name", exact=True).fill("<b>Thopter</b>")
    await ann.reload()
    await step(ann, "Do it")
    for page in (ann, bob):
        await expect(page.locator(".side").get_by_label("<b>Thopter</b>")).to_be_visible()

    await ann.keyboard.press("d")
    await step(ann, "Search a library")
    await step(ann, "Do it")
    await click(ann, ".tray", "Forest")
    await told(bob, "Ann, by hand: looks through Ann's library, to move up to 1 to the hand")
    await expect(ann.locator(".hand")).to_contain_text("Forest")

    await ann.keyboard.press("d")
    await step(ann, "Untap")
    await asked(ann, "objects").wait_for()
    await ann.reload()
    await step(ann, "Next: pick on the table")
    await click(ann, ".side", "Island")
    await press(ann, "objects", "Do it")
    await told(bob, "Ann, by hand: untaps Island")
    await ann.reload()
    await press(ann, "by_hand", "Done")
    await told(bob, "Grizzly Bears dies")
    await expect(bob.locator(".history")).not_to_contain_text("Forest")
    await expect(ann.get_by_role("alert")).to_have_count(0)


async def test_an_ability_goes_on_the_stack_from_the_cards_menu_and_a_refusal_says_why(stagehand):
    ann = await stagehand.alone({"battlefield": ["Odd Idol"]}, {}, assisted=True)
    await asked(ann, "priority").wait_for()
    await ann.keyboard.press("d")
    await step(ann, "Any instruction")
    await ann.keyboard.type("Frobnicate.\n")
    await click(ann, ".side", "Odd Idol")
    await expect(ann.get_by_role("alert")).to_contain_text("that instruction is not understood")

    await ann.locator(".side").get_by_label("Odd Idol").click()
    await ann.get_by_role("menuitem", name="Put on the stack: Whenever you frobnicate").click()
    await expect(ann.locator(".stack")).to_contain_text("Odd Idol")
    await ann.keyboard.press("Space")
    await expect(asked(ann, "by_hand")).to_contain_text("draw a card")
