"""A server in this process, and Chromium pages that visit it."""

import json
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from domain.cards.formats import DeckFormat
from server.client import Client
from server.errors import Unusable
from server.net.app import listening
from server.protocol.table import CreateTable, Seated, SeatPlan, TableCreated, TakeSeat
from server.rooms.host import Host
from server.store.store import Store
from server.store.table_facts import Settings
from server.trust.secret import Secret
from server.trust.signing import host_signer
from tests.browser.chromium import chromium_path, launch
from tests.browser.staging import Stagehand

LAPTOP = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
FIXED_NONCE = "crypto.getRandomValues = (bytes) => bytes.fill(7)"
STORE_ONLY = "(stored) => (sessionStorage.clear(), localStorage.clear(), Object.assign(localStorage, stored), null)"


class Site:
    _port = 0
    """Each takes the last one's, if it is free, so that a browser still has the client in its cache."""

    def __init__(self, home):
        self._home = home
        self._running = AsyncExitStack()

    async def start(self):
        """Everything but the database is new each time."""
        self.host = Host(self._running.enter_context(Store(None, create=True)), host_signer(self._home))
        try:
            server = await self._running.enter_async_context(listening(self.host, "127.0.0.1", self._port))
        except (OSError, Unusable):
            server = await self._running.enter_async_context(listening(self.host, "127.0.0.1", 0))
        Site._port = next(iter(server.sockets)).getsockname()[1]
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


@pytest_asyncio.fixture(loop_scope="session")
async def site(tmp_path, monkeypatch):
    monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path))
    monkeypatch.setattr(Secret, "draw", lambda: Secret(bytes(32)))
    site = Site(tmp_path)
    await site.start()
    yield site
    await site.stop()


class Pages:
    """Each has storage of its own. A new one costs a second of CPU time, so those of one test serve the next."""

    def __init__(self, browser):
        self.faults = []
        self._browser = browser
        self._spare = []
        self._lent = []

    async def take(self, new, device):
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
        page = await self._browser.new_page(**LAPTOP | device)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        await page.add_init_script(FIXED_NONCE)
        return page


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def pages():
    api = pytest.importorskip("playwright.async_api", reason="Playwright is not installed")
    if not chromium_path():
        pytest.skip("Chromium is not on PATH")
    api.expect.set_options(timeout=20_000)
    async with api.async_playwright() as playwright:
        browser = await launch(playwright)
        yield Pages(browser)
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(pages, site):
    """Opens a page. An uncaught exception or a breach of the CSP fails the test.

    A test that changes the page itself, with its clock or its routes, asks for a `new` one.
    """

    async def visit(url=site.url, stored=None, *, new=False, **device):
        page = await pages.take(new, device)
        await page.goto(f"{site.url}healthz")
        await page.evaluate(STORE_ONLY, stored or {})
        await page.goto(url)
        return page

    pages.faults.clear()
    yield visit
    await pages.take_back()
    assert pages.faults == []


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

    async def people(decks=None, new=False, **settings):
        seats = await site.seat_people(decks or {"Ann": "neheb", "Bob": "moraug"}, **settings)
        pages = [await sit(seated, new=new) for seated in seats]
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
