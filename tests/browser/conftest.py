"""A server in this process, and Chromium pages that visit it."""

import json
import shutil
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from domain.cards.formats import DeckFormat
from server.client import Client
from server.net.app import listening
from server.protocol.table import CreateTable, Seated, SeatPlan, TableCreated, TakeSeat
from server.rooms.host import Host
from server.store.store import Store
from server.store.table_facts import Settings
from server.trust.secret import Secret
from server.trust.signing import host_signer
from tests.browser.staging import Stagehand

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LIGHT = ["--no-proxy-server", "--in-process-gpu", "--disable-software-rasterizer"]
LOOPBACK_ONLY = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
"""So no card image is requested. A test can still answer for one with `page.route`."""
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
FIXED_NONCE = "crypto.getRandomValues = (bytes) => bytes.fill(7)"


class Site:
    def __init__(self, home):
        self._home = home
        self._running = AsyncExitStack()
        self._port = 0

    async def start(self):
        """Everything but the database is new each time."""
        self.host = Host(self._running.enter_context(Store(None, create=True)), host_signer(self._home))
        server = await self._running.enter_async_context(listening(self.host, "127.0.0.1", self._port))
        self._port = next(iter(server.sockets)).getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}/"

    async def stop(self):
        await self._running.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def seat_people(self, decks, format=DeckFormat.CASUAL, bots=0, **settings):
        """`decks` maps each name to a deck. It leaves the nonces for the pages to give."""
        client = Client()
        await client.connect(f"ws://127.0.0.1:{self._port}/ws")
        async with client.socket:
            plans = (SeatPlan(),) * len(decks) + (SeatPlan(bot=True, deck="moraug"),) * bots
            await client.send(CreateTable(plans, format, Settings(**settings)))
            table, seats = await client.expect(TableCreated), []
            for name, deck in decks.items():
                await client.send(TakeSeat(table.table, table.invitation, name, deck))
                seats.append(await client.expect(Seated))
            return seats


@pytest_asyncio.fixture(loop_scope="module")
async def site(tmp_path, monkeypatch):
    monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path))
    monkeypatch.setattr(Secret, "draw", lambda: Secret(bytes(32)))
    site = Site(tmp_path)
    await site.start()
    yield site
    await site.stop()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    api = pytest.importorskip("playwright.async_api", reason="Playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    api.expect.set_options(timeout=20_000)
    async with api.async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET + LIGHT + LOOPBACK_ONLY)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser, site):
    """Opens a page with its own storage. An uncaught exception or a breach of the CSP fails the test."""
    faults = []

    async def visit(url=site.url, stored=None, **device):
        page = await browser.new_page(**LAPTOP | device)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        seed = f"Object.entries({json.dumps(stored or {})}).forEach(([key, value]) => localStorage[key] ??= value)"
        await page.add_init_script(f"{FIXED_NONCE}; if (location.host) {seed}")
        await page.goto(url)
        return page

    yield visit
    for context in browser.contexts:
        await context.close()
    assert faults == []


@pytest.fixture
def sit(site, visit):
    """Opens a page in a seat that was taken without one."""

    async def sit(seated, **device):
        kept = {"table": seated.table, "seat": seated.seat, "token": seated.token, "receipts": []}
        stored = {f"seat/{seated.table}/{seated.seat}": json.dumps(kept)}
        return await visit(f"{site.url}#table={seated.table}&seat={seated.seat}", stored, **device)

    return sit


@pytest.fixture
def people(site, sit):
    """A page for each person at a new table: `ann, bob = await people(best_of=3)`. Keywords are its Settings."""

    async def people(decks=None, **settings):
        seats = await site.seat_people(decks or {"Ann": "neheb", "Bob": "moraug"}, **settings)
        pages = [await sit(seated) for seated in seats]
        for page in pages:
            await page.locator(".board").wait_for()
        return pages

    return people


@pytest.fixture
def stagehand(site, sit, monkeypatch):
    return Stagehand(site, sit, monkeypatch)


@pytest.fixture
def staged(stagehand):
    return stagehand.alone
