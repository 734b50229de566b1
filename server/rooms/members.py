"""Who is in a room, by what they may see."""

import asyncio
from collections import deque
from collections.abc import Iterator
from typing import Protocol

from domain.events.terms import Seat
from projections.view import Viewpoint
from server.protocol.fairness import ChatLine
from server.protocol.frames import Reply, encode
from server.system.time import now

_BYTES_AT_ONCE = 2**21
_BYTES_LIKE_A_SEND = 2**14
"""To copy so many takes about as long as any write to a socket."""


class Client(Protocol):
    player: str | None
    """The stable id of whoever has identified themselves on it."""

    def send(self, frame: bytes) -> None:
        """Never waits: a client that cannot keep up is dropped."""

    def dismiss(self) -> None:
        """Closes the connection, so that the client joins again."""


class Members:
    def __init__(self) -> None:
        self.audiences: dict[Viewpoint, set[Client]] = {}
        self.viewpoints: dict[Client, Viewpoint] = {}
        self.judges: dict[Client, str] = {}
        """For each who is here as a judge, the hash of their token."""
        self.spectators_chat: deque[ChatLine] = deque(maxlen=50)
        self._opened = now()
        self._left_at: dict[Viewpoint, int] = {}

    def __iter__(self) -> Iterator[Client]:
        return iter(self.viewpoints)

    def __len__(self) -> int:
        return len(self.viewpoints)

    def seats(self) -> set[Seat]:
        return {viewpoint for viewpoint in self.audiences if isinstance(viewpoint, int)}

    def absent_since(self, viewpoint: Viewpoint) -> int:
        """Time before the room was in memory does not count."""
        return self._left_at.get(viewpoint, self._opened)

    def add(self, client: Client, viewpoint: Viewpoint) -> None:
        self.remove(client)
        self.viewpoints[client] = viewpoint
        self.audiences.setdefault(viewpoint, set()).add(client)

    def remove(self, client: Client) -> None:
        self.judges.pop(client, None)
        if (viewpoint := self.viewpoints.pop(client, None)) is not None:
            self.audiences[viewpoint].remove(client)
            if not self.audiences[viewpoint]:
                del self.audiences[viewpoint]
                self._left_at[viewpoint] = now()

    def tell(self, viewpoint: Viewpoint, reply: Reply) -> None:
        """Encodes once for the whole audience."""
        if audience := self.audiences.get(viewpoint):
            frame = encode(reply)
            for client in audience:
                client.send(frame)

    async def tell_at_length(self, viewpoint: Viewpoint, frame: bytes) -> None:
        """Other tables go on between one part of a large audience and the next."""
        sent = 0
        for client in list(self.audiences.get(viewpoint, ())):
            if sent > _BYTES_AT_ONCE:
                sent = 0
                await asyncio.sleep(0)
            client.send(frame)
            sent += len(frame) + _BYTES_LIKE_A_SEND

    def tell_all(self, reply: Reply) -> None:
        for viewpoint in self.audiences:
            self.tell(viewpoint, reply)
