"""The system's Chromium, started so that it reaches nothing but this machine."""

import shutil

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
