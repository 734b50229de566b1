"""Which cards have been found to be supported, in a SQLite file beside the card store. It is a cache.

A verdict is kept by a digest of the card, and holds only for the version of the rules that gave it.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from domain.cards.facts import CardFacts
from server.cards.store import FILE_NAME

SUPPORT_FILE = f"{FILE_NAME}.supported"
SCHEMA = "CREATE TABLE support (digest INTEGER PRIMARY KEY, rules TEXT, not_understood TEXT)"
KEEP = "INSERT OR REPLACE INTO support VALUES (?, ?, ?)"
_SUPPORTED = "SELECT digest FROM json_each(?) JOIN support ON digest = value WHERE rules = ? AND not_understood IS NULL"


def digest_of(encoded_card: bytes) -> int:
    return int.from_bytes(blake2b(encoded_card, digest_size=8).digest(), signed=True)


class Verdicts:
    """For one who can do without them: a file that is missing, busy or damaged only knows nothing."""

    def __init__(self, home: Path, rules: str) -> None:
        self._path, self._rules = home / SUPPORT_FILE, rules

    def supported(self, cards: Iterable[CardFacts]) -> set[str]:
        """The names of those that are known to be."""
        names = {_digest(card): card.name for card in cards}
        with suppress(sqlite3.Error), closing(self._open()) as db:
            rows = db.execute(_SUPPORTED, (msgspec.json.encode(list(names)).decode(), self._rules))
            return {names[digest] for (digest,) in rows}
        return set()

    def keep(self, not_understood: Mapping[CardFacts, str | None]) -> None:
        if rows := [(_digest(card), self._rules, text) for card, text in not_understood.items()]:
            with suppress(sqlite3.Error), closing(self._open()) as db, db:
                db.executemany(KEEP, rows)

    def _open(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self._path.absolute().as_uri()}?mode=rw", uri=True, timeout=0.1)


def _digest(card: CardFacts) -> int:
    return digest_of(msgspec.json.encode(card))
