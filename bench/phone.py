"""The first page on a slow phone."""

from typing import Any

from bench.browser import chromium, cpu_clock
from bench.parts import Bench, Figures, part

NETWORKS = {"slow 4G": (1600, 150), "4G": (16_000, 40)}
"""Kilobits a second, and milliseconds for a round trip. The first is what Lighthouse gives a phone."""
READY = """new Promise((done) => {
  const check = () => document.querySelector(".lists .deck") && done(performance.now());
  new MutationObserver(check).observe(document, { subtree: true, childList: true });
  check();
})"""
FETCHED = """[performance.getEntriesByType("navigation")[0], ...performance.getEntriesByType("resource")]
  .filter((each) => each.transferSize && each.startTime < %f).map((each) => each.transferSize)"""


@part
async def first_page(bench: Bench) -> Figures:
    """Until the decks are offered at 390x844, on a first visit and a second. Chromium throttles the network."""
    figures = {}
    async with chromium() as browser:
        with bench.tapedeck().serving() as server:
            for network, (kilobits, round_trip) in NETWORKS.items():
                page = await browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
                await page.goto(f"{server.site}/healthz")
                await _throttle(page, kilobits, round_trip)
                clock = await cpu_clock(page)
                for visit in "first visit", "second visit":
                    await page.goto(f"{server.site}/healthz")
                    await page.goto(server.site, wait_until="commit")
                    waited = await page.evaluate(READY)
                    sizes = await page.evaluate(FETCHED % waited)
                    found = {
                        "ms": waited,
                        "page CPU ms": await clock(),
                        "requests": len(sizes),
                        "kB": sum(sizes) / 1000,
                    }
                    figures |= {f"{network}, {visit}: {unit}": figure for unit, figure in found.items()}
                await page.close()
    return figures


async def _throttle(page: Any, kilobits: int, round_trip: int) -> None:
    devtools, speed = await page.context.new_cdp_session(page), 1000 * kilobits / 8
    await devtools.send("Network.enable")
    conditions = {"offline": False, "latency": round_trip, "downloadThroughput": speed, "uploadThroughput": speed / 2}
    await devtools.send("Network.emulateNetworkConditions", conditions)
