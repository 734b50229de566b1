"""Reads a file of card data, telling its kind from its contents."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader
from itertools import chain

import msgspec
from msgspec import Raw, Struct

from server.cards.mtgjson import read_atomic_cards
from server.cards.records import CardData, CardDataError
from server.cards.scryfall import ScryfallObject, read_objects

MOST_BYTES = 1 << 30
"""Of one JSON document, unpacked. JSON Lines are read a line at a time, and may be longer."""

_GZIP_MAGIC = b"\x1f\x8b"
_EXPECTED = "expected MTGJSON's AtomicCards or Scryfall's cards or rulings, as UTF-8 JSON, plain or gzipped"
_OBJECT = msgspec.json.Decoder(ScryfallObject)


class _Document(Struct):
    object: str | None = None
    data: dict[str, Raw] | list[Raw] | None = None


_DOCUMENT = msgspec.json.Decoder(_Document | list[Raw])


def read_card_file(file: BufferedReader) -> CardData:
    try:
        data = _read(gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise CardDataError(f"the gzip data is damaged or cut short: {error}") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise CardDataError(f"{error}; {_EXPECTED}") from error
    if not data.cards and not data.rulings:
        raise CardDataError(f"it holds no cards; {_EXPECTED}")
    return data


def _read(stream: BufferedIOBase) -> CardData:
    lines = (
        (number, line.removeprefix(codecs.BOM_UTF8))
        for number, line in enumerate(iter(lambda: _within_limit(stream.readline(MOST_BYTES + 1)), b""), 1)
    )
    number, first = next(((number, line) for number, line in lines if line.strip()), (0, b"[]"))
    try:
        document = _DOCUMENT.decode(first)
    except msgspec.DecodeError:
        # The first line is not a whole value, so the file can only be one value on many lines.
        first = _within_limit(first + stream.read(MOST_BYTES + 1 - len(first)))
        document = _DOCUMENT.decode(first)
    rest = ((number, line) for number, line in lines if line.strip())
    if isinstance(document, _Document) and document.data is None:
        return read_objects(_objects("line", chain([(number, first)], rest)))
    if extra := next(rest, None):
        raise CardDataError(f"line {extra[0]}: there is more after the end of the data")
    entries = document.data if isinstance(document, _Document) else document
    if isinstance(entries, dict):
        return read_atomic_cards(entries)
    return read_objects(_objects("item", enumerate(entries or (), 1)))


def _within_limit(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise CardDataError(f"a JSON document may have at most {MOST_BYTES >> 20} MiB; use JSON Lines for more")
    return data


def _objects(unit: str, numbered: Iterator[tuple[int, bytes | Raw]]) -> Iterator[ScryfallObject]:
    for number, text in numbered:
        try:
            yield _OBJECT.decode(text)
        except msgspec.DecodeError as error:
            raise CardDataError(f"{unit} {number}: {error}; {_EXPECTED}") from error
