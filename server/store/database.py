"""What the store needs of a database. SQL that goes through here is common to both, with `?` for a parameter."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar, NamedTuple, TypeAlias

from eventsourcing.persistence import AggregateRecorder, PersistenceError, StoredEvent

from server.system.errors import Unusable
from server.trust.signing import Signer

Row: TypeAlias = tuple[Any, ...]
Statement: TypeAlias = tuple[str, Sequence[object]]
Run: TypeAlias = Callable[[str, Sequence[Row]], None]
"""Runs a statement once for each row of parameters."""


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


class Batch(NamedTuple):
    """One transaction."""

    events: list[StoredEvent]
    tables: list[str]
    """Those whose rows in the directory are replaced by `rows`."""
    rows: list[Row]


class Database(ABC):
    """Its methods raise the library's `PersistenceError`s."""

    now: ClassVar[str]
    """SQL for the database's own clock, in milliseconds since 1970."""
    recorder: AggregateRecorder
    lease: str | None = None
    """Once it is set, a shared database takes a served batch only while the server with this id has its lease."""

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
    def append(self, batch: Batch) -> None: ...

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

    @abstractmethod
    def begin_serving(self) -> None:
        """From now on calls come from an event loop, so they fail rather than wait."""

    @abstractmethod
    async def append_served(self, batch: Batch) -> None: ...

    @abstractmethod
    async def reconnect(self) -> None:
        """Does nothing unless the connection was lost."""

    @abstractmethod
    def close(self) -> None: ...


class SharedDatabase(Database):
    """One that several servers may use at once."""

    @abstractmethod
    def peer_key(self) -> bytes:
        """The secret by which they know each other."""

    @abstractmethod
    def local_address(self) -> str:
        """This machine's address on its way to the database."""
