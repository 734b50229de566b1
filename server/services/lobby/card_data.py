"""What cards this server has, and fetching all the others from a page on its own machine."""

import asyncio

from msgspec.structs import replace

from server.cards.store import CardStore
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.lobby import CardDataStatus, DownloadCards, ReadCardData
from server.services.deck_checker import CardDataSummary
from server.services.host import Host, in_lobby
from server.system.home import home
from server.system.rejections import ErrorCode, Rejected

_BY_COMMAND = "whoever runs this server gets the cards with `tapedeck cards update`"


async def summary(host: Host) -> CardDataSummary:
    """In a thread, because an import in another process may hold the file for a moment."""
    return await asyncio.to_thread(host.decks.card_data)


@in_lobby
async def read_card_data(host: Host, client: Client, request: ReadCardData) -> None:
    client.send(encode(await _status(host, client)))


@in_lobby
async def download_cards(host: Host, client: Client, request: DownloadCards) -> None:
    if not (client.is_local and host.card_download):
        raise Rejected(ErrorCode.FORBIDDEN, f"only the server's own machine may start a download: {_BY_COMMAND}")
    if (await summary(host)).cards:
        raise Rejected(ErrorCode.NOT_NOW, "this server has its cards: `tapedeck cards update` renews them")
    host.card_download.start()
    client.send(encode(await _status(host, client)))


async def _status(host: Host, client: Client) -> CardDataStatus:
    # In this order, a download that has ended, or a file that has changed, comes with its cards.
    progress = host.card_download.progress() if host.card_download else None
    written, _ = CardStore(home()).stamp()
    cards, _ = await summary(host)
    host.decks.prepare()
    if progress and not client.is_local:
        progress = replace(progress, cause="")  # It may name a path.
    may_download = client.is_local and host.card_download is not None and not cards
    return CardDataStatus(cards, written // 1_000_000, may_download, None if cards else progress)
