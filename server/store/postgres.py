"""The library's PostgreSQL recorder, with a notification log that leaves out the moves, so that they take no lock."""

import asyncio
import os
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

import psycopg
from eventsourcing.persistence import DataError, IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresApplicationRecorder, PostgresDatastore
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row

from server.store.database import Deposed, KeyMissing, Row, Run, SharedDatabase, Statement, Unavailable
from server.system.errors import Unusable
from server.trust.signing import KEY_BYTES, Signer

T = TypeVar("T")

READ_SECONDS = 2
"""How long a server's event loop waits for a database that has gone silent. It does so once in an outage."""
COMMIT_SECONDS = 10
_SETUP_LOCK = int.from_bytes(b"tapedeck")
_LOG_LOCK = int.from_bytes(b"tape log")
_SESSION = """
    SET idle_in_transaction_session_timeout = '30s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
# One statement is one round trip, and holds no lock while it waits for this process. The lease's row is locked so that
# whoever ends that lease waits for this commit, and then reads it.
_LEASE = "WITH lease AS (SELECT FROM servers WHERE id = %(lease)s FOR KEY SHARE)"
_NO_LEASE = "WITH lease AS (SELECT)"
_EVENTS = """
    INSERT INTO stored_events SELECT * FROM unnest(
        %(id)b::text[], %(version)b::bigint[], %(topic)b::text[], %(state)b::bytea[]
    ) WHERE EXISTS (TABLE lease)
"""
# The lock lasts until the commit, so ids become visible in their order, and a projection can never pass over one.
# The last statement numbers what a release without this log has stored.
_NOTIFICATION_LOG = f"""
    CREATE TABLE notifications (
        notification_id BIGSERIAL PRIMARY KEY, originator_id TEXT, originator_version BIGINT, topic TEXT
    );
    CREATE VIEW notification_log AS SELECT *, (
        SELECT state FROM stored_events e
        WHERE (e.originator_id, e.originator_version) = (n.originator_id, n.originator_version)
    ) FROM notifications n;
    CREATE FUNCTION add_notification() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_advisory_xact_lock({_LOG_LOCK});
        INSERT INTO notifications VALUES (DEFAULT, NEW.originator_id, NEW.originator_version, NEW.topic);
        RETURN NULL;
    END $$;
    CREATE TRIGGER add_notification AFTER INSERT ON stored_events FOR EACH ROW
        WHEN (NOT starts_with(NEW.topic, 'game.')) EXECUTE FUNCTION add_notification();
    INSERT INTO notifications (originator_id, originator_version, topic)
        SELECT originator_id, originator_version, topic FROM stored_events WHERE NOT starts_with(topic, 'game.')
        ORDER BY originator_id, originator_version
"""
# The row holds the id of the transaction that wrote it. Restoring a dump writes it again in another, whereas vacuuming,
# pg_upgrade and a standby all keep `xmin`.
_MARK_ORIGINAL = """
    INSERT INTO keys VALUES ('origin', mod(txid_current(), 4294967296)::text::bytea)
    ON CONFLICT (name) DO UPDATE SET key = EXCLUDED.key
"""
_IS_COPY = "SELECT key <> xmin::text::bytea FROM keys WHERE name = 'origin'"


class _Connection(psycopg.Connection[DictRow]):
    patience: float | None = None

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        return super().wait(gen, interval, timeout or self.patience)


class _AsyncConnection(psycopg.AsyncConnection[Row]):
    async def wait(self, gen: PQGen[T], interval: float = 1, timeout: float | None = None) -> T:
        return await super().wait(gen, interval, timeout or COMMIT_SECONDS)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except psycopg.IntegrityError as error:
        raise IntegrityError(error) from error
    except psycopg.DataError as error:
        raise DataError(error) from error
    except psycopg.Error as error:
        # Not the library's OperationalError, on which its recorder sleeps and tries again.
        raise Unavailable(str(error).partition("\n")[0]) from None


def _parameters(url: str) -> dict[str, Any]:
    """No part of a URL that is misread is repeated, because any part of it may be the password."""
    advice = "write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for @ and %2F for / in the password"
    try:
        given = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise Unusable(f"--db is not a PostgreSQL URL: {advice}") from None
    if "@" in f"{given.get('host')}{given.get('dbname')}" or str(given.get("port", "")).strip("0123456789,"):
        raise Unusable(f"--db is not a PostgreSQL URL: {advice}")
    return {"connect_timeout": 5, "application_name": "tapedeck", "client_encoding": "utf8", **given}


class _Datastore(PostgresDatastore):
    """One connection instead of the library's pool, which takes no URL and makes its callers wait out an outage."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        super().__init__("", "", "", "", "", originator_id_type="text")
        self._parameters = parameters
        self._lock = threading.RLock()
        self.patience: float | None = None
        self.connect()
        with self.cursor() as cursor:
            self.schema = cursor.execute("SELECT current_schema()").fetchall()[0]["current_schema"] or "public"

    def connect(self) -> None:
        with _translated():
            connection = _Connection.connect(autocommit=True, row_factory=dict_row, **self._parameters)
            connection.patience = COMMIT_SECONDS
            connection.execute(_SESSION)
        self.connection = connection

    @contextmanager
    def get_connection(self) -> Iterator[_Connection]:
        with self._lock, _translated():
            if self.connection.closed and self.patience is None:
                self.connect()
            connection = self.connection
            connection.patience = self.patience
            try:
                yield connection
            except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction):
                connection.close()
                raise

    def register_type_adapters(self) -> None:
        """They are for the library's own INSERT, which cannot take the lease with it."""


class _Recorder(PostgresApplicationRecorder):
    """The stock one locks the whole table of events for every insert."""

    def __init__(self, datastore: PostgresDatastore) -> None:
        super().__init__(datastore, events_table_name="notification_log")
        events = PostgresAggregateRecorder(datastore)
        self.select_events_statement = events.select_events_statement
        self.create_events_table = events.sql_create_statements[events.create_table_statement_index].as_string()

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self.datastore.get_connection() as connection:
            connection.execute(*_insertion(stored_events, None))

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> NoReturn:
        raise NotImplementedError("a subscription would keep the only connection to itself")


class Postgres(SharedDatabase):
    now = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint"

    def __init__(self, url: str, *, create: bool) -> None:
        super().__init__(None)
        self._parameters = _parameters(url)
        self._reconnecting = asyncio.Lock()
        self._writer: _AsyncConnection | None = None
        try:
            self._datastore = _Datastore(self._parameters)
            self.recorder = recorder = _Recorder(self._datastore)
            if not self.has_table("notifications"):
                if not create and not self.has_table("stored_events"):
                    raise Unusable("that PostgreSQL database holds no games: `tapedeck serve` has never used it")
                self._create_tables(recorder)
        except PersistenceError as error:
            raise Unusable(f"cannot use the PostgreSQL database: {error.args[0]}") from None

    def _create_tables(self, recorder: _Recorder) -> None:
        """Those that are missing, in one transaction."""
        with self.exclusive() as run:
            if not self.has_table("stored_events"):
                run(recorder.create_events_table)
                run("CREATE TABLE IF NOT EXISTS keys (name TEXT PRIMARY KEY, key BYTEA NOT NULL)")
                for name in "signing", "peers":
                    run("INSERT INTO keys VALUES (?, ?) ON CONFLICT DO NOTHING", [name, os.urandom(KEY_BYTES)])
            if not self.has_table("notifications"):
                run(_NOTIFICATION_LOG)

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        with self._datastore.get_connection() as connection:
            return connection.cursor(row_factory=tuple_row).execute(sql.replace("?", "%s"), parameters).fetchall()

    def has_table(self, name: str) -> bool:
        sql = "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?"
        return bool(self.query(sql, [name]))

    def change(self, *statements: Statement, durable: bool = True) -> None:
        """Statements that are sent as one message are one transaction."""
        script = [] if durable else ["SET LOCAL synchronous_commit = off"]
        script += [sql.replace("?", "%s") for sql, _ in statements]
        with self._datastore.get_connection() as connection:
            psycopg.ClientCursor(connection).execute(";".join(script), [v for _, values in statements for v in values])

    @contextmanager
    def exclusive(self) -> Iterator[Run]:
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SETUP_LOCK])
            yield lambda sql, parameters=(): cursor.execute(sql.replace("?", "%s"), parameters)

    def late_record(self, topic: str) -> bytes | None:
        rows = self.query("SELECT state FROM stored_events WHERE topic = ? LIMIT 1", [topic])
        return bytes(rows[0][0]) if rows else None

    def signer(self, *, create: bool) -> Signer:
        if create:
            self.change(("INSERT INTO keys VALUES ('signing', ?) ON CONFLICT DO NOTHING", [os.urandom(KEY_BYTES)]))
        if len(seed := self._key("signing")) != KEY_BYTES:
            raise Unusable(
                "the row `signing` in the database's table `keys` is not a signing key: restore it from a backup, or "
                "delete it and run `tapedeck key --new`"
            )
        return Signer(seed)

    def is_copy(self) -> bool:
        return self.query(_IS_COPY) == [(True,)]

    def mark_original(self) -> None:
        self.change((_MARK_ORIGINAL, ()))

    def peer_key(self) -> bytes:
        return self._key("peers")

    def _key(self, name: str) -> bytes:
        if not (rows := self.has_table("keys") and self.query("SELECT key FROM keys WHERE name = ?", [name])):
            cause = f"the database's table `keys` has lost the row `{name}`"
            raise KeyMissing(cause) if name == "signing" else Unusable(f"{cause}: restore it from a backup")
        return bytes(rows[0][0])

    def begin_serving(self) -> None:
        self._datastore.patience = READ_SECONDS

    async def append_served(self, events: Sequence[StoredEvent]) -> None:
        """On a connection of its own, so that the event loop goes on while the database waits for its disk."""
        with _translated():
            try:
                if self._writer is None:
                    self._writer = await _AsyncConnection.connect(autocommit=True, **self._parameters)
                    await self._writer.execute(_SESSION)
                cursor = await self._writer.execute(*_insertion(events, self.lease), prepare=True)
            except psycopg.IntegrityError:
                raise
            except BaseException:
                self._close_writer()
                raise
        if cursor.rowcount == 0:
            raise Deposed("this server's lease has ended")

    async def reconnect(self) -> None:
        async with self._reconnecting:
            if self._datastore.connection.closed:
                await asyncio.to_thread(self._datastore.connect)

    def local_address(self) -> str:
        with socket.socket(fileno=socket.dup(self._datastore.connection.fileno())) as own:
            # The copy shares its blocking mode with libpq's, which a default timeout would otherwise change.
            own.setblocking(False)
            return str(own.getsockname()[0]) if own.family in (socket.AF_INET, socket.AF_INET6) else "127.0.0.1"

    def close(self) -> None:
        self._datastore.connection.close()
        self._close_writer()

    def _close_writer(self) -> None:
        if self._writer:
            self._writer.pgconn.finish()
        self._writer = None


def _insertion(events: Sequence[StoredEvent], lease: str | None) -> tuple[str, dict[str, object]]:
    values: dict[str, object] = {
        "lease": lease,
        "id": [event.originator_id for event in events],
        "version": [event.originator_version for event in events],
        "topic": [event.topic for event in events],
        "state": [event.state for event in events],
    }
    return (_LEASE if lease else _NO_LEASE) + _EVENTS, values
