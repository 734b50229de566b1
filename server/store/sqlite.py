"""The library's SQLite recorder, on a private file whose commits survive a power cut."""

import asyncio
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import DataError, IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from server.store.database import Database, KeyMissing, Row, Run, Statement, Unavailable
from server.system.errors import Unusable
from server.system.home import KEY_FILE, home, writable_home
from server.trust.signing import Signer, host_signer
from server.work.slices import Steps

BACKUP_MARK = 1
"""The `user_version` of a file that `tapedeck backup` wrote."""
SERVING_PATIENCE_MS = 100
"""How long a server's event loop waits for another process to finish writing."""
HANDOVER_SECONDS = 2
"""How long a new server waits for the last one to let go of the file."""
_SPARE_SHARE = 1 / 64
"""Of the file, which may stay free for the moves to come."""
_PAGES_A_STEP = 32
CHECKPOINT_SECONDS = 0.5
CHECKPOINT_ROWS = 200
"""So many must have changed for a checkpoint to be worth its waits for the disk."""
_LONGEST_LOG_PAGES = 4000
"""Should a server's checkpoints fall so far behind, SQLite makes one as part of a commit."""


class _Datastore(SQLiteDatastore):
    """One connection instead of the library's pool, which leaves a transaction open when its commit fails."""

    def __init__(self, path: Path) -> None:
        super().__init__(str(path), originator_id_type="text")
        self._lock = threading.RLock()
        self.connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self.connection.row_factory = sqlite3.Row

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        """Without `commit` it is for one statement, which needs no transaction."""
        try:
            with self._lock, closing(self.connection.cursor()) as cursor:
                if not commit:
                    yield cursor
                    return
                with self.connection:
                    yield cursor.execute("BEGIN IMMEDIATE")
        except sqlite3.IntegrityError as error:
            raise IntegrityError(error) from error
        except sqlite3.DataError as error:
            raise DataError(error) from error
        except sqlite3.Error as error:
            raise Unavailable(error) from error


class Sqlite(Database):
    now = "(strftime('%s', 'now') * 1000)"
    recorder: SQLiteApplicationRecorder
    """Its rows are appended in order: the aggregate recorder's splice into a tree."""

    def __init__(self, path: Path, *, create: bool) -> None:
        super().__init__(None)
        if not path.exists():
            if not create:
                raise Unusable(f"there is no database at {path}")
            if not path.parent.is_dir():
                raise Unusable(f"there is no folder {path.parent} to hold the database")
            path.touch(mode=0o600)
        self.path = path.resolve()
        self._serving: sqlite3.Connection | None = None
        try:
            self._datastore = _Datastore(self.path)
            self.recorder = SQLiteApplicationRecorder(self._datastore)
            # The setting belongs to a connection, and its default to whoever compiled SQLite.
            self.query("PRAGMA synchronous=FULL")
            self.query("PRAGMA secure_delete=ON")
            if create:
                if self._pragma("page_count") == 0:
                    self.query("PRAGMA auto_vacuum=INCREMENTAL")
                self.query("PRAGMA journal_mode=WAL")
                self.recorder.create_table()
            self.recorder.max_notification_id()
        except (PersistenceError, sqlite3.Error) as error:
            raise Unusable(f"{path} cannot be used as a Tapedeck database: {error.args[0]}") from error

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        with self._datastore.transaction(commit=False) as cursor:
            return [tuple(row) for row in cursor.execute(sql, parameters)]

    def _pragma(self, name: str) -> int:
        return int(self.query(f"PRAGMA {name}")[0][0])

    def has_table(self, name: str) -> bool:
        return bool(self.query("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", [name]))

    def change(self, *statements: Statement, durable: bool = True) -> None:
        with nullcontext() if durable else self._without_syncs(), self._datastore.transaction(commit=True) as cursor:
            for statement in statements:
                cursor.execute(*statement)

    @contextmanager
    def _without_syncs(self) -> Iterator[None]:
        self.query("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            self.query("PRAGMA synchronous=FULL")

    @contextmanager
    def exclusive(self) -> Iterator[Run]:
        with self._datastore.transaction(commit=True) as cursor:
            yield cursor.execute

    def late_record(self, topic: str) -> bytes | None:
        rows = self.query("SELECT state FROM stored_events WHERE topic = ? ORDER BY rowid DESC LIMIT 1", [topic])
        return rows[0][0] if rows else None

    def signer(self, *, create: bool) -> Signer:
        if not create and not (path := home() / KEY_FILE).exists():
            raise KeyMissing(f"this database has signed games, and there is no {path}")
        return host_signer(writable_home())

    def is_copy(self) -> bool:
        return self._pragma("user_version") == BACKUP_MARK

    def mark_original(self) -> None:
        self.change(("PRAGMA user_version=0", ()))

    def drop_old_pages(self) -> None:
        if self.query("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            raise Unavailable("another process is reading it")

    def shrinking(self) -> Steps[None]:
        """A file that release 0.1.0 made cannot shrink, and only uses its free pages again."""
        while self._pragma("auto_vacuum") and self._pragma("freelist_count") > _SPARE_SHARE * self._pragma(
            "page_count"
        ):
            with self._without_syncs(), self._datastore.transaction(commit=False) as cursor:
                # It frees a page each time that it is stepped, and `execute` would step it only once.
                cursor.executescript(f"PRAGMA incremental_vacuum({_PAGES_A_STEP})")
            yield

    def begin_serving(self) -> None:
        """Locks an empty file beside the database. SQLite's lock works on every system, and ends with its process."""
        lock = self.path.with_name(f"{self.path.name}-serving")
        if not lock.exists():
            lock.touch(mode=0o600)
        self._serving = sqlite3.connect(lock, timeout=HANDOVER_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            self._serving.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Unusable(f"cannot lock {lock}: {error}") from error
            raise Unusable(
                f"another Tapedeck server is using {self.path}: stop it, name another file with --db, "
                "or use PostgreSQL, which several servers can share"
            ) from error
        self.query(f"PRAGMA busy_timeout={SERVING_PATIENCE_MS}")

    async def keep_checkpointing(self) -> None:
        """A thread copies the log's pages to the file, as that takes too long for the event loop.

        The log starts over only once all of it is copied, so the event loop adds what was committed meanwhile.
        """
        connection, copied = self._datastore.connection, 0
        self.query(f"PRAGMA wal_autocheckpoint={_LONGEST_LOG_PAGES}")
        while True:
            await asyncio.sleep(CHECKPOINT_SECONDS)
            if connection.total_changes >= copied + CHECKPOINT_ROWS:
                copied = connection.total_changes
                # The log keeps whatever could not be copied, and commits report a disk that fails.
                with suppress(sqlite3.Error, Unavailable):
                    await asyncio.to_thread(self._checkpoint_aside)
                    self.query("PRAGMA wal_checkpoint(PASSIVE)")

    def _checkpoint_aside(self) -> None:
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=rw", uri=True)) as connection:
            connection.executescript("PRAGMA synchronous=FULL; PRAGMA wal_checkpoint(PASSIVE)")

    async def append_served(self, events: Sequence[StoredEvent]) -> None:
        """On the event loop itself: in a thread, a commit would starve on the GIL beside a long move."""
        rows = [(event.originator_id, event.originator_version, event.topic, event.state) for event in events]
        with self._datastore.transaction(commit=True) as cursor:
            cursor.executemany(self.recorder.insert_events_statement, rows)

    async def reconnect(self) -> None:
        pass

    def close(self) -> None:
        self._datastore.connection.close()
        if self._serving:
            self._serving.close()
