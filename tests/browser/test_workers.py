"""`serve --workers 2` on PostgreSQL."""

import asyncio
import json

import psutil
import psycopg
import pytest

from bench.processes import Tapedeck
from server.protocol.lobby import DeckText
from tests.browser.clicks import NEXT_FRAME, concede, expect, play
from tests.browser.evidence import passes_its_audit
from tests.browser.site import Address

pytestmark = pytest.mark.asyncio(loop_scope="session")

LANDS = DeckText("40 Mountain")
"""A server in another process shuffles as it likes, and this deck plays the same in any order."""


@pytest.fixture
def server(tmp_path, postgres_url):
    with Tapedeck(tmp_path).serving("--db", postgres_url, "--workers", 2) as server:
        yield server


@pytest.fixture
def site(server):
    return Address(f"{server.site}/")


def owner(server, postgres_url):
    """The worker that runs the one table, found by the port at which it listens for the other."""
    with psycopg.connect(postgres_url) as database:
        [(address,)] = database.execute("SELECT address FROM servers JOIN owners ON server = id").fetchall()
    (worker,) = (
        child
        for child in psutil.Process(server.process.pid).children()
        if any(f"{each.laddr.ip}:{each.laddr.port}" == address for each in child.net_connections())
    )
    return worker


def rejoined(page):
    """Is set once the page has been sent the game over a new connection."""
    event = asyncio.Event()

    def hear(frame):
        if json.loads(frame)["type"] == "snapshot":
            event.set()

    page.on("websocket", lambda socket: socket.on("framereceived", hear))
    return event


async def history(page):
    await page.evaluate(NEXT_FRAME)
    return await page.locator(".history li").all_text_contents()


async def test_a_game_goes_on_with_no_move_lost_when_its_worker_is_killed(server, postgres_url, people):
    pages = await people({"Ann": LANDS, "Bob": LANDS}, new=True)
    await asyncio.wait_for(play(pages, until=pages[0].get_by_text("Turn 3:")), 120)
    for page in pages:
        await page.get_by_text("Turn 3:").first.wait_for()
    seen = [await history(page) for page in pages]
    returns = [rejoined(page) for page in pages]

    killed = owner(server, postgres_url)
    killed.kill()
    await asyncio.wait_for(asyncio.gather(*(each.wait() for each in returns)), 120)
    assert owner(server, postgres_url) != killed
    for page, lines in zip(pages, seen, strict=True):
        assert sum(" plays Mountain" in line for line in lines) >= 2
        assert (await history(page))[: len(lines)] == lines

    await asyncio.wait_for(play(pages, until=pages[0].get_by_text("Turn 5:")), 120)
    await concede(pages[0])
    await expect(pages[1].locator(".result")).to_contain_text("You win")
    for page in pages:
        await expect(page.get_by_role("alert")).to_have_count(0)
        await passes_its_audit(page)
    assert "Traceback" not in server.log()
