"""Reads a file of card data, telling its kind from its contents."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader, BytesIO
from itertools import chain

import msgspec
from msgspec import Raw, Struct

from server.cards.mtgjson import read_atomic_cards
from server.cards.records import CardData, CardDataError
from server.cards.scryfall import read_objects
from server.cards.set_files import is_set, read_set

MOST_BYTES = 1 << 30
"""Of one JSON document, unpacked. JSON Lines are read a line at a time, and may be longer."""

_GZIP_MAGIC = b"\x1f\x8b"
_EXPECTED = "expected MTGJSON's AtomicCards or a set, or Scryfall's cards or rulings, as UTF-8 JSON, plain or gzipped"


class _Document(Struct):
    data: dict[str, Raw] | list[Raw] | None = None


_DOCUMENT = msgspec.json.Decoder(_Document | list[Raw])


def read_card_file(file: BufferedReader) -> CardData:
    try:
        data = _read(gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MAGIC) else file)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise CardDataError(f"the gzip data is damaged or cut short: {error}") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise CardDataError(f"{error}; {_EXPECTED}") from error
    if not (data.cards or data.rulings or data.card_set):
        raise CardDataError("; ".join(["it holds no cards", *data.malformed[:1], _EXPECTED]))
    return data


def _read(stream: BufferedIOBase) -> CardData:
    lines = _lines(stream, 1)
    number, first = next(lines, (0, b"[]"))
    try:
        document = _DOCUMENT.decode(first)
    except msgspec.DecodeError:
        # The file is one value on many lines, or JSON Lines whose first record is malformed.
        rest = stream.read(MOST_BYTES + 1 - len(first))
        try:
            document = _DOCUMENT.decode(_within_limit(first + rest))
        except msgspec.DecodeError:
            if first.lstrip().startswith(b"[") or first.strip() == b"{":
                raise
            data = read_objects("line", chain([(number, first)], _lines(BytesIO(rest), number + 1)))
            if not data.cards and not data.rulings:
                raise
            return data
        first += rest
    if isinstance(document, _Document) and document.data is None:
        return read_objects("line", chain([(number, first)], lines))
    if extra := next(lines, None):
        raise CardDataError(f"line {extra[0]}: there is more after the end of the data")
    entries = document.data if isinstance(document, _Document) else document
    if isinstance(entries, dict):
        return CardData([], {}, card_set=read_set(entries)) if is_set(entries) else read_atomic_cards(entries)
    return read_objects("item", enumerate(entries or (), 1))


def _lines(stream: BufferedIOBase, start: int) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: _within_limit(stream.readline(MOST_BYTES + 1)), b""), start):
        if (line := line.removeprefix(codecs.BOM_UTF8)).strip():
            yield number, line


def _within_limit(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise CardDataError(f"a JSON document may have at most {MOST_BYTES >> 20} MiB; use JSON Lines for more")
    return data
