"""Reading and writing aggregates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self, TypeVar

from eventsourcing.application import AggregateNotFoundError, Repository
from eventsourcing.persistence import EventStore, IntegrityError, JSONTranscoder

from server.errors import Unusable
from server.home import home, writable_home
from server.store import game, table
from server.store.aggregate import Aggregate
from server.store.records import Record, RecordMapper
from server.store.sqlite import sqlite_recorder

A = TypeVar("A", bound=Aggregate)


class Conflict(Exception):
    """Somebody else has stored something different at one of these versions."""


def database_path(url: str | None, *, create: bool) -> Path:
    """As in SQLAlchemy, `sqlite:///a.db` is relative and `sqlite:////var/a.db` absolute."""
    if url is None:
        return (writable_home() if create else home()) / "tapedeck.db"
    file = url.removeprefix("sqlite:///")
    if not file or "://" in file or file == ":memory:":
        # The URL is not repeated, because it may hold a password.
        raise Unusable("--db must name an SQLite file, as sqlite:///FILE or FILE: no other database is supported")
    return Path(file)


class Store:
    def __init__(self, url: str | None = None, *, create: bool = False) -> None:
        self._recorder = sqlite_recorder(database_path(url, create=create), create=create)
        self._events = EventStore(RecordMapper(JSONTranscoder()), self._recorder)
        self._repository = Repository(self._events)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._recorder.datastore.close()

    def get(self, kind: type[A], id: str) -> A | None:
        try:
            return self._repository.get(kind.prefix + id, projector_func=kind.project)
        except AggregateNotFoundError:
            return None

    def table(self, id: str) -> table.Table | None:
        return self.get(table.Table, id)

    def game(self, id: str) -> game.Game | None:
        try:
            return self._repository.get(game.PREFIX + id, projector_func=game.Game.project)
        except AggregateNotFoundError:
            return None

    def save(self, records: Sequence[Record]) -> None:
        """Stores all of them durably, or none. Saving the very same records again is not a conflict."""
        try:
            # Not through EventStore.put, which would build a notification for each record that nothing reads.
            self._recorder.insert_events([self._events.mapper.to_stored_event(record) for record in records])
        except IntegrityError as error:
            if not all(map(self._holds, records)):
                raise Conflict(f"{records[0].originator_id} was changed by another process") from error

    def _holds(self, record: Record) -> bool:
        version = record.originator_version
        return list(self._events.get(record.originator_id, gt=version - 1, lte=version)) == [record]
