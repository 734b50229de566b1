"""Fewer clicks, and what the table says of a card before it is played."""

import pytest

from tests.browser.clicks import asked, choose, click, expect, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_what_a_card_would_tap_is_shown_and_it_can_be_paid_for_by_hand_or_held_over(staged):
    lands = ["Mountain"] * 3 + ["Forest"]
    page = await staged({"battlefield": lands, "hand": ["Young Pyromancer", "Lightning Bolt", "Serra Angel"]}, {})
    await page.locator(".hand").get_by_label("Serra Angel").click()
    await page.get_by_role("menuitem", name="Why can't I?").click()
    await expect(page.locator(".reasons")).to_contain_text("You cannot pay its cost (rule 601.2h)")
    await page.get_by_role("button", name="Close").click()

    await page.locator(".hand").get_by_label("Lightning Bolt").hover()
    await expect(page.locator(".would-tap")).to_have_text("Mountain×31")
    await page.locator(".hand").get_by_label("Young Pyromancer").click(button="right")
    await page.get_by_role("menuitem", name="paying by hand").click()
    await asked(page, "payment").wait_for()
    await click(page, ".near", "Forest")
    await expect(page.locator(".near .pool .mana-G")).to_be_visible()
    await press(page, "payment", "Pay")
    await expect(page.locator(".near .tapped .name")).to_have_text(["Mountain", "Forest"])

    await choose(page, "Options")
    await expect(page.get_by_label("Ask before every payment")).not_to_be_checked()
    await page.get_by_label("Pass whenever I can do nothing").click()
    await expect(page.get_by_label("Pass whenever I can do nothing")).not_to_be_checked()
    await page.get_by_role("button", name="Close").click()
    await press(page, "priority", "Hold priority")
    await expect(page.get_by_role("button", name="Hold priority")).to_have_attribute("aria-pressed", "true")
    await click(page, ".hand", "Lightning Bolt")
    await page.locator(".far .player[data-mark]").click()
    await expect(page.locator(".stack b")).to_have_text(["Young Pyromancer", "Lightning Bolt"])
    await expect(page.locator("#arrows .target")).to_have_count(1)


async def test_a_loop_is_repeated_past_an_opponent_who_yields_and_the_turn_is_ended_with_one_key(stagehand):
    mine = {"battlefield": ["Mountain"] * 9 + ["Shivan Dragon"], "hand": ["Island"]}
    ann, bob = await stagehand.together(mine, {"hand": ["Island"]})
    await click(ann, ".near", "Shivan Dragon")
    await press(ann, "priority", "gets +1/+0")
    await press(bob, "priority", "Always yield")
    dragon = ann.locator(".near .front .stats")
    await expect(dragon).to_have_text("6/5")
    await choose(ann, "Repeat a loop")
    await ann.get_by_role("spinbutton").fill("7")
    await ann.get_by_role("button", name="Repeat").click()
    await expect(dragon).to_have_text("13/5")

    await bob.get_by_role("button", name="Skip turn").click()
    await bob.get_by_role("button", name="Stop skipping").wait_for()
    await ann.keyboard.press("e")
    await press(ann, "attackers", "No attack")
    await expect(bob.locator(".asking h2")).to_have_text("Your first main phase")
    await expect(bob.get_by_role("button", name="Stop skipping")).to_have_count(0)


async def test_a_card_name_is_typed_and_the_top_of_a_library_is_played(stagehand):
    stagehand.invent("""
Namer {W}
Creature — Wizard [2/2]
As ~ enters, choose a nonland card name.
Spells with the chosen name can't be cast.

Periscope {1}
Artifact
Play with the top card of your library revealed.
You may play lands and cast spells from the top of your library.
""")
    page = await stagehand.alone({"battlefield": ["Plains", "Periscope"], "hand": ["Namer"]}, {})
    await click(page, ".hand", "Namer")
    await page.get_by_label("Any card's name").fill("Tarmo")
    await expect(page.locator("datalist option")).to_have_text(["Tarmogoyf"])
    await page.get_by_label("Any card's name").fill("Tarmogoyf")
    await page.keyboard.press("Enter")
    await expect(page.locator(".near .tile .tag")).to_have_text("Tarmogoyf")
    await click(page, ".side-zones", "Swamp")
    await told(page, "Ann plays Swamp")


async def test_a_long_history_shows_its_end_and_the_rest_on_request(staged):
    page = await staged({"battlefield": ["Mountain"] * 170 + ["Shivan Dragon"], "hand": ["Island"]}, {})
    await click(page, ".near", "Shivan Dragon")
    await press(page, "priority", "gets +1/+0")
    await expect(page.locator(".near .front .stats")).to_have_text("6/5")
    await page.keyboard.press("r")
    await page.get_by_role("spinbutton").fill("152")
    await page.keyboard.press("Enter")
    await expect(page.locator(".near .front .stats")).to_have_text("158/5")
    await expect(page.locator(".history")).not_to_contain_text("sit down to play")
    await page.get_by_role("button", name="Earlier lines").click()
    await told(page, "sit down to play")
