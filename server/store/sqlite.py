"""The library's SQLite recorder, on a private file whose commits survive a power cut."""

import sqlite3
from pathlib import Path

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from server.errors import Unusable


class DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        # The setting belongs to a connection, and its default to whoever compiled SQLite.
        connection.cursor().execute("PRAGMA synchronous=FULL")
        return connection


def sqlite_recorder(path: Path, *, create: bool) -> SQLiteApplicationRecorder:
    """The application recorder, whose rows are appended in order: the aggregate recorder's splice into a tree."""
    if not path.exists():
        if not create:
            raise Unusable(f"there is no database at {path}")
        if not path.parent.is_dir():
            raise Unusable(f"there is no folder {path.parent} to hold the database")
        path.touch(mode=0o600)
    uri = path.resolve().as_uri()
    datastore = SQLiteDatastore(uri, originator_id_type="text")
    datastore.pool = DurablePool(db_name=uri)
    recorder = SQLiteApplicationRecorder(datastore)
    try:
        if create:
            recorder.create_table()
        recorder.max_notification_id()
    except (PersistenceError, sqlite3.Error) as error:
        raise Unusable(f"{path} cannot be used as a Tapedeck database: {error}") from error
    return recorder
