"""The system's Chromium, started so that it reaches nothing but this machine."""

import shutil

_LAPTOP = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
FIXED_NONCE = "crypto.getRandomValues = (bytes) => bytes.fill(7)"
# The table ignores a press that comes too soon after a question. Each of a test's seems to come a second later.
UNHURRIED = """{
    let waited = 0;
    const get = () => performance.now() + (waited += 1000);
    Object.defineProperty(UIEvent.prototype, "timeStamp", { get, configurable: true });
}"""
_STORE_ONLY = "(stored) => (sessionStorage.clear(), localStorage.clear(), Object.assign(localStorage, stored), null)"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--no-proxy-server",
    # So no card image is requested. A test can still answer for one with `page.route`.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Each window would draw its address bar's popups as two more pages. This replaces Playwright's own list.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch",
]


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)


class Pages:
    """Each has storage of its own. A new one costs a second of CPU time, so those of one test serve the next."""

    def __init__(self, browser):
        self.faults = []
        self._browser = browser
        self._spare = []
        self._lent = []

    async def visit(self, site, url, stored=None, *, new=False, **device):
        """Whoever changes the page itself, with its clock or its routes, asks for a `new` one."""
        page = await self._take(new, device)
        await page.goto(f"{site.url}healthz")
        await page.evaluate(_STORE_ONLY, stored or {})
        await page.goto(url)
        return page

    async def _take(self, new, device):
        if new or device:
            return await self._open(device)
        self._lent.append(self._spare.pop() if self._spare else await self._open({}))
        return self._lent[-1]

    async def take_back(self):
        for page in self._lent:
            if page.context.pages == [page]:
                await page.goto("about:blank")
                await page.mouse.move(0, 0)
                self._spare.append(page)
        self._lent = []
        for context in set(self._browser.contexts) - {page.context for page in self._spare}:
            await context.close()

    async def _open(self, device):
        page = await self._browser.new_page(**_LAPTOP | device)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        await page.add_init_script(FIXED_NONCE)
        await page.context.add_init_script(UNHURRIED)  # Also for a tab that the page opens.
        return page
