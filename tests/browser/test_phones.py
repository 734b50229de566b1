"""The table on a phone, upright and sideways."""

import pytest

from domain.events.terms import Format
from tests.browser.clicks import asked, button, expect, play
from tests.browser.phones import SIDEWAYS, UPRIGHT, phone_faults

pytestmark = pytest.mark.asyncio(loop_scope="session")

EITHER_WAY = pytest.mark.parametrize("phone", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
CREATURES = ["Serra Angel", "Hill Giant", "Giant Spider", "Pelakka Wurm", "Wall of Omens", "Shivan Dragon"]
CROWD = {
    "battlefield": ["Mountain", "Swamp"] * 4 + ["Sol Ring", "Bonesplitter"] + CREATURES + ["Grizzly Bears"] * 12,
    "graveyard": ["Hill Giant"],
}


async def test_the_check_for_phones_finds_small_text_small_targets_and_overflow(site, visit):
    page = await visit(f"{site.url}healthz", **UPRIGHT)
    await page.goto("about:blank")
    await page.set_content(
        """<meta name="viewport" content="width=device-width">
        <p style="font-size: 11px">Small</p><p style="font-size: 11px" hidden>Hidden</p>
        <button style="width: 60px; height: 39px">Low</button><button style="width: 40px; height: 40px">OK</button>
        <p>A <a href="#">link</a> in a sentence</p>
        <div style="overflow-x: auto"><p style="width: 500px">Strip</p></div><p style="width: 500px">Wide</p>"""
    )
    assert await phone_faults(page) == [
        'text of 11.0 px: p "Small"',
        'target of 60x39 px: button "Low"',
        'past the edge: p "Wide"',
        "the page scrolls sideways",
    ]


@EITHER_WAY
async def test_a_crowded_duel_with_a_modal_spell_can_be_read_and_played_by_touch(staged, phone):
    page = await staged(CROWD | {"hand": ["Kolaghan's Command"] + ["Blaze"] * 6}, CROWD, device=phone)
    for tile in await page.locator(".tile").all():
        await expect(tile).to_be_in_viewport(ratio=0.9)
    assert await phone_faults(page) == []

    spell = button(page.locator(".hand"), "Kolaghan's Command")
    place = await spell.bounding_box()
    await spell.tap()
    await expect(page.locator(".considered")).to_contain_text("Destroy target artifact")
    assert await spell.bounding_box() == place
    await page.get_by_role("button", name="Cast Kolaghan's Command").tap()
    modes = asked(page, "modes").locator(".option")
    await expect(modes).to_have_count(4)
    for mode in await modes.all():
        await expect(mode).to_be_in_viewport(ratio=1)
    assert await phone_faults(page) == []


@EITHER_WAY
async def test_piles_stops_history_and_chat_are_a_tap_away(stagehand, phone):
    ann, bob = await stagehand.together({"graveyard": ["Neheb, the Eternal"], "hand": ["Forest"]}, {}, device=phone)
    await ann.get_by_role("button", name="Ann's cards").tap()
    await ann.get_by_role("menuitem", name="Graveyard (1)").tap()
    await expect(ann.locator(".tray .text")).to_be_in_viewport(ratio=1)
    assert await phone_faults(ann) == []
    await button(ann, "Close").tap()

    await ann.get_by_role("button", name="Stops").tap()
    await button(ann, "Stop at your upkeep").tap()
    await expect(button(ann, "Stop at your upkeep")).to_have_attribute("aria-pressed", "true")
    assert await phone_faults(ann) == []
    await button(ann, "Close").tap()

    await bob.keyboard.press("c")
    await expect(bob.locator("#say")).to_be_focused()
    await bob.keyboard.type("Good luck\n")
    await expect(ann.locator(".latest")).to_have_text("Bob: Good luck")
    await button(ann, "Chat 1").tap()
    for part in (".history", ".chat li", ".asking .main"):
        await expect(ann.locator(part)).to_be_in_viewport()
    assert await phone_faults(ann) == []
    await button(ann, "Back to the table").tap()
    await expect(button(ann, "History")).to_be_visible()


@EITHER_WAY
async def test_a_pod_shows_one_opponent_and_turns_to_the_one_that_a_question_is_about(staged, phone):
    mine = {"battlefield": ["Plains"] * 2, "hand": ["Pacifism"], "command": ["Neheb, the Eternal"]}
    theirs = [{"battlefield": names} for names in (["Island"], ["Forest"], ["Hill Giant", "Serra Angel"])]
    page = await staged(mine, *theirs, format=Format.COMMANDER, device=phone)
    shown = page.locator(".far .tile .name")
    await expect(shown).to_have_text(["Island"])
    await expect(page.locator(".far .life")).to_have_count(3)
    await page.locator(".show-side").nth(1).tap()
    await expect(shown).to_have_text(["Forest"])
    assert await phone_faults(page) == []

    await button(page.locator(".hand"), "Pacifism").tap()
    await page.get_by_role("button", name="Cast Pacifism").tap()
    await button(page.locator(".far"), "Hill Giant").tap()
    await expect(shown).to_have_text(["Hill Giant", "Pacifism", "Serra Angel"])
    assert await phone_faults(page) == []


@EITHER_WAY
async def test_a_players_counters_leave_their_commander_in_sight(stagehand, phone):
    stagehand.invent(
        "Many Honors {W}\nSorcery\n"
        "You get two experience counters. You get two poison counters. You get {E}{E}. You become the monarch."
    )
    mine = {"battlefield": ["Plains"], "hand": ["Many Honors"], "command": ["Neheb, the Eternal"]}
    page = await stagehand.alone(mine, {}, {}, {}, format=Format.COMMANDER, device=phone)
    await button(page.locator(".hand"), "Many Honors").tap()
    await page.get_by_role("button", name="Cast Many Honors").tap()
    await expect(page.locator(".near .pool .counter")).to_have_count(4)
    for each in await page.locator(".near :is(.waiting-card, .pool .counter)").all():
        await expect(each).to_be_in_viewport(ratio=0.9)
    assert await phone_faults(page) == []


async def test_a_card_that_was_shown_is_read_by_a_tap(staged):
    page = await staged(
        {"battlefield": ["Swamp"], "hand": ["Duress", "Swamp"]}, {"hand": ["Serra Angel"]}, device=UPRIGHT
    )
    await button(page.locator(".hand"), "Duress").tap()
    await page.get_by_role("button", name="Cast Duress").tap()
    await page.locator(".revealed").get_by_label("Serra Angel").tap()
    await expect(page.locator("#preview .text")).to_be_in_viewport(ratio=1)
    assert await phone_faults(page) == []
    await page.locator(".latest").tap(position={"x": 1, "y": 1})
    await expect(page.locator("#preview")).to_be_empty()


@EITHER_WAY
async def test_a_pods_attack_shows_the_defenders_side_and_its_whole_button(stagehand, phone):
    theirs = [{"battlefield": [name]} for name in ("Island", "Forest", "Swamp")]
    page = await stagehand.alone({"battlefield": ["Hill Giant"]}, *theirs, device=phone)
    await play([page], until=asked(page, "attackers"))
    await page.locator(".defenders .option").last.tap()
    await expect(page.locator(".far .tile .name")).to_have_text(["Swamp"])
    await page.get_by_role("button", name="All at").tap()
    await expect(page.get_by_role("button", name="Attack with 1")).to_be_in_viewport(ratio=1)


async def test_under_a_browsers_bars_a_pods_attack_still_has_whole_creatures_to_tap(staged):
    short = UPRIGHT | {"viewport": {"width": 375, "height": 600}}
    page = await staged(CROWD | {"hand": ["Blaze"]}, CROWD, CROWD, CROWD, device=short)
    await button(page, "Pass").tap()
    await expect(asked(page, "attackers").locator(".main")).to_be_in_viewport(ratio=1)
    for side in (".near", ".far"):
        await expect(page.locator(f"{side} .front .tile").first).to_be_in_viewport(ratio=0.95)
    assert await phone_faults(page) == []


@EITHER_WAY
async def test_an_opening_hand_is_all_in_sight_with_whole_names(site, sit, phone):
    (seated,) = await site.seat_people({"Ann": "moraug"}, bots=3)
    page = await sit(seated, **phone)
    await play([page], until=asked(page, "mulligan"))
    await expect(page.locator(".hand .name")).to_have_count(7)
    for name in await page.locator(".hand .name").all():
        await expect(name).to_be_in_viewport(ratio=1)
        assert await name.evaluate(
            "name => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight + 2"
        )
    await expect(page.locator(".near .player")).to_be_in_viewport(ratio=1)
