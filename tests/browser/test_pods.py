"""Commander for more than two."""

import asyncio

import pytest

from domain.events.terms import Format
from tests.browser.clicks import asked, click, concede, expect, life, play, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_four_people_play_commander_to_the_end_and_those_who_are_out_watch_or_leave(stagehand):
    neheb = {"battlefield": ["Mountain"] * 5 + ["Fervor"], "command": ["Neheb, the Eternal"]}
    talrand = {"command": ["Talrand, Sky Summoner"]}
    pages = ann, bob, cy, di = await stagehand.together(
        neheb,
        talrand,
        {"command": neheb["command"]},
        talrand,
        people=["Ann", "Bob", "Cy", "Di"],
        format=Format.COMMANDER,
        life=8,
    )
    await expect(cy.locator(".player .name")).to_have_text(["Di", "Ann", "Bob", "Cy"])
    await click(ann, ".side-zones", "Neheb, the Eternal")
    await told(di, "Ann casts Neheb, the Eternal from the command zone")
    await asyncio.wait_for(play(pages, until=asked(ann, "attackers")), 60)
    await press(ann, "attackers", "Cy")
    await click(ann, ".near", "Neheb, the Eternal")
    await expect(ann.locator("#arrows .attack")).to_have_count(1)
    await press(ann, "attackers", "Attack with 1")
    await expect(life(bob, 2)).to_have_text("4")
    await expect(cy.locator(".near .commander-damage")).to_have_text("Ann's Neheb 4/21")

    await concede(bob)
    await bob.get_by_role("button", name="Keep watching").click()
    await expect(bob.locator(".hand")).to_be_hidden()
    await expect(ann.locator(".players-out")).to_have_text("Bob is out")
    await expect(ann.locator(".far .side")).to_have_count(2)
    await asyncio.wait_for(play(pages, until=cy.locator(".banner.out")), 120)
    await cy.get_by_role("link", name="Leave the table").click()
    await expect(cy.get_by_role("button", name="Play a bot")).to_be_visible()
    await asyncio.wait_for(play(pages, until=ann.locator(".result")), 120)
    await expect(ann.locator(".result h2")).to_have_text("You win")
    await expect(bob.locator(".result h2")).to_have_text("Ann wins")


async def test_six_sides_fit_a_laptop_and_one_can_be_enlarged_until_a_question_needs_the_others(staged):
    side = {"battlefield": ["Mountain", "Forest", "Sol Ring", "Giant Spider", "Serra Angel"], "hand": ["Firebolt"]}
    page = await staged(*[side] * 6)
    for tile in await page.locator(".tile").all():
        await expect(tile).to_be_in_viewport(ratio=0.99)
    await page.get_by_role("button", name="Enlarge").last.click()
    await expect(page.locator(".far .tile:visible")).to_have_count(5)
    await click(page, ".hand", "Firebolt")
    await expect(page.locator(".far .tile:visible")).to_have_count(25)


async def test_three_hundred_permanents_are_all_in_sight_on_a_laptop(stagehand):
    guards = [f"Guard {number}" for number in range(240)]
    stagehand.invent("\n\n".join(f"{name} {{W}}\nCreature — Soldier [1/1]" for name in guards))
    lands = ["Mountain", "Forest", "Island"] * 10
    page = await stagehand.alone({"battlefield": guards[:120] + lands}, {"battlefield": guards[120:] + lands})
    await expect(page.locator(".tile")).to_have_count(246)
    for row in await page.locator(".row").all():
        for tile in (row.locator(".tile").first, row.locator(".tile").last):
            await expect(tile).to_be_in_viewport(ratio=0.99)


async def test_a_piles_count_leaves_power_and_toughness_in_sight_at_any_size(stagehand):
    guards = [f"Guard {number}" for number in range(40)]
    stagehand.invent("\n\n".join(f"{name} {{W}}\nCreature — Soldier [1/1]" for name in guards))
    sides = [{"battlefield": ["Grizzly Bears"] * 12 + guards[:others]} for others in (0, 4, 14, 40)]
    page = await stagehand.alone(*sides)
    piles = page.locator(".pile")
    await expect(piles).to_have_count(4)
    for pile in await piles.all():
        count, stats = [await pile.locator(part).bounding_box() for part in (".count", ".stats")]
        assert count["y"] + count["height"] <= stats["y"] or count["x"] + count["width"] <= stats["x"]
