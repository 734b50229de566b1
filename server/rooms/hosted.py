"""What a service writes in order to have a kind of aggregate hosted in rooms."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, Protocol

from server.protocol.endpoints import Client
from server.protocol.frames import RoomRequest
from server.rooms.members import Members


class Timer(NamedTuple):
    """Something to do unless a request comes first."""

    seconds: float | None
    """None to do it without waiting."""
    action: Callable[[], Awaitable[object]] | None = None
    """With none, `advance` is only called again."""


class Hosted(ABC):
    """An aggregate in memory. After any exception but Rejected it may be ahead of the store, and is dropped."""

    members: Members[Any]
    linger: float = 60
    """Seconds that the room stays in memory with nobody in it and no timer."""
    nudge: Callable[[], None]
    """Has `wake` and `advance` called soon, as when work beside the room's task is done. The room sets it."""

    @abstractmethod
    async def handle(self, client: Client, request: RoomRequest) -> None:
        """Requests come one at a time."""

    async def resume(self, unowned_since: int | None) -> None:
        """Comes first. If the room's last owner failed, this is told when."""
        return

    async def advance(self) -> Timer | None:
        """Does whatever is due. It is called after every request and timer."""
        return None

    async def wake(self) -> None:
        """Something other than a request calls for attention."""
        return

    async def leave(self, client: Client) -> None:
        self.members.remove(client)

    async def close(self) -> None:
        """As the empty room leaves memory."""
        return

    def stop(self) -> None:
        """Comes last, however the room ends. It calls off any work beside the room's task."""
        return

    def outage_began(self) -> None:
        """The store has stopped taking writes. Until it does again, only `Enter` requests are handled."""
        return

    def outage_ended(self, since: int) -> None:
        return


class RoomKind(Protocol):
    name: str
    """For the server's log."""
    prefix: str
    """Its rooms' ids up to and with the slash, such as `draft/`. One kind may go without."""

    def check(self, id: str) -> None:
        """Raises Rejected unless there is such a thing. It must be quick, however much is stored."""

    async def load(self, id: str) -> Hosted: ...
