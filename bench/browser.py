"""What a crowded table costs the browser. It stages its positions as the browser tests do."""

import statistics
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import Any

from bench.parts import Bench, Figures, Skipped, part

CLICKS = 7
STILL = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
CLICK = "(selector) => document.querySelector(selector).click()"
ASKED = "(before) => document.querySelector('.asking')?.dataset.number > before"


@part
async def browser(bench: Bench) -> Figures:
    """CPU time on Chromium's main thread until the page is still, with creatures too unlike to form piles."""
    require_chromium()
    from playwright.async_api import async_playwright
    from pytest import MonkeyPatch  # noqa: PT013

    from tests.browser.chromium import Pages
    from tests.browser.site import Site
    from tests.browser.staging import Stagehand

    figures = {}
    with MonkeyPatch.context() as patch:
        patch.setenv("TAPEDECK_HOME", str(bench.folder))
        await (site := Site(bench.folder)).start()
        async with async_playwright() as playwright:
            pages = Pages(playwright)
            stagehand = Stagehand(
                site, lambda seated: pages.visit(site, *site.way_to(seated), whole_browser=True), patch
            )
            for size in bench.sizes(3000, least=3 * CLICKS):
                names = [f"Guard {number}" for number in range(size - CLICKS)]
                stagehand.invent("\n\n".join(f"{name} {{W}}\nCreature — Soldier [1/1]\nFlying" for name in names))
                mine = {"battlefield": names[::2] + ["Mountain"] * CLICKS, "hand": ["Island"]}
                found = await _measure(await stagehand.alone(mine, {"battlefield": names[1::2]}))
                figures |= {f"{size:,} permanents, {label}: CPU ms": ms for label, ms in found.items()}
                await pages.take_back()
        await site.stop()
    return figures


def require_chromium() -> None:
    from tests.browser.chromium import chromium_path

    if not (find_spec("playwright") and find_spec("pytest") and chromium_path()):
        raise Skipped("it needs Chromium and the `test` extra")


@asynccontextmanager
async def chromium() -> AsyncIterator[Any]:
    require_chromium()
    from playwright.async_api import async_playwright

    from tests.browser.chromium import launch

    async with async_playwright() as playwright:
        yield await launch(playwright)


async def cpu_clock(page) -> Callable[[], Awaitable[float]]:
    """It gives the milliseconds that the page's main thread has used, once the page is still."""
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def spent() -> float:
        await page.evaluate(STILL)
        metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    return spent


async def _measure(page) -> Figures:
    spent = await cpu_clock(page)

    async def click(selector: str, *, answers: bool = False) -> float:
        """Not by the mouse, or Playwright's own checks would be counted."""
        number = await page.evaluate("+document.querySelector('.asking').dataset.number")
        before = await spent()
        await page.evaluate(CLICK, selector)
        if answers:
            await page.wait_for_function(ASKED, arg=number, polling=20)
        return await spent() - before

    async def typical(selector: str, *, answers: bool = False) -> float:
        return statistics.median([await click(selector, answers=answers) for _ in range(CLICKS)])

    await page.reload()
    await page.wait_for_function(ASKED, arg=-1, polling=20)
    return {
        "loading the page": await spent(),
        "tapping a land": await typical(".near .back .slot:not(.tapped) [data-mark]", answers=True),
        "lighting up every attacker": await click(".asking .main", answers=True),
        "picking an attacker": await typical(".near [data-mark=offered]"),
        "picking all": await click("[aria-keyshortcuts=A]"),
    }
