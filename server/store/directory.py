"""Lists of tables. They are a cache of the log, written in the same transaction as each table's own records."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import msgspec

from server.model.records import Record
from server.model.table import Table
from server.model.table_facts import MoveFailed, NonceGiven, NoncePledged, RulesChanged, Said
from server.store.database import Database, Row
from server.store.listing import Listing, Shelf, shelves

FORMAT = "3"
"""Raise it when a listing or a shelf changes: the directory is then built again."""
PAGE = 50
_BATCH = 500
_BUILT = "built"
"""The shelf of the one row that says that the directory is whole, and in which format."""
_UNLISTED_FACTS = (MoveFailed, NonceGiven, NoncePledged, RulesChanged, Said)
_SCHEMA = (
    "DROP TABLE IF EXISTS directory",
    "CREATE TABLE directory (table_id TEXT NOT NULL, shelf TEXT NOT NULL, place TEXT NOT NULL, listing TEXT NOT NULL)",
    # Not unique, because PostgreSQL replaces a table's rows in one statement, whose parts run in any order.
    "CREATE INDEX directory_by_shelf ON directory (shelf, place)",
    "CREATE INDEX directory_by_table ON directory (table_id)",
)
_INSERT = "INSERT INTO directory VALUES (?, ?, ?, ?)"
_decode = msgspec.json.Decoder(Listing).decode

log = logging.getLogger(__name__)


class Page(NamedTuple):
    listings: list[Listing]
    next: str | None
    """The `after` of the next page, if there is one."""


def changed_tables(records: Iterable[Record]) -> dict[str, Table]:
    return {
        table.id: table
        for record in records
        if isinstance(table := record.aggregate, Table) and not isinstance(record.fact, _UNLISTED_FACTS)
    }


class Directory:
    """Each list has the newest table first, unless it says otherwise."""

    def __init__(self, database: Database, load: Callable[[str], Table | None]) -> None:
        self._database = database
        self._load = load
        self.repair()

    def tables(self, after: str | None = None, limit: int = PAGE) -> Page:
        return self._page(Shelf.ALL, after, limit)

    def open_tables(self, after: str | None = None, limit: int = PAGE) -> Page:
        """Listed and attended, with a seat that anybody may take."""
        return self._page(Shelf.OPEN, after, limit)

    def live_tables(self, after: str | None = None, limit: int = PAGE) -> Page:
        """Listed and attended, under way, and open to spectators."""
        return self._page(Shelf.LIVE, after, limit)

    def tables_of(self, player: str, over: bool, after: str | None = None, limit: int = PAGE) -> Page:
        return self._page((Shelf.PLAYED if over else Shelf.PLAYING).of(player), after, limit)

    def calls(self, after: str | None = None, limit: int = PAGE) -> Page:
        """Tables with an open judge call, the longest waiting first."""
        return self._page(Shelf.CALLS, after, limit)

    def results(self, tournament: str | None = None, after: str | None = None, limit: int = PAGE) -> Page:
        """Matches that have ended, the latest result first. Abandoned tables are not matches."""
        return self._page(Shelf.RESULTS if tournament is None else Shelf.RESULTS.of(tournament), after, limit)

    def of_tournament(self, tournament: str, after: str | None = None, limit: int = PAGE) -> Page:
        return self._page(Shelf.TOURNAMENT.of(tournament), after, limit)

    def rows(self, table: Table) -> list[Row]:
        listing = msgspec.json.encode(Listing.of(table)).decode()
        return [(table.id, str(shelf), f"{rank:016}{table.id}", listing) for shelf, rank in shelves(table)]

    def repair(self) -> None:
        """Builds it from the log, unless it is there."""
        if self._is_whole():
            return
        with self._database.exclusive() as run:
            if self._is_whole():
                return
            for statement in _SCHEMA:
                run(statement, [()])
            tables = filter(None, map(self._load, self.ids(Table.prefix)))
            for count, batch in enumerate(iter(lambda: list(islice(tables, _BATCH)), [])):
                if count == 0:
                    log.warning("building the directory of tables from the log")
                run(_INSERT, [row for table in batch for row in self.rows(table)])
            run(_INSERT, [("", _BUILT, FORMAT, "")])

    def _is_whole(self) -> bool:
        sql = "SELECT place FROM directory WHERE shelf = ?"
        return self._database.has_table("directory") and self._database.query(sql, [_BUILT]) == [(FORMAT,)]

    def ids(self, prefix: str) -> Iterator[str]:
        """Of every aggregate of one kind, from the log itself."""
        sql = f"""SELECT originator_id FROM stored_events
            WHERE originator_id > ? AND originator_id LIKE ? AND originator_version = 0
            ORDER BY originator_id LIMIT {_BATCH}"""
        ids = [(prefix,)]
        while ids := self._database.query(sql, [ids[-1][0], f"{prefix}%"]):
            yield from (id.removeprefix(prefix) for (id,) in ids)

    def _page(self, shelf: str, after: str | None, limit: int) -> Page:
        if "\0" in shelf + (after or ""):
            return Page([], None)
        sql = "SELECT place, listing FROM directory WHERE shelf = ? AND place < ? ORDER BY place DESC LIMIT ?"
        # A place begins with a digit, so a letter comes after them all.
        found = self._database.query(sql, [str(shelf), after or "z", limit + 1])
        listings = [_decode(listing) for _, listing in found[:limit]]
        return Page(listings, found[limit - 1][0] if len(found) > limit else None)
