"""The two ends of a request. Either may stand in for one in another process."""

from collections.abc import Awaitable
from typing import Protocol

from server.protocol.frames import RoomRequest


class Client(Protocol):
    player: str | None
    """The stable id of whoever has identified themselves on it."""
    device: str | None
    """Which of that player's keys it gave. Only the process that has the socket knows."""
    address: str | None
    """None for a trusted one."""
    is_local: bool
    """It comes straight from the server's own machine, and nothing suggests that others can reach the server."""

    def send(self, frame: bytes) -> None:
        """Never waits: a client that cannot keep up is dropped."""

    def dismiss(self) -> None:
        """Closes the connection, so that the client joins again."""


class AnyRoom(Protocol):
    def submit(self, client: Client, request: RoomRequest) -> Awaitable[None]:
        """Done when the request has been handled, or fails with Rejected."""

    def leave(self, client: Client) -> None: ...
