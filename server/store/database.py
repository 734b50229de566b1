"""What the store needs of a database. SQL that goes through here is common to both, with `?` for a parameter."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar, NoReturn, Protocol, TypeAlias

from eventsourcing.persistence import ApplicationRecorder, InfrastructureFactory, PersistenceError, StoredEvent

from server.system.errors import Unusable
from server.trust.signing import Signer
from server.work.slices import Steps

Row: TypeAlias = tuple[Any, ...]
Statement: TypeAlias = tuple[str, Sequence[object]]


class Run(Protocol):
    def __call__(self, sql: str, parameters: Sequence[object] = (), /) -> object: ...


class Unavailable(PersistenceError, Unusable):
    """The database is away, full or busy. The same call may work later, and a write may have been stored even so."""

    def __str__(self) -> str:
        return f"the database failed: {super().__str__()}"


class Deposed(Unavailable):
    """This server's lease has been ended, so nothing was stored."""


class KeyMissing(Unusable):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause}. Restore the key from a backup. If it is lost for good, run `tapedeck key --new` and publish "
            "the new key: games under way can still be finished and audited"
        )


class Database(InfrastructureFactory[Any]):
    """The library's factory of recorders, with plain SQL besides. Its methods raise `PersistenceError`s."""

    now: ClassVar[str]
    """SQL for the database's own clock, in milliseconds since 1970."""
    recorder: ApplicationRecorder
    lease: str | None = None
    """Once it is set, a shared database takes served events only while the server with this id has its lease."""

    def aggregate_recorder(self, purpose: str = "events") -> ApplicationRecorder:
        return self.recorder

    def application_recorder(self) -> ApplicationRecorder:
        return self.recorder

    def tracking_recorder(self, tracking_recorder_class: Any = None) -> Any:
        return tracking_recorder_class(self)

    def process_recorder(self) -> NoReturn:
        raise NotImplementedError("no application follows another")

    @abstractmethod
    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]: ...

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    @abstractmethod
    def change(self, *statements: Statement, durable: bool = True) -> None:
        """All or none. A process that freezes meanwhile leaves no other server waiting for a lock."""

    @abstractmethod
    def exclusive(self) -> AbstractContextManager[Run]:
        """A transaction of any length for making tables, which one process has at a time."""

    @abstractmethod
    def late_record(self, topic: str) -> bytes | None:
        """The state of a record of that kind: the latest, if the database keeps them in order."""

    @abstractmethod
    def signer(self, *, create: bool) -> Signer:
        """The identity of every server that uses this database. Raises KeyMissing if there is none to use."""

    @abstractmethod
    def is_copy(self) -> bool:
        """Whether it was restored from a backup, and has not been marked as the original since."""

    @abstractmethod
    def mark_original(self) -> None: ...

    def drop_old_pages(self) -> None:
        """Gets rid of what records held before they were written over, unless the database does that by itself."""
        return

    def shrinking(self) -> Steps[None]:
        """Gives the room of deleted records back to the disk, unless the database sees to that by itself."""
        yield

    @abstractmethod
    def begin_serving(self) -> None:
        """From now on calls come from an event loop, so they fail rather than wait."""

    async def keep_checkpointing(self) -> None:
        """Keeps the write-ahead log short while a server runs, unless the database sees to that by itself."""
        return

    @abstractmethod
    async def append_served(self, events: Sequence[StoredEvent]) -> None:
        """As the recorder's `insert_events`, for a server."""

    @abstractmethod
    async def reconnect(self) -> None:
        """Does nothing unless the connection was lost."""


class SharedDatabase(Database):
    """One that several servers may use at once."""

    @abstractmethod
    def peer_key(self) -> bytes:
        """The secret by which they know each other."""

    @abstractmethod
    def local_address(self) -> str:
        """This machine's address on its way to the database."""
