"""The `eventsourcing` application: every aggregate is read and saved here, and every view is brought up to date."""

import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast

from eventsourcing.application import AggregateNotFoundError, Application
from eventsourcing.persistence import IntegrityError, Recording, StoredEvent
from eventsourcing.projection import Projection
from eventsourcing.utils import Environment, EnvType

from server.model.aggregate import Aggregate
from server.model.external_tournament import ExternalTournament
from server.model.game import Game, GameBegun, TextKept
from server.model.installation import Installation, KeyReplaced, StoreRestored
from server.model.moderation import Moderation
from server.model.records import DomainEvent
from server.model.roster import Roster
from server.model.table import Table
from server.model.table_facts import GameCommitted
from server.store.database import Database, KeyMissing, Statement
from server.store.directory import Directory, DirectoryProjection
from server.store.lobby import LatestLines, LatestLinesProjection, Offers, OffersProjection
from server.store.mapper import FactMapper, expanded
from server.store.ratings import Ratings, RatingsProjection, rating
from server.store.reports import Reports, ReportsProjection
from server.store.sqlite import Sqlite
from server.store.tournament_list import TournamentList, TournamentListProjection
from server.store.traces import Traces, TracesProjection
from server.store.unpacked import Unpacked, UnpackedProjection
from server.store.views import View, catching_up
from server.system.errors import Unusable
from server.system.home import DATABASE_FILE, home, writable_home
from server.system.names import given_name, stored_spelling
from server.system.time import now
from server.trust.signing import Signer
from server.trust.tape import parse
from server.trust.texts import Text, references_in
from server.work.slices import Steps, at_once

PAGE = 8
"""Events in one query on the event loop. One can be a move of 4 MiB."""

A = TypeVar("A", bound=Aggregate)
V = TypeVar("V", bound=View[Any])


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


def collect_events(objs: Iterable[Aggregate | DomainEvent]) -> list[DomainEvent]:
    """As the library's `ProcessingEvent` does, whose checks of protocols cost more than storing a move."""
    return [event for obj in objs for event in ((obj,) if isinstance(obj, DomainEvent) else obj.collect_events())]


class Store(Application[str]):
    name = "tapedeck"
    log_section_size = 500
    mapper: FactMapper
    projections: ClassVar[dict[type[View[Any]], type[Projection[Any]]]] = {
        Directory: DirectoryProjection,
        TournamentList: TournamentListProjection,
        Reports: ReportsProjection,
        Traces: TracesProjection,
        Offers: OffersProjection,
        LatestLines: LatestLinesProjection,
        Ratings: RatingsProjection,
        Unpacked: UnpackedProjection,
    }
    """Each view, with the projection that writes it."""

    def __init__(self, url: str | None = None, *, create: bool = False) -> None:
        self.database = _open(url, create=create)
        self._events_a_step = self.log_section_size
        self.moderation = Moderation()
        """Every socket asks about it, so it is kept. `caught_up` brings it up to date, and nothing else changes it."""
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Empty, so that no variable that was set for another program turns on caches or snapshots."""
        return Environment(name)

    def construct_factory(self, env: Environment) -> Database:
        return self.database

    def construct_mapper(self) -> FactMapper:
        return FactMapper(self.construct_transcoder())

    def begin_serving(self) -> None:
        """Raises Unusable if that is one server too many."""
        at_once(self.updating_views())
        self.caught_up(self.moderation)
        self.database.begin_serving()
        self._events_a_step = PAGE
        # Release 0.1.0 kept the lobby's lists there, and would trust them if it were started again.
        self.database.change(("DROP TABLE IF EXISTS directory", ()))
        # Read first, so that of several servers that start together only one records the restore.
        installation = self.installation()
        if self.database.is_copy():
            with suppress(Conflict):
                self.record_restore(installation)
        self.database.mark_original()

    def installation(self) -> Installation:
        return self.get(Installation, Installation.id) or Installation()

    def record_restore(self, installation: Installation) -> None:
        installation.trigger_event(StoreRestored(now(), secrets.token_hex(8)))
        self.save(installation)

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
        installation = self.installation()
        installation.trigger_event(KeyReplaced(signer.key))
        self.save(installation)
        return signer

    def _key_in_use(self) -> str | None:
        if key := self.installation().key:
            return key
        state, what = self.database.late_record(GameCommitted.topic()), "a game's commitment"
        return parse(expanded(state, what), GameCommitted, what).commitment.key if state else None

    def get(self, kind: type[A], id: str) -> A | None:
        if not id.isprintable():
            # No id is like that, and a database would fail on a NUL or on half a character.
            return None
        try:
            found: Any = self.repository.get(kind.prefix + id, projector_func=cast(Any, kind.projector))
        except AggregateNotFoundError:
            return None
        return cast(A, found)

    def caught_up(self, aggregate: A) -> A:
        """The same object, with whatever has been stored since it was read."""
        aggregate.projector(aggregate, self.events_after(aggregate.prefix + aggregate.id, aggregate.version))
        return aggregate

    def last_event(self, originator_id: str) -> DomainEvent | None:
        return next(iter(self.last_events(originator_id, 1)), None)

    def last_events(self, originator_id: str, count: int) -> list[DomainEvent]:
        """The latest first."""
        return cast(list[DomainEvent], list(self.events.get(originator_id, desc=True, limit=count)))

    def table(self, id: str) -> Table | None:
        return self.get(Table, id)

    def roster(self) -> Roster:
        return self.get(Roster, Roster.id) or Roster()

    def tournament(self, name: str, *, create: bool = False) -> ExternalTournament:
        name = given_name(name, "a tournament's name")
        sql = "SELECT originator_id FROM stored_events WHERE originator_version = 0 AND originator_id LIKE ?"
        ids = self.database.query(
            f"{sql} AND originator_id > ?", [f"{ExternalTournament.prefix}%", ExternalTournament.prefix]
        )
        name = stored_spelling(name, (id.removeprefix(ExternalTournament.prefix) for (id,) in ids)) or name
        if (stored := self.get(ExternalTournament, name)) is None and not create:
            raise Unusable(f"there is no tournament called {name!r}")
        return stored or ExternalTournament(name)

    def game(self, id: str) -> Game | None:
        return at_once(self.reading_game(id))

    def reading(self, kind: type[A], id: str) -> Steps[A | None]:
        """As `get`, an event at a time, because clients decide how many there are."""
        aggregate: A | None = None
        for event in self.events_after(kind.prefix + id, -1):
            aggregate = kind.projector(aggregate, [event])
            yield
        return aggregate

    def reading_game(self, id: str) -> Steps[Game | None]:
        first = next(self.events_after(Game.prefix + id, -1, limit=1), None)
        if not (first and isinstance(begun := first.fact, GameBegun)):
            return None
        lines = yield from self.reading_lines(id, 0)
        return Game(id, begun.table, begun.header.encode(), lines, (yield from self.reading_texts(lines)))

    def reading_texts(self, lines: Iterable[bytes]) -> Steps[tuple[Text, ...]]:
        """Those that these moves refer to."""
        found: dict[str, tuple[Text, ...]] = {}
        for line in lines:
            found |= {each: self.texts([each]) for each in references_in(line) if each not in found}
            yield
        return tuple(text for texts in found.values() for text in texts)

    def texts(self, references: Iterable[str]) -> tuple[Text, ...]:
        """Those that have not been erased."""
        found = (event.fact for each in references for event in self.events_after(TextKept.id_of(each), -1))
        return tuple(fact.text for fact in found if isinstance(fact, TextKept))

    def reading_lines(self, id: str, after: int) -> Steps[list[bytes]]:
        """The moves with a higher number than that."""
        lines = []
        for move in self.events_after(Game.prefix + id, max(after, 0)):
            lines.append(cast(bytes, move.fact))
            yield
        return lines

    def events_after(self, originator_id: str, after: int, limit: int = PAGE) -> Iterator[DomainEvent]:
        """Those past that version, fetched a few at a time. Their game may be packed meanwhile."""
        for record in self.records_after(originator_id, after, limit):
            yield from self.mapper.to_domain_events(record, after)
            after = record.originator_version

    def records_after(self, originator_id: str, after: int, limit: int = PAGE) -> Iterator[StoredEvent]:
        while originator_id.isprintable():
            page_end = after + limit
            for record in self.recorder.select_events(originator_id, gt=after, limit=limit):
                after = record.originator_version
                yield record
            if after < page_end:
                return

    @property
    def directory(self) -> Directory:
        """For a command. A server uses `reading_view`."""
        return at_once(self.reading_view(Directory))

    def reading_view(self, kind: type[V]) -> Steps[V]:
        """With everything that any process had stored by now."""
        view: V = self.database.tracking_recorder(kind)
        yield from catching_up(self, self.projections[kind](view), self._events_a_step)
        return view

    def reading_ratings(self) -> Steps[Ratings]:
        view = yield from self.reading_view(Ratings)
        yield from rating(view, self.name, partial(self.reading, Table))
        return view

    def updating_views(self) -> Steps[None]:
        for kind in self.projections:
            yield from self.reading_ratings() if kind is Ratings else self.reading_view(kind)

    def save(self, *objs: Any, **kwargs: Any) -> list[Recording[str]]:
        """Stores all their new events durably, or none. Saving the very same events again is not a conflict."""
        events = collect_events(objs)
        with self._naming_conflicts(events):
            return super().save(*events, **kwargs)
        return []

    def overwrite(self, changed: Sequence[DomainEvent], added: Sequence[DomainEvent] = ()) -> None:
        """Only for an erasure: puts these in place of the records at their versions, and adds those, all or none."""
        where = "WHERE originator_id = ? AND originator_version = ?"
        statements: list[Statement] = [
            ("INSERT INTO stored_events VALUES (?, ?, ?, ?)", [e.originator_id, e.originator_version, e.topic, e.state])
            for e in map(self.mapper.to_stored_event, added)
        ]
        statements += [
            (
                f"UPDATE stored_events SET topic = ?, state = ? {where}",
                [e.topic, e.state, e.originator_id, e.originator_version],
            )
            for e in map(self.mapper.to_stored_event, changed)
        ]
        if statements:
            with self._naming_conflicts(added):
                self.database.change(*statements)

    async def save_served(self, events: Sequence[DomainEvent]) -> None:
        """The same for a server, without the `Recording` of each event, and only while it has its lease."""
        with self._naming_conflicts(events):
            await self.database.append_served([self.mapper.to_stored_event(event) for event in events])

    @contextmanager
    def _naming_conflicts(self, events: Sequence[DomainEvent]) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            if not all(self._holds(self.mapper.to_stored_event(event)) for event in events):
                raise Conflict(f"{events[0].originator_id} was changed by another process: try again") from error

    def _holds(self, event: StoredEvent) -> bool:
        version = event.originator_version
        return self.recorder.select_events(event.originator_id, gt=version - 1, lte=version) == [event]
