import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing
from dataclasses import replace
from multiprocessing import active_children

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from server.cards.background_download import BackgroundDownload, DownloadStage
from server.cards.store import FILE_NAME
from server.client import Client
from server.net.app import listening
from server.protocol.lobby import CardDataStatus, CheckDeck, DeckChecked, DeckText, DownloadCards, ReadCardData, Welcome
from server.system.rejections import ErrorCode, Rejected
from tests.card_service import card_service
from tests.imported import import_cards


@pytest.fixture
def service(monkeypatch):
    with card_service(monkeypatch) as service:
        service.publish("Paper Bear")
        yield service


@pytest.fixture
async def serve(site, service):
    """Starts a second server on the site's store, which downloads from the stand-in. Gives a way to visit it."""
    async with AsyncExitStack() as stack:

        async def serve(public_url=None, **access):
            host = replace(
                site.host, public_url=public_url, card_download=BackgroundDownload(site.home, service.listing)
            )
            server = await stack.enter_async_context(listening(host, "127.0.0.1", 0, **access))

            async def visit(headers=None):
                client, url = Client(), f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/ws"
                client.socket = await stack.enter_async_context(connect(url, additional_headers=headers, proxy=None))
                return client

            return visit

        site.store.begin_serving = lambda: None
        yield serve


async def status(client, request=ReadCardData):
    await client.send(request())
    return await client.expect(CardDataStatus)


async def until(client, reached):
    async with asyncio.timeout(60):
        while not reached(found := await status(client)):
            await asyncio.sleep(0.02)
    return found


def half_way(found):
    return found.download.received


def failed(found):
    return found.download.stage is DownloadStage.FAILED


async def unknown(client):
    await client.send(CheckDeck(DeckText("40 Paper Bear")))
    return [card.name for card in (await client.expect(DeckChecked)).unknown]


async def test_the_own_machine_downloads_the_cards_once_with_progress_and_can_then_play_them(serve, service):
    visit = await serve()
    ann, proxied = await visit(), await visit({"X-Forwarded-For": "203.0.113.7"})
    assert (await status(ann), await unknown(ann)) == (CardDataStatus(0, 0, may_download=True), ["Paper Bear"])
    service.flowing.clear()
    await status(ann, DownloadCards)
    progress, size = (await until(ann, half_way)).download, len(service.pages["/cards"][2])
    assert (progress.stage, progress.received, progress.expected) == (DownloadStage.CARDS, size // 2, size)
    assert (await status(ann, DownloadCards)).download == (await status(proxied)).download == progress

    service.flowing.set()
    done = await until(ann, lambda found: not found.download)
    assert (done.cards, done.may_download, await unknown(ann), len(service.requests)) == (1, False, [], 2)
    with pytest.raises(Rejected, match="has its cards"):
        await status(ann, DownloadCards)


async def test_a_failed_download_stores_nothing_tells_only_the_host_why_and_can_be_tried_again(serve, service):
    visit = await serve()
    ann, proxied = await visit(), await visit({"Via": "1.1 proxy"})
    _, _, body = service.pages["/cards"]
    service.pages["/cards"] = 200, {"Content-Length": len(body)}, body[:-9]
    await status(ann, DownloadCards)
    found = await until(ann, failed)
    assert (found.cards, found.may_download, "complete message body" in found.download.cause) == (0, True, True)
    assert (await status(proxied)).download.cause == ""

    service.publish("Paper Bear")
    service.flowing.clear()
    others = set(active_children())
    await status(ann, DownloadCards)
    await until(ann, half_way)
    (process,) = set(active_children()) - others
    process.kill()
    assert "interrupted" in (await until(ann, failed)).download.cause


def test_a_download_ends_with_its_server(service, tmp_path):
    download, others = BackgroundDownload(tmp_path, service.listing), set(active_children())
    service.flowing.clear()
    download.start()
    (process,) = set(active_children()) - others
    download.close()
    assert not process.is_alive()


@pytest.mark.parametrize(
    ("options", "headers"),
    [
        ({}, {"X-Forwarded-For": "127.0.0.1"}),
        ({}, {"Forwarded": "for=203.0.113.7"}),
        ({"public_url": "https://magic.example.org"}, {}),
        ({"trusted": ["127.0.0.1"]}, {}),
        ({"origins": ["https://friend.test"]}, {}),
        ({"origins": ["https://friend.test"]}, {"Origin": "https://friend.test"}),
    ],
)
async def test_whoever_may_have_come_from_elsewhere_is_told_what_the_host_must_run(serve, options, headers):
    visitor = await (await serve(**options))(headers)
    with pytest.raises(Rejected, match="tapedeck cards update") as refusal:
        await status(visitor, DownloadCards)
    assert (refusal.value.code, await status(visitor)) == (ErrorCode.FORBIDDEN, CardDataStatus(0, 0))


async def test_another_page_on_the_same_machine_gets_no_socket_to_ask_on(serve):
    with pytest.raises(InvalidStatus, match="403"):
        await (await serve())({"Origin": "http://localhost:1"})


async def test_an_import_that_holds_the_file_keeps_no_table_waiting_and_is_then_noticed(site):
    players = await site.begun()
    import_cards(site.home)
    with closing(sqlite3.connect(site.home / FILE_NAME, isolation_level=None)) as importer:
        importer.execute("PRAGMA locking_mode = EXCLUSIVE")
        importer.execute("BEGIN EXCLUSIVE")
        newcomer = await site.visitor()
        await site.play(players, last_turn=1)
    assert (await newcomer.expect(Welcome)).cards == 3
    before = await status(newcomer)
    import_cards(site.home, "Hill Giant")
    after = await status(newcomer)
    assert (before.cards, after.cards, after.updated >= before.updated > 0) == (3, 4, True)
