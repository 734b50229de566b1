"""One connection between two servers. It carries the visits of many clients, each to one room."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct
from websockets.asyncio.connection import Connection, broadcast
from websockets.exceptions import ConnectionClosed

from server.system.rejections import ErrorCode

MAX_UNREAD = 256 * 2**20
"""Bytes that wait for the other server, past which the link is cut."""
OPTIONS: dict[str, Any] = {
    "compression": None,
    "max_size": None,
    "close_timeout": 1,
    # No lease ends when only the way between two servers is cut, so nothing else would send their clients to rejoin.
    "ping_interval": 2,
    "ping_timeout": 8,
}


class Message(Struct, array_like=True, gc=False):
    visit: int


class Ask(Message, tag="ask"):
    player: str | None
    request: bytes
    """As JSON."""
    address: str | None = None


class Leave(Message, tag="leave"):
    pass


class Frame(Message, tag="frame"):
    frame: bytes


class Answered(Message, tag="answered"):
    refusal: tuple[ErrorCode, str] | None


class Elsewhere(Message, tag="elsewhere"):
    """This server does not own the room, and did nothing."""


class Dismissed(Message, tag="dismissed"):
    pass


AnyMessage: TypeAlias = Ask | Leave | Frame | Answered | Elsewhere | Dismissed
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[AnyMessage]).decode


class Link:
    def __init__(self, socket: Connection) -> None:
        self._socket = socket
        self._outbox: list[AnyMessage] = []

    def send(self, message: AnyMessage) -> None:
        """Never waits. All that is sent in one turn of the event loop goes in one write."""
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._flush)
        self._outbox.append(message)

    async def batches(self) -> AsyncIterator[list[AnyMessage]]:
        """Until the link ends."""
        with suppress(ConnectionClosed):
            while True:
                yield _decode(await self._socket.recv(decode=False))

    def cut(self) -> None:
        self._socket.transport.abort()

    def _flush(self) -> None:
        messages, self._outbox = self._outbox, []
        transport = self._socket.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNREAD:
            self.cut()
        else:
            broadcast((self._socket,), _encode(messages))
