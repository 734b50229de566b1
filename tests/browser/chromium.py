"""The system's Chromium, started so that it reaches nothing but this machine."""

import shutil
from collections import defaultdict
from contextlib import suppress

_LAPTOP = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
FIXED_NONCE = "crypto.getRandomValues = (bytes) => bytes.fill(7)"
# The table ignores a press that comes too soon after a question. Each of a test's seems to come a second later.
UNHURRIED = """{
    let waited = 0;
    const get = () => performance.now() + (waited += 1000);
    Object.defineProperty(UIEvent.prototype, "timeStamp", { get, configurable: true });
}"""
# Some tests stop the page's own frames, or its clock.
_FRAMES = "window.nextFrame = ((request) => () => new Promise(request))(requestAnimationFrame.bind(window))"
_ACTIONS = ("check", "click", "dblclick", "fill", "press", "select_option", "tap", "uncheck")
_STORE_ONLY = "(stored) => (sessionStorage.clear(), localStorage.clear(), Object.assign(localStorage, stored), null)"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--no-proxy-server",
    "--num-raster-threads=1",
    # So no card image is requested. A test can still answer for one with `page.route`.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Each window would draw its address bar's popups as two more pages. This replaces Playwright's own list.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch",
]


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


async def launch(playwright, path=None):
    return await playwright.chromium.launch(executable_path=path or chromium_path(), args=_FLAGS)


def wait_for_frames(patch):
    """Makes every action on an element end when its result is drawn, which pages put off until the next frame.

    Otherwise the next step might find an element of the old drawing, which is something else once it is clicked.
    """
    from playwright.async_api import Error, Locator

    def then_drawn(action):
        async def act(locator, *arguments, **options):
            result = await action(locator, *arguments, **options)
            with suppress(Error):  # The action may have left the page.
                await locator.page.evaluate("nextFrame()")
            return result

        return act

    for name in _ACTIONS:
        patch.setattr(Locator, name, then_drawn(getattr(Locator, name)))


class Pages:
    """Each has storage of its own. A new one costs a second of CPU time, so those of one test serve the next."""

    def __init__(self, playwright):
        self.faults = []
        self._playwright = playwright
        self._browsers = {}
        self._spare = defaultdict(list)
        self._lent = []

    async def visit(self, site, url, stored=None, *, new=False, whole_browser=False, **device):
        """Whoever changes the page itself, with its clock or its routes, asks for a `new` one.

        The headless shell is Chromium without its windows, for little more than half the CPU time. It has no
        notifications and installs nothing, so tests of those ask for the `whole_browser`.
        """
        path = (not whole_browser and shutil.which("chromium-headless-shell")) or chromium_path()
        device, blank = _LAPTOP | device, f"{site.url}healthz"
        if new or whole_browser or "permissions" in device:
            page = await self._open(path, device)
        else:
            page = await self._lend(path, device, blank)
        if page.url != blank:
            await page.goto(blank)
        await page.evaluate(_STORE_ONLY, stored or {})
        await page.goto(url)
        return page

    async def _lend(self, path, device, blank):
        spare = self._spare[repr({name: value for name, value in device.items() if name != "viewport"})]
        page = spare.pop() if spare else await self._open(path, device)
        if page.viewport_size != device["viewport"]:
            await page.set_viewport_size(device["viewport"])
        self._lent.append((page, spare, blank))
        return page

    async def take_back(self):
        from playwright.async_api import Error  # This module is imported where Playwright is missing, too.

        for page, spare, blank in self._lent:
            # A test may have stopped the server.
            with suppress(Error):
                if page.context.pages == [page]:
                    await page.goto(blank)
                    await page.mouse.move(0, 0)
                    spare.append(page)
        self._lent = []
        kept = {page.context for spare in self._spare.values() for page in spare}
        for browser in self._browsers.values():
            for context in set(browser.contexts) - kept:
                await context.close()

    async def close(self):
        for browser in self._browsers.values():
            await browser.close()

    async def _open(self, path, device):
        if path not in self._browsers:
            self._browsers[path] = await launch(self._playwright, path)
        page = await self._browsers[path].new_page(**device)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        await page.add_init_script(FIXED_NONCE)
        await page.context.add_init_script(f"{UNHURRIED}; {_FRAMES}")  # Also for a tab that the page opens.
        return page
