"""Views, which projections write, and bringing one up to date with the notification log."""

import logging
import time
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from eventsourcing.application import Application
from eventsourcing.persistence import IntegrityError, PersistenceError, Tracking, TrackingRecorder
from eventsourcing.projection import Projection

from server.store.database import Database, Statement, Unavailable
from server.work.slices import Steps

SCANNED_PER_EVENT = 64
"""Bounds each query, since on SQLite the moves lie between the events that a projection wants."""
SECONDS_PER_EVENT = 0.001
"""A step ends early if its events take longer than this on average, as those with a huge deck do."""

E = TypeVar("E")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Page(Generic[E]):
    entries: list[E]
    next: str | None
    """The `after` of the next page, if there is one."""


def every_entry(pages: Callable[[str | None, int], Page[E]], at_once: int = 500) -> Iterator[E]:
    page = pages(None, at_once)
    yield from page.entries
    while page.next:
        page = pages(page.next, at_once)
        yield from page.entries


class View(TrackingRecorder, Generic[E]):
    """Entries by id, each on some ordered lists, in one SQL table that is the same on every database.

    The tracked position is a row of that table too, so a view that is dropped or emptied is simply built again.
    """

    table: ClassVar[str]
    format: ClassVar[int] = 1
    """Raise it when the entries or the lists change: the view is then built again."""
    entry: type[E]

    def __init__(self, database: Database) -> None:
        self._database = database
        self._position = 0
        self._changed: dict[str, E] = {}

    @abstractmethod
    def lists(self, entry: E) -> Iterable[tuple[str, int]]:
        """Each list that it is on, with its rank there. The highest comes first. An entry on no list is deleted."""

    def get(self, id: str) -> E | None:
        if id in self._changed:
            return self._changed[id]
        found = self._database.query(f"SELECT entry FROM {self.table} WHERE id = ? LIMIT 1", [id])
        return msgspec.json.decode(found[0][0], type=self.entry) if found else None

    def page(self, name: str, after: str | None, limit: int) -> Page[E]:
        if "\0" in name + (after or ""):
            return Page([], None)
        sql = f"SELECT place, entry FROM {self.table} WHERE list = ? AND place < ? ORDER BY place DESC LIMIT ?"
        # A place begins with a digit, so a letter comes after them all.
        found = self._database.query(sql, [str(name), after or "z", limit + 1])
        entries = [msgspec.json.decode(entry, type=self.entry) for _, entry in found[:limit]]
        return Page(entries, found[limit - 1][0] if len(found) > limit else None)

    def put(self, id: str, entry: E) -> None:
        """It is stored by the next `insert_tracking`, so that many events can share a transaction."""
        self._changed[id] = entry

    def begin(self, application_name: str) -> int:
        """The position to go on from. A view that has none is started afresh."""
        if (position := self.max_tracking_id(application_name)) is None:
            self._create_table(application_name)
        self._position, self._changed = position or 0, {}
        return self._position

    def forget_position(self, application_name: str) -> None:
        sql = f"DELETE FROM {self.table} WHERE list = ?"
        self._database.change((sql, [self._tracking_list(application_name)]))

    def insert_tracking(self, tracking: Tracking) -> None:
        """Raises IntegrityError and stores nothing if another process has moved the position since `begin`."""
        statements = self._guards(tracking)
        if ids := list(self._changed):
            statements.append((f"DELETE FROM {self.table} WHERE id IN ({','.join('?' * len(ids))})", ids))
        if rows := [row for id, entry in self._changed.items() for row in self._rows(id, entry)]:
            insert = f"INSERT INTO {self.table} VALUES {','.join(['(?,?,?,?)'] * len(rows))}"
            statements.append((insert, [value for row in rows for value in row]))
        # What a crash loses of a view is processed again.
        self._database.change(*statements, durable=False)
        self._position, self._changed = tracking.notification_id, {}

    def max_tracking_id(self, application_name: str) -> int | None:
        sql = f"SELECT place FROM {self.table} WHERE list = ?"
        try:
            found = self._database.query(sql, [self._tracking_list(application_name)])
        except Unavailable:
            if not self._database.has_table(self.table):
                return None
            found = self._database.query(sql, [self._tracking_list(application_name)])
        return int(found[0][0]) if found else None

    def _guards(self, tracking: Tracking) -> list[Statement]:
        # Without an ELSE the place is NULL, which the table refuses.
        move = f"UPDATE {self.table} SET place = CASE WHEN place = ? THEN ? END WHERE list = ?"
        values = [str(self._position), str(tracking.notification_id), self._tracking_list(tracking.application_name)]
        return [(move, values)]

    def _tracking_list(self, application_name: str) -> str:
        return f"tracking/{application_name}/{self.format}"

    def _rows(self, id: str, entry: E) -> list[tuple[str, ...]]:
        text = msgspec.json.encode(entry).decode()
        return [(id, str(name), f"{rank:016}{id}", text) for name, rank in self.lists(entry)]

    def _create_table(self, application_name: str) -> None:
        table = self.table
        with self._database.exclusive() as run:
            if self._database.has_table(table) and self.max_tracking_id(application_name) is not None:
                return
            run(f"DROP TABLE IF EXISTS {table}")
            run(f"CREATE TABLE {table} (id TEXT, list TEXT NOT NULL, place TEXT NOT NULL, entry TEXT)")
            run(f"CREATE INDEX {table}_by_list ON {table} (list, place)")
            run(f"CREATE INDEX {table}_by_id ON {table} (id)")
            run(f"INSERT INTO {table} (list, place) VALUES (?, '0')", [self._tracking_list(application_name)])


def catching_up(application: Application[str], projection: Projection[View[Any]], limit: int) -> Steps[None]:
    """Processes all that is in the log when it begins, up to `limit` events a step. Any number may run at once.

    It stands in for the library's `ProjectionRunner`, which needs threads and cannot subscribe to SQLite.
    """
    view, name = projection.view, application.name
    tracked, end = view.max_tracking_id(name), application.recorder.max_notification_id() or 0
    if tracked == end:
        return
    if tracked is not None and tracked > end:
        # Packing leaves gaps among SQLite's rowids, and a dump or a VACUUM may close them.
        view.forget_position(name)
        tracked = None
    if tracked is None and end > limit * SCANNED_PER_EVENT:
        log.warning("building the view %s from the log", view.table)
    while (position := view.begin(name)) < end:
        stop = min(end, position + limit * SCANNED_PER_EVENT)
        notifications = application.notification_log.select(position + 1, limit, stop, projection.topics)
        if not notifications and stop == end:
            return
        reached = notifications[-1].id if len(notifications) == limit else stop
        deadline = time.monotonic() + limit * SECONDS_PER_EVENT
        for notification in notifications:
            try:
                event = application.mapper.to_domain_event(notification)
                projection.process_event(event, Tracking(name, notification.id))
            except PersistenceError:
                raise
            except Exception:
                # One damaged record must not stop every list. If the view has moved on, its entries were just too new.
                if view.max_tracking_id(name) == position:
                    log.exception("the view %s leaves out an event of %s", view.table, notification.originator_id)
            if time.monotonic() > deadline:
                reached = notification.id
                break
        with suppress(IntegrityError):
            view.insert_tracking(Tracking(name, reached))
        yield
