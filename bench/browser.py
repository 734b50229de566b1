"""Drawing a table in Chromium."""

import shutil
import time

from bench.parts import Figures
from bench.processes import Serving

OFFLINE = [
    "--no-proxy-server",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


async def drawing_ms(server: Serving, table: str) -> Figures:
    """A spectator opens the table's link, for the first time and then again. Nothing without Chromium."""
    if not (chromium := shutil.which("chromium")):
        return {}
    from playwright.async_api import async_playwright

    figures = {}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        context = await browser.new_context(viewport={"width": 1920, "height": 1080})
        for label in ("first visit", "second visit"):
            page = await context.new_page()
            devtools = await context.new_cdp_session(page)
            await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
            began = time.perf_counter()
            await page.goto(f"{server.site}/#table={table}")
            await page.wait_for_selector(".card", state="attached", timeout=120_000)
            await page.evaluate(PAINTED)
            figures[f"browser, {label}: ms"] = 1000 * (time.perf_counter() - began)
            spent = {each["name"]: each["value"] for each in (await devtools.send("Performance.getMetrics"))["metrics"]}
            figures[f"browser, {label}: page CPU ms"] = 1000 * spent["TaskDuration"]
            await page.close()
        await browser.close()
    return figures
