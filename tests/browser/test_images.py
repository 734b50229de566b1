"""Card images and art, from a stand-in for Scryfall's image host on this machine."""

import asyncio
from urllib.parse import quote, unquote

import pytest
import pytest_asyncio

from domain.cards.facts import CardFacts, FaceFacts
from server.cards.records import Art, CardData, CardRecord
from server.cards.store import CardStore
from server.net import http
from server.services import deck_checker
from tests.browser.clicks import MARKUP, choose, click, expect, told
from tests.browser.phones import UPRIGHT, phone_faults

pytestmark = pytest.mark.asyncio(loop_scope="session")

LAPTOP = {"new": True}
"""A page that has been used has the usual Content-Security-Policy in its cache."""
PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="488" height="680"/>'
FOUND = b"HTTP/1.1 200 OK\r\nContent-Type: image/svg+xml\r\nConnection: close\r\n\r\n" + PICTURE
MISSING = b"HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n"


class ImageHost:
    def __init__(self, home):
        self.url = ""
        self.requested = set()
        self.woken = asyncio.Event()
        self._store = CardStore(home)
        self._failing = self._hanging = ()

    def offer(self, *loading, failing=(), hanging=(), artist="Pat Painter"):
        """Imports these cards with links to here. Those that hang do so until `woken` is set."""
        self._failing, self._hanging = failing, hanging
        records = [
            CardRecord(
                CardFacts(name, (FaceFacts(name, "Instant"),)),
                images=(f"{self.url}card/{quote(name)}",),
                art=(Art(f"{self.url}art/{quote(name)}", artist),),
            )
            for name in (*loading, *failing, *hanging)
        ]
        self._store.save([CardData(records, {})])

    async def serve(self, reader, writer):
        # A browser may connect ahead of time, and then ask for nothing.
        if request := await reader.read(65536):
            path = unquote(request.split()[1].decode())[1:]
            self.requested.add(path)
            name = path.partition("/")[2]
            if name in self._hanging:
                await self.woken.wait()
            writer.write(MISSING if name in self._failing else FOUND)
        writer.close()


@pytest_asyncio.fixture(loop_scope="session")
async def image_host(site, tmp_path, monkeypatch):
    host = ImageHost(tmp_path)
    server = await asyncio.start_server(host.serve, "127.0.0.1", 0)
    host.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
    policy = http._SECURITY_HEADERS["Content-Security-Policy"].replace(deck_checker.IMAGE_HOST[:-1], host.url)
    monkeypatch.setitem(http._SECURITY_HEADERS, "Content-Security-Policy", policy)
    monkeypatch.setattr(deck_checker, "IMAGE_HOST", host.url)
    yield host
    host.woken.set()
    server.close()


def picture(place, name):
    return place.get_by_label(name, exact=True).locator("img")


async def test_images_are_fetched_only_for_cards_in_sight_and_a_missing_one_leaves_the_text(image_host, staged):
    image_host.offer("Blaze", "Duress", failing=["Rancor"])
    page = await staged({"hand": ["Blaze", "Rancor", "Mountain"]}, {"hand": ["Duress"]}, device=LAPTOP)
    await expect(picture(page, "Blaze")).to_have_js_property("naturalWidth", 488)
    await expect(page.locator(".hand img")).to_have_count(1)
    await expect(page.locator(".hand").get_by_label("Rancor")).to_contain_text("Enchant creature")
    assert image_host.requested == {"card/Blaze", "card/Rancor", "art/Rancor"}

    await choose(page, "Options")
    await page.get_by_label("Show card images").uncheck()
    await expect(page.locator(".hand img")).to_have_count(0)


async def test_permanents_show_their_art_and_name_its_artist_when_they_are_read(image_host, staged):
    image_host.offer("Serra Angel", failing=["Hill Giant"], artist=MARKUP)
    page = await staged(
        {"battlefield": ["Hill Giant"], "hand": ["Forest"]}, {"battlefield": ["Serra Angel"]}, device=LAPTOP
    )
    await expect(picture(page.locator(".far"), "Serra Angel")).to_have_js_property("naturalWidth", 488)
    await expect(page.locator(".near img")).to_have_count(0)
    assert image_host.requested == {"art/Serra Angel", "art/Hill Giant"}

    await page.locator(".far .tile").hover()
    await expect(page.locator("#preview .artist")).to_have_text(f"Art by {MARKUP}, © Wizards of the Coast")
    await expect(page.locator("#preview .card-image")).to_have_js_property("naturalWidth", 488)


async def test_play_goes_on_while_images_hang_and_they_show_when_they_come(image_host, staged):
    image_host.offer(hanging=["Llanowar Elves"])
    page = await staged({"battlefield": ["Forest"], "hand": ["Llanowar Elves", "Forest"]}, {}, device=LAPTOP)
    await expect(picture(page, "Llanowar Elves")).to_have_js_property("complete", False)
    await click(page, ".hand", "Llanowar Elves")
    await told(page, "Llanowar Elves enters")
    await expect(page.locator(".near .front .tile")).to_contain_text("1/1")
    image_host.woken.set()
    await expect(picture(page.locator(".near"), "Llanowar Elves")).to_have_js_property("naturalWidth", 488)


async def test_a_phone_loads_only_art_and_names_the_artist_too(image_host, staged):
    image_host.offer("Blaze")
    page = await staged({"hand": ["Blaze"]}, {}, device=UPRIGHT | {"new": True})
    await expect(picture(page, "Blaze")).to_have_js_property("naturalWidth", 488)
    await page.get_by_label("Blaze").dispatch_event("contextmenu")
    await expect(page.locator("#menu .artist")).to_contain_text("Pat Painter")
    assert (image_host.requested, await phone_faults(page)) == ({"art/Blaze"}, [])


async def test_the_deck_builder_loads_the_image_of_only_the_card_that_is_pointed_at(image_host, visit):
    image_host.offer("Peek", "Gaze")
    page = await visit(**LAPTOP)
    await page.get_by_role("button", name="Your own deck").click()
    await page.get_by_label("Deck list").fill("4 Peek\n4 Gaze")
    await page.get_by_role("button", name="Cards", exact=True).click()
    await page.locator(".listed", has_text="Peek").hover()
    await expect(page.locator(".pointed .card-image")).to_have_js_property("naturalWidth", 488)
    assert image_host.requested == {"card/Peek"}
