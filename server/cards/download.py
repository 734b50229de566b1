"""Fetches card data from Scryfall or MTGJSON."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedReader, RawIOBase
from typing import IO, TypeAlias, cast

import httpx
import msgspec
from msgspec import Struct

from server.cards.files import MOST_BYTES, read_card_file
from server.cards.records import CardData, CardDataError
from server.cards.sources import Source

# Scryfall refuses a request without these two.
HEADERS = {"User-Agent": "Tapedeck/1.0", "Accept": "application/json;q=0.9,*/*;q=0.8"}
_MOST_LISTING_BYTES = 1 << 20

Progress: TypeAlias = Callable[[int, int, int | None], None]
"""Told which file is coming (0 for the cards, 1 for their rulings), how many bytes have come and how many are due."""


class _BulkFile(Struct):
    type: str
    jsonl_download_uri: str | None = None
    download_uri: str | None = None
    """What the listing gave until July 2026."""


class _Listing(Struct):
    data: list[_BulkFile]


def download(source: Source, url: str, progress: Progress) -> list[CardData]:
    with httpx.Client(headers=HEADERS, follow_redirects=True, timeout=60) as client:
        files = []
        for number, link in enumerate(_bulk_links(client, url) if source is Source.SCRYFALL else [url]):
            with _fetched(client, link, MOST_BYTES, partial(progress, number)) as file:
                files.append(read_card_file(BufferedReader(cast(RawIOBase, file))))
        return files


def _bulk_links(client: httpx.Client, url: str) -> list[str]:
    """The files' names change with each build, so they are always read from the listing."""
    with _fetched(client, url, _MOST_LISTING_BYTES, lambda *_: None) as file:
        try:
            listing = msgspec.json.decode(file.read(), type=_Listing)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise CardDataError(f"not Scryfall's list of bulk files: {error}") from error
        links = {entry.type: entry.jsonl_download_uri or entry.download_uri for entry in listing.data}
        if not links.get("oracle_cards"):
            raise CardDataError("the list of bulk files has no link for oracle_cards")
        return [link for kind in ("oracle_cards", "rulings") if (link := links.get(kind))]


@contextmanager
def _fetched(
    client: httpx.Client, url: str, most: int, progress: Callable[[int, int | None], None]
) -> Iterator[IO[bytes]]:
    """The body, in a temporary file. Any error while it is in use names the link."""
    try:
        with tempfile.TemporaryFile() as file:
            with client.stream("GET", url) as response:
                if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                    raise CardDataError("the service says there were too many requests; try again in a minute")
                if not response.is_success:
                    raise CardDataError(f"the service answered {response.status_code} {response.reason_phrase}")
                length = response.headers.get("Content-Length", "")
                expected = int(length) if length.isdecimal() else None
                for chunk in response.iter_bytes():
                    if max(file.tell() + len(chunk), expected or 0) > most:
                        raise CardDataError(f"the download is larger than {most >> 20} MiB")
                    file.write(chunk)
                    progress(response.num_bytes_downloaded, expected)
            file.seek(0)
            yield file
    except (CardDataError, httpx.HTTPError, httpx.InvalidURL) as error:
        raise CardDataError(f"{url}: {str(error) or type(error).__name__}") from error
