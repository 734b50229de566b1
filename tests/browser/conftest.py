"""A server in this process, and Chromium pages that visit it."""

import pytest
import pytest_asyncio

from server.trust.secret import Secret
from tests.browser.chromium import Pages, chromium_path, wait_for_frames
from tests.browser.site import Site
from tests.browser.staging import Stagehand
from tests.quick_bots import think_less


@pytest_asyncio.fixture(loop_scope="session")
async def site(tmp_path, monkeypatch):
    monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path))
    monkeypatch.setattr(Secret, "draw", lambda: Secret(bytes(32)))
    think_less(monkeypatch.setattr)
    site = Site(tmp_path)
    await site.start()
    yield site
    await site.stop()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def pages():
    api = pytest.importorskip("playwright.async_api", reason="Playwright is not installed")
    if not chromium_path():
        pytest.skip("Chromium is not on PATH")
    api.expect.set_options(timeout=20_000)
    async with api.async_playwright() as playwright:
        pages = Pages(playwright)
        with pytest.MonkeyPatch.context() as patch:
            wait_for_frames(patch)
            yield pages
        await pages.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(pages, site):
    """Opens a page. An uncaught exception or a breach of the CSP fails the test."""
    pages.faults.clear()
    yield lambda url=site.url, stored=None, **device: pages.visit(site, url, stored, **device)
    await pages.take_back()
    assert pages.faults == []


@pytest.fixture
def sit(site, visit):
    """Opens a page in a seat that was taken without one."""
    return lambda seated, **device: visit(*site.way_to(seated), **device)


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
