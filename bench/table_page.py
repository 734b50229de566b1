"""What a crowded table costs the browser: `python -m bench.table_page [PERMANENTS]`. It needs the `test` extra.

The figures are CPU time on Chromium's main thread (script, style, layout and paint) from a click until the page is
still. Every permanent is a creature that lies in no pile, which is the worst case.
"""

import asyncio
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from tests.browser import conftest
from tests.browser.staging import Stagehand

CLICKS = 9
STILL = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
CLICK = "(selector) => document.querySelector(selector).click()"


async def measure(page, permanents):
    session = await page.context.new_cdp_session(page)
    await session.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def spent():
        metrics = (await session.send("Performance.getMetrics"))["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration") * 1000

    async def click(selector, *, answers):
        """Not by the mouse, for Playwright's own checks would be counted."""
        before, number = await spent(), await page.locator(".asking").get_attribute("data-number")
        await page.evaluate(CLICK, selector)
        if answers:
            await page.wait_for_function("n => document.querySelector('.asking')?.dataset.number > +n", arg=number)
        await page.evaluate(STILL)
        return await spent() - before

    figures = {"permanents": permanents, "tiles": await page.locator(".tile").count()}
    figures["move_ms"] = statistics.median(
        [await click(".near .back [data-mark]", answers=True) for _ in range(CLICKS)]
    )
    await page.keyboard.press("Space")
    await page.locator("[data-purpose=attackers]").wait_for()
    attacker = ".near [data-mark=offered]"
    figures["pick_ms"] = statistics.median([await click(attacker, answers=False) for _ in range(CLICKS)])
    figures["attack_with_all_ms"] = await click("[aria-keyshortcuts=A]", answers=False)
    return {name: round(figure, 1) for name, figure in figures.items()}


async def main(permanents):
    names = [f"Guard {number}" for number in range(permanents - CLICKS)]
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        patch.setenv("TAPEDECK_HOME", home)
        site = conftest.Site(Path(home))
        await site.start()
        async with async_playwright() as playwright:
            flags = conftest.QUIET + conftest.LIGHT + conftest.LOOPBACK_ONLY
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)

            async def sit(seated):
                page = await browser.new_page(**conftest.LAPTOP)
                kept = json.dumps({"table": seated.table, "seat": 0, "token": seated.token, "receipts": []})
                await page.add_init_script(f"localStorage['seat/{seated.table}/0'] ??= {json.dumps(kept)}")
                await page.goto(f"{site.url}#table={seated.table}&seat=0")
                return page

            mine = {"battlefield": names[::2] + ["Mountain"] * CLICKS, "hand": ["Lightning Bolt"]}
            stagehand = Stagehand(site, sit, patch)
            stagehand.invent("\n\n".join(f"{name} {{W}}\nCreature — Soldier [1/1]\nFlying" for name in names))
            page = await stagehand.alone(mine, {"battlefield": names[1::2]})
            print(json.dumps(await measure(page, permanents)))
        await site.stop()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 300))
