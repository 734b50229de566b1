"""Who is in a room, by what they may see."""

import asyncio
from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

from server.protocol.endpoints import Client
from server.protocol.frames import Reply, encode
from server.system.time import now
from server.work.slices import Steps

_BYTES_AT_ONCE = 2**21
_BYTES_LIKE_A_SEND = 2**14
"""To copy so many takes about as long as any write to a socket."""


V = TypeVar("V")


class Members(Generic[V]):
    """`V` is a viewpoint. Those who share one are an audience, and are told the same."""

    def __init__(self) -> None:
        self.audiences: dict[V, set[Client]] = {}
        self.viewpoints: dict[Client, V] = {}
        self._opened = now()
        self._left_at: dict[V, int] = {}

    def __iter__(self) -> Iterator[Client]:
        return iter(self.viewpoints)

    def __len__(self) -> int:
        return len(self.viewpoints)

    def absent_since(self, viewpoint: V) -> int:
        """Time before the room was in memory does not count."""
        return self._left_at.get(viewpoint, self._opened)

    def add(self, client: Client, viewpoint: V) -> None:
        self.remove(client)
        self.viewpoints[client] = viewpoint
        self.audiences.setdefault(viewpoint, set()).add(client)

    def remove(self, client: Client) -> None:
        if (viewpoint := self.viewpoints.pop(client, None)) is not None:
            self.audiences[viewpoint].remove(client)
            if not self.audiences[viewpoint]:
                del self.audiences[viewpoint]
                self._left_at[viewpoint] = now()

    def tell(self, viewpoint: V, reply: Reply) -> None:
        """Encodes once for the whole audience."""
        if audience := self.audiences.get(viewpoint):
            frame = encode(reply)
            for client in audience:
                client.send(frame)

    async def tell_at_length(self, viewpoint: V, frame: bytes) -> None:
        """Other rooms go on between one part of a large audience and the next."""
        for _ in self.telling({viewpoint: frame}):
            await asyncio.sleep(0)

    def telling(self, frames: Mapping[V, bytes]) -> Steps[None]:
        """Sends each audience its frame. Unless they are many or the frames are long, that takes one step."""
        sent = 0
        for viewpoint, frame in frames.items():
            for client in list(self.audiences.get(viewpoint, ())):
                if sent > _BYTES_AT_ONCE:
                    sent = 0
                    yield
                client.send(frame)
                sent += len(frame) + _BYTES_LIKE_A_SEND

    def tell_all(self, reply: Reply) -> None:
        for viewpoint in self.audiences:
            self.tell(viewpoint, reply)
