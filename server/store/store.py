"""Reading and writing aggregates."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from eventsourcing.application import AggregateNotFoundError, Repository
from eventsourcing.persistence import EventStore, IntegrityError, JSONTranscoder, StoredEvent

from server.model import game, table
from server.model.aggregate import Aggregate
from server.model.game import Game
from server.model.installation import Installation, KeyReplaced, StoreRestored
from server.model.records import Record, RecordMapper
from server.model.table_facts import GameCommitted
from server.store.database import Batch, Database, KeyMissing
from server.store.directory import Directory, changed_tables
from server.store.sqlite import Sqlite
from server.system.errors import Unusable
from server.system.home import DATABASE_FILE, home, writable_home
from server.system.time import now
from server.trust.signing import Signer
from server.trust.tape import parse
from server.work.slices import Steps, at_once

PAGE = 8
"""Records in one query. One can be a move of 4 MiB."""

A = TypeVar("A", bound=Aggregate)


class Conflict(Unusable):
    """Somebody else has stored something different at one of these versions."""


def is_postgres(url: str | None) -> bool:
    return url is not None and url.startswith(("postgresql://", "postgres://"))


def _open(url: str | None, *, create: bool) -> Database:
    """As in SQLAlchemy, `sqlite:///a.db` is relative and `sqlite:////var/a.db` absolute."""
    if url is None:
        return Sqlite((writable_home() if create else home()) / DATABASE_FILE, create=create)
    if is_postgres(url):
        try:
            from server.store.postgres import Postgres
        except ImportError as error:
            raise Unusable(f"PostgreSQL needs `pip install 'tapedeck-mtg[postgres]'`: {error}") from error
        return Postgres(url, create=create)
    file = url.removeprefix("sqlite:///")
    if not file or file == ":memory:" or re.search(r"://|^postgres(ql)?:|\bpassword\s*=", file):
        # The URL is not repeated, because it may hold a password.
        raise Unusable("--db must be an SQLite file, as FILE or sqlite:///FILE, or postgresql://USER@HOST/DATABASE")
    return Sqlite(Path(file).expanduser(), create=create)


class Store:
    def __init__(self, url: str | None = None, *, create: bool = False) -> None:
        self.database = _open(url, create=create)
        self._mapper = RecordMapper(JSONTranscoder())
        self._repository = Repository(EventStore(self._mapper, self.database.recorder))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    @cached_property
    def directory(self) -> Directory:
        """Built on first use if it is missing, so that reading a game never writes."""
        return Directory(self.database, self.table)

    def begin_serving(self) -> None:
        """Raises Unusable if that is one server too many."""
        self.directory.repair()
        self.database.begin_serving()
        # Read first, so that of several servers that start together only one records the restore.
        installation = self.installation()
        if self.database.is_copy():
            with suppress(Conflict):
                self.record_restore(installation)
        self.database.mark_original()

    def installation(self) -> Installation:
        return self.get(Installation, Installation.id) or Installation()

    def record_restore(self, installation: Installation) -> None:
        self.save([installation.record(StoreRestored(now(), secrets.token_hex(8)))])

    def signer(self) -> Signer:
        """Raises KeyMissing rather than go on with another key than the one that has signed this store's games."""
        used = self._key_in_use()
        signer = self.database.signer(create=used is None)
        if used not in (None, signer.key):
            raise KeyMissing(f"this database's games are signed with the key {used}, and {signer.key} is installed")
        return signer

    def replace_key(self) -> Signer:
        """With the one that is installed or, if none is, a new one."""
        signer = self.database.signer(create=True)
        if self._key_in_use() in (None, signer.key):
            raise Unusable("the signing key is not lost, so nothing was changed")
        self.save([self.installation().record(KeyReplaced(signer.key))])
        return signer

    def _key_in_use(self) -> str | None:
        if key := self.installation().key:
            return key
        state = self.database.late_record(str(GameCommitted.__struct_config__.tag))
        return parse(state, GameCommitted, "a game's commitment").commitment.key if state else None

    def get(self, kind: type[A], id: str) -> A | None:
        if not id.isprintable():
            # No id is like that, and a database would fail on a NUL or on half a character.
            return None
        try:
            found: Any = self._repository.get(kind.prefix + id, projector_func=cast(Any, kind.project))
        except AggregateNotFoundError:
            return None
        return cast(A, found)

    def table(self, id: str) -> table.Table | None:
        return self.get(table.Table, id)

    def game(self, id: str) -> Game | None:
        return at_once(self.reading_game(id))

    def reading_lines(self, id: str, after: int) -> Steps[list[bytes]]:
        """The moves with a higher number than that."""
        lines = []
        for page in self.pages(game.PREFIX + id, max(after, 0)):
            lines += [move.state for move in page]
            yield
        return lines

    def pages(self, originator_id: str, after: int = -1) -> Iterator[Sequence[StoredEvent]]:
        """Its records past that version, a few at a time."""
        while originator_id.isprintable():
            if page := self.database.recorder.select_events(originator_id, gt=after, limit=PAGE):
                yield page
            if len(page) < PAGE:
                return
            after = page[-1].originator_version

    def reading(self, kind: type[A], id: str, aggregate: A | None = None) -> Steps[A | None]:
        """As `get`, a record at a time, because clients decide how many there are. It can go on from an earlier one."""
        for stored in chain.from_iterable(self.pages(kind.prefix + id, aggregate.version if aggregate else -1)):
            aggregate = kind.project(aggregate, [self._mapper.to_domain_event(stored)])
            yield
        return aggregate

    def reading_game(self, id: str) -> Steps[Game | None]:
        found = None
        for page in self.pages(game.PREFIX + id):
            found = Game.project(found, map(self._mapper.to_domain_event, page))
            yield
        return found

    def save(self, records: Sequence[Record]) -> None:
        """Stores all of them durably, or none. Saving the very same records again is not a conflict."""
        with self._saving(records) as batch:
            self.database.append(batch)

    async def save_served(self, records: Sequence[Record]) -> None:
        """The same, for a server."""
        with self._saving(records) as batch:
            await self.database.append_served(batch)

    async def recover(self) -> None:
        """Mends what can be mended after a failure."""
        await self.database.reconnect()
        self.directory.repair()

    @contextmanager
    def _saving(self, records: Sequence[Record]) -> Iterator[Batch]:
        # Not through EventStore.put, which would build a notification for each record that nothing reads.
        events = [self._mapper.to_stored_event(record) for record in records]
        tables = changed_tables(records)
        rows = [row for changed in tables.values() for row in self.directory.rows(changed)]
        try:
            yield Batch(events, list(tables), rows)
        except IntegrityError as error:
            if not all(map(self._holds, events)):
                raise Conflict(f"{records[0].originator_id} was changed by another process: try again") from error

    def _holds(self, event: StoredEvent) -> bool:
        version = event.originator_version
        return self.database.recorder.select_events(event.originator_id, gt=version - 1, lte=version) == [event]
