"""Imported cards, in a SQLite file of their own. Each import is one transaction."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from domain.cards.deck_cards import with_melded_face
from domain.cards.names import name_key
from server.cards.records import Art, CardData, CardDataError, CardRecord

FILE_NAME = "cards.sqlite3"
VERSION = 1

_HAS_IMAGES = """instr(record, CAST('"images":["' AS BLOB))"""
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS cards (name TEXT PRIMARY KEY, oracle_id TEXT NOT NULL, record BLOB NOT NULL)",
    "CREATE INDEX IF NOT EXISTS cards_by_oracle_id ON cards (oracle_id)",
    f"CREATE INDEX IF NOT EXISTS cards_with_images ON cards (name) WHERE {_HAS_IMAGES}",
    # `face` is 0 for the whole card's name, 1 for its front face's, and so on.
    "CREATE TABLE IF NOT EXISTS names (key TEXT, face INTEGER, card TEXT, PRIMARY KEY (key, face, card)) WITHOUT ROWID",
    f"PRAGMA user_version = {VERSION}",
)
_RECORD = msgspec.json.Decoder(CardRecord)
T = TypeVar("T")


class CardStore:
    """Opens the file only to read or write it, so a running server sees an import as soon as that is complete."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME

    def find(self, name: str) -> CardRecord | None:
        """The card with this name, else the one with this front face, else with this other face."""
        record = self._as_listed(name)
        return record and self._whole(record)

    def find_all(self, names: Iterable[str]) -> dict[str, CardRecord]:
        return {name: self._whole(record) for name, (_, record) in self._by_name(names).items()}

    def _as_listed(self, name: str) -> CardRecord | None:
        return next((record for _, record in self._by_name([name]).values()), None)

    def _by_name(self, names: Iterable[str]) -> dict[str, tuple[int, CardRecord]]:
        """For each that is known, its `face` in the table of names, and its card."""
        keys = {name: _key(name) for name in names}
        query = (
            "SELECT key, face, record FROM names JOIN cards ON card = name "
            "WHERE key IN (SELECT value FROM json_each(?)) ORDER BY face DESC, name DESC"
        )
        rows = self._rows(query, msgspec.json.encode(list(keys.values())).decode())
        found = {key: (face, _RECORD.decode(row)) for key, face, row in rows}
        return {name: found[key] for name, key in keys.items() if key in found}

    def _whole(self, record: CardRecord) -> CardRecord:
        facts = with_melded_face(record.facts, lambda name: found.facts if (found := self._as_listed(name)) else None)
        return record if facts is record.facts else replace(record, facts=facts)

    def records(self) -> Iterator[CardRecord]:
        rows = self._rows("SELECT record FROM cards ORDER BY name")
        return (self._whole(_RECORD.decode(record)) for (record,) in rows)

    def mentioning(self, words: str) -> Iterator[CardRecord]:
        """Those with these plain words anywhere, in their text or in a ruling."""
        query = "SELECT record FROM cards WHERE instr(record, CAST(? AS BLOB))"
        return (_RECORD.decode(record) for (record,) in self._rows(query, words))

    def images(self, names: Iterable[str]) -> dict[str, tuple[str, Art | None]]:
        """For each card's or face's name, the link to the side that it is printed on, or "", and that side's art."""
        found: dict[str, tuple[str, Art | None]] = dict.fromkeys(names, ("", None))
        for name, (face, record) in self._by_name(found).items():
            found[name] = _side(record.images, face) or "", _side(record.art, face)
        return found

    def has_images(self) -> bool:
        return any(self._rows(f"SELECT 1 FROM cards WHERE {_HAS_IMAGES} LIMIT 1"))

    def stamp(self) -> tuple[int, int]:
        """Changes with each import, and costs no query. Until a checkpoint, an import is only in the journal."""
        written = journal = 0
        with suppress(OSError):
            written = self.path.stat().st_mtime_ns
            journal = self.path.with_name(f"{FILE_NAME}-wal").stat().st_size
        return written, journal

    def names(self) -> dict[str, str]:
        """The key of every card's and face's name, with the card that it finds."""
        return dict(self._rows("SELECT key, card FROM names ORDER BY key, face DESC, card DESC"))

    def count(self) -> int:
        return sum(count for (count,) in self._rows("SELECT count(*) FROM cards"))

    def save(self, files: Sequence[CardData], *, replace_all: bool = False) -> None:
        """Adds and updates cards. What the new data lacks, such as rulings or images, stays as it was."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        with self._connect() as db:
            db.execute("PRAGMA journal_mode = WAL")
            with db:
                db.execute("BEGIN IMMEDIATE")
                for statement in (*_SCHEMA, *(("DELETE FROM cards", "DELETE FROM names") if replace_all else ())):
                    db.execute(statement)
                for data in files:
                    for record in data.cards:
                        _merge(db, record)
                for data in files:
                    for oracle_id, rulings in data.rulings.items():
                        for (old,) in db.execute(
                            "SELECT record FROM cards WHERE oracle_id = ?", (oracle_id,)
                        ).fetchall():
                            _write(db, replace(_RECORD.decode(old), rulings=tuple(rulings)))
                if not db.execute("SELECT 1 FROM cards LIMIT 1").fetchone():
                    raise CardDataError("rulings need their cards: import the cards first, or together with them")

    def _rows(self, query: str, *parameters: str) -> Iterator[Any]:
        if self.path.exists():
            with self._connect() as db:
                if _version(db):
                    yield from db.execute(query, parameters)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, isolation_level=None, timeout=30)) as db:
                if _version(db) > VERSION:
                    raise CardDataError(f"{self.path} was written by a newer Tapedeck; upgrade, or delete the file")
                yield db
        except sqlite3.OperationalError as error:
            raise CardDataError(f"{self.path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise CardDataError(f"{self.path}: {error}; delete the file and import the cards again") from error


def _key(name: str) -> str:
    # Names come from users, and SQLite refuses the lone surrogates that a command line can hold.
    return name_key(name).encode(errors="replace").decode()


def _side(sides: Sequence[T], face: int) -> T | None:
    """The one that a face is printed on. `face` is as in the table of names."""
    return sides[min(max(face, 1), len(sides)) - 1] if sides else None


def _version(db: sqlite3.Connection) -> int:
    """0 until the first import is complete."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _merge(db: sqlite3.Connection, record: CardRecord) -> None:
    name = record.facts.name
    if row := db.execute("SELECT record FROM cards WHERE name = ?", (name,)).fetchone():
        old = _RECORD.decode(row[0])
        db.executemany("DELETE FROM names WHERE key = ? AND face = ? AND card = ?", _names(old))
        record = CardRecord(
            record.facts,
            old.legalities if record.legalities is None else record.legalities,
            record.rulings or old.rulings,
            record.images or old.images,
            record.oracle_id or old.oracle_id,
            record.art if record.images else old.art,
        )
    _write(db, record)
    db.executemany("INSERT INTO names VALUES (?, ?, ?)", _names(record))


def _write(db: sqlite3.Connection, record: CardRecord) -> None:
    row = (record.facts.name, record.oracle_id, msgspec.json.encode(record))
    db.execute("INSERT OR REPLACE INTO cards VALUES (?, ?, ?)", row)


def _names(record: CardRecord) -> list[tuple[str, int, str]]:
    card = record.facts
    faces = [(name_key(face.name), nth, card.name) for nth, face in enumerate(card.faces, 1) if face.name != card.name]
    return [(name_key(card.name), 0, card.name), *faces]
