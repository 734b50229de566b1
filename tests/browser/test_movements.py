"""What moves across the table to show what happened."""

import pytest

from tests.browser.clicks import click, expect, life

pytestmark = pytest.mark.asyncio(loop_scope="session")

RECORD = """() => {
  window.moved = [];
  const note = ({ addedNodes }) => addedNodes.forEach((node) =>
    moved.push([node.className, (node.querySelector(".name") ?? node).textContent]));
  new MutationObserver((changes) => changes.forEach(note))
    .observe(document.querySelector(".movements"), { childList: true });
}"""
BOLTS_AND_BEARS = (
    {"battlefield": ["Mountain"] * 2, "hand": ["Lightning Bolt"] * 2 + ["Mountain"]},
    {"battlefield": ["Grizzly Bears"] * 4},
)


async def bolt_a_bear_and_the_opponent(page):
    await page.evaluate(RECORD)
    await click(page, ".hand", "Lightning Bolt")
    await click(page, ".far", "Grizzly Bears")
    await expect(page.locator(".far .tile")).to_have_count(3)
    await click(page, ".hand", "Lightning Bolt")
    await page.locator(".far .player[data-mark]").click()
    await expect(life(page, 1)).to_have_text("17")


async def test_spells_deaths_and_lost_life_each_move_once_and_leave_nothing_behind(staged):
    page = await staged(*BOLTS_AND_BEARS, device={"reduced_motion": "no-preference"})
    await bolt_a_bear_and_the_opponent(page)
    await expect(page.locator(".movements > *")).to_have_count(0)
    bolt = ["spell-cast", "Lightning Bolt"]
    assert await page.evaluate("moved") == [
        bolt,
        ["departed", "Grizzly Bears"],
        bolt,
        ["life-change", "\N{MINUS SIGN}3"],
    ]


async def test_nothing_moves_for_somebody_who_asks_for_reduced_motion(staged):
    page = await staged(*BOLTS_AND_BEARS)
    await bolt_a_bear_and_the_opponent(page)
    assert await page.evaluate("[moved, document.getAnimations().length]") == [[], 0]
