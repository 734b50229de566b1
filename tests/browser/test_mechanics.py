"""How the rarer kinds of card are drawn and played."""

import pytest

from domain.events.terms import Format
from tests.browser.clicks import asked, button, click, expect, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_half_is_chosen_and_what_is_face_down_is_read_by_its_owner_alone(staged, visit):
    hand = ["Rimrock Knight", "Aerie Bowmasters", "Behold the Multiverse", "Akoum Warrior"]
    page = await staged({"battlefield": ["Mountain"] * 6, "hand": hand}, {})
    await expect(page.locator(".hand .halves .name")).to_have_text(["Rimrock Knight", "Boulder Rush"])
    await expect(page.locator(".hand .halves")).to_contain_text("+2/+0")
    await expect(page.locator(".hand .halves")).not_to_contain_text("Instead of")
    for name, way, line in [
        ("Aerie Bowmasters", "Face down", "Aerie Bowmasters (face down) enters"),
        ("Rimrock Knight", "Cast Boulder Rush", "Boulder Rush resolves"),
        ("Behold the Multiverse", "Foretell", "Ann foretells Behold the Multiverse"),
        ("Akoum Warrior", "Play Akoum Teeth", "Ann plays"),
    ]:
        await click(page, ".hand", name)
        await press(page, "priority", way)
        await told(page, line)
    await expect(page.locator(".near .side-zones small")).to_have_text(["On an adventure", "Foretold"])
    await expect(page.locator(".near .tile.back")).to_contain_text("Aerie Bowmasters")

    spectator = await visit(page.url.partition("&")[0])
    await expect(spectator.locator(".tile.back .name, .side-zones b")).to_have_text(
        ["Face down", "Rimrock Knight", "Face down"]
    )
    await expect(spectator.locator("body")).not_to_contain_text("Bowmasters")


async def test_levels_phasing_and_revealed_cards_are_shown(staged):
    mine = {
        "battlefield": ["Plains", "Plains", "Island", "Swamp", "Student of Warfare"],
        "hand": ["Slip Out the Back", "Duress"],
    }
    page = await staged(mine, {"battlefield": ["Serra Angel"], "hand": ["Forest"]})
    student = page.locator(".near").get_by_label("Student of Warfare")
    for level in (1, 2):
        await student.click()
        await press(page, "priority", "level counter")
        await expect(student).to_contain_text(f"{level}× level")
    await expect(student.locator(".keywords")).to_have_text("Level up , First strike")
    await student.hover()
    await expect(page.locator("#preview .unreached")).to_have_text(["Level 7+4/4", "Double strike"])

    await click(page, ".hand", "Duress")
    await expect(page.locator(".revealed .name")).to_have_text("Forest")
    await click(page, ".hand", "Slip Out the Back")
    await click(page, ".far", "Serra Angel")
    await expect(page.locator(".far .phased")).to_contain_text("Phased out")
    await expect(page.locator(".revealed")).to_have_count(0)


async def test_a_commander_is_cast_from_the_command_zone_and_its_damage_is_counted(staged):
    mine = {"battlefield": ["Mountain"] * 5 + ["Fervor"], "command": ["Neheb, the Eternal"]}
    page = await staged(mine, {}, {}, {}, format=Format.COMMANDER)
    await click(page, ".side-zones", "Neheb, the Eternal")
    await told(page, "Ann casts Neheb, the Eternal from the command zone")
    await press(page, "priority", "Pass")
    await asked(page, "attackers").wait_for()
    await click(page, ".near", "Neheb, the Eternal")
    await press(page, "attackers", "Attack with 1")
    await expect(page.locator(".far .side").first.locator(".commander-damage")).to_have_text("Neheb 4/21")


async def test_merged_and_melded_permanents_show_what_they_are_made_of(staged):
    page = await staged({"battlefield": ["Grizzly Bears", "Upper Half", "Lower Half"], "hand": ["Free Mutant"]}, {})
    await click(page, ".near", "Upper Half")
    await press(page, "priority", "meld them")
    await told(page, "Whole Horror enters")
    await click(page, ".hand", "Free Mutant")
    await press(page, "priority", "Mutate")
    await click(page, ".near", "Grizzly Bears")
    await page.locator(".asking").get_by_role("button", name="Under").click()
    await expect(page.locator(".near .tile", has_text="2 in one")).to_have_count(2)
    await page.locator(".near").get_by_label("Grizzly Bears").hover()
    await expect(page.locator("#preview")).to_contain_text("Free Mutant")


async def test_a_text_change_is_told_and_a_spell_shows_its_counters(stagehand):
    stagehand.invent("""
Growing Spark {0}
Instant
You gain 1 life.
Discard a land card: Put two charge counters on ~. You may draw a card. \
Any player may activate this ability but only if ~ is on the stack.
""")
    page = await stagehand.alone(
        {"battlefield": ["Forest"], "hand": ["Word Swap", "Growing Spark", "Plains", "Swamp"]}, {}
    )
    await click(page, ".hand", "Word Swap")
    await press(page, "option", "Forest")
    await press(page, "option", "Island")
    await told(page, "Ann chooses to replace Forest with Island")

    await page.get_by_text("Hold priority").click()
    await click(page, ".hand", "Growing Spark")
    await page.locator(".stack [data-mark=offered]").click()
    await press(page, "priority", "Discard a land card")
    await asked(page, "objects").wait_for()
    await click(page, ".hand", "Plains")
    await press(page, "priority", "Let it resolve")
    await expect(page.locator(".stack")).to_contain_text("2 charge counters")


async def test_a_band_is_declared_and_its_controller_divides_the_blockers_damage(stagehand):
    stagehand.invent("Shield Mate {0}\nCreature — Human [1/1]\nBanding")
    page = await stagehand.alone(
        {"battlefield": ["Shield Mate", "Grizzly Bears", "Fervor"]}, {"battlefield": ["Serra Angel"]}
    )
    await button(asked(page, "attackers"), "All").click()
    await press(page, "attackers", "Attack with 2")
    await asked(page, "objects").wait_for()
    await click(page, ".near", "Shield Mate")
    await expect(asked(page, "objects")).to_contain_text("one creature without banding")
    await click(page, ".near", "Grizzly Bears")
    await told(page, "attack as a band")
    await expect(page.locator(".asking[data-kind=divide]")).to_contain_text("Serra Angel")
