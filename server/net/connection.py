"""One TCP connection, and the limits that hold beneath its requests."""

import asyncio
from collections.abc import Callable
from socket import SO_RCVBUF, SOL_SOCKET
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.frames import DATA_OPCODES, PING, TEXT, CloseCode, Frame
from websockets.protocol import OPEN, Event

from server.net import limits
from server.net.visitors import Visitor, Visitors
from server.protocol.pings import ping_interval
from server.system.metrics import DROPS
from server.work.accounts import Account, work_for
from server.work.loop import on_loop
from server.work.slices import Steps

_LAGGING = 2**16
"""Unread bytes below which a connection is not worth adding up with its client's others."""
_PIECE = 4096
"""Bytes that are parsed in one step. They can be 700 frames."""


class Connection(ServerConnection):
    def __init__(self, visitors: Visitors, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.ping_interval = ping_interval()
        self._visitors = visitors
        self._frames = limits.Bucket(limits.SOCKET_FRAMES)
        self._dropped = False
        self._longest = 0
        """Of the frames since it last had read everything."""
        self._unparsed: list[bytes] = []
        self._parsing: asyncio.Task[None] | None = None
        self._take: Callable[[bytes], bool] | None = None
        """Set only while no earlier message is waiting to be read."""
        self.visitor: Visitor | None = None
        """None for a trusted one."""
        self.is_local = False
        self.account = Account()
        self.bytes_sent = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._belong_to(self._visitors.at_first(self._peer()))
        if self.visitor and len(self.visitor.connections) > limits.MAX_CLIENT_CONNECTIONS:
            self._drop("connections")

    def connection_lost(self, exc: Exception | None) -> None:
        if self.visitor:
            self.visitor.connections.discard(self)
            self.visitor.sockets.discard(self)
        super().connection_lost(exc)
        # The library's parser, and the error that stopped it, refer back to it. Only a full collection would free them.
        self.protocol.parser.close()
        if error := self.protocol.parser_exc:
            error.__traceback__ = None

    def look_behind_proxy(self, headers: Headers) -> None:
        if self.visitor is None:
            port = self.local_address[1] if self.local_address else 0
            self._belong_to(self._visitors.behind(self._peer(), port, headers))

    async def next_message(self, take: Callable[[bytes], bool]) -> bytes:
        """Meanwhile it offers messages to `take` as they arrive, which wakes no task, until one is left for this."""
        self._take = None if self.recv_messages.frames else take
        try:
            return await self.recv(decode=False)
        finally:
            self._take = None

    def data_received(self, data: bytes) -> None:
        if self._parsing is None and (self.visitor is None or self.visitor.bytes_at_once.take(len(data))):
            super().data_received(data)
        else:
            self._unparsed.append(data)
            self.transport.pause_reading()
            self._parsing = self._parsing or self.loop.create_task(self._parse_in_turn())

    async def _parse_in_turn(self) -> None:
        work_for(self.account)
        if self.visitor:
            await self.visitor.pace.wait()
        await on_loop(self._parse())

    def _parse(self) -> Steps[None]:
        while self._unparsed:
            data = self._unparsed.pop(0)
            for at in range(0, len(data), _PIECE):
                if self.transport.is_closing():
                    break
                super().data_received(data[at : at + _PIECE])
                yield
        self._parsing = None
        # The library stops reading too, while requests wait to be handled.
        if not (self.recv_messages.paused or self.transport.is_closing()):
            self.transport.resume_reading()

    def process_event(self, event: Event) -> None:
        if self._dropped:
            return
        if not self._frames.take():
            self.protocol.fail(CloseCode.POLICY_VIOLATION, "too many frames")
            self.send_data()
            self._drop("frames")
            if self.visitor:
                self.visitor.spend(limits.FLOOD_COST)
        elif not isinstance(event, Frame):
            super().process_event(event)
        elif event.opcode is PING and self._overflows():
            self._drop("unread")
        elif not (event.opcode is TEXT and event.fin and self._take and self._take(bytes(event.data))):
            if event.opcode in DATA_OPCODES:
                self._take = None
            super().process_event(event)

    def send_now(self, frame: bytes) -> None:
        """Never waits: a client that cannot keep up is dropped."""
        transport, size = self.transport, len(frame)
        if transport.is_closing():
            return
        unread = transport.get_write_buffer_size()
        if unread + size >= _LAGGING and self._overflows(size):
            self._drop("unread")
        elif self.protocol.state is OPEN:
            self._longest = max(size, self._longest) if unread else size
            self.bytes_sent += size
            # No extension is agreed and no message is sent in fragments, so the frame needs nothing of the protocol.
            transport.write(Frame(TEXT, frame).serialize(mask=False))

    def unread(self) -> int:
        return self.transport.get_write_buffer_size()

    def note_limit(self, limit: str) -> None:
        DROPS.labels(limit).inc()
        if self.visitor:
            self.visitor.report(limit)

    def _peer(self) -> str:
        return self.remote_address[0] if self.remote_address else ""

    def _belong_to(self, visitor: Visitor | None) -> None:
        self.visitor, self.account = visitor, Account(visitor.account if visitor else None)
        if visitor and not self.transport.is_closing():
            visitor.connections.add(self)
            self.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, limits.RECEIVE_BUFFER)

    def _overflows(self, more: int = 0) -> bool:
        """One frame may be of any length, or nobody could join a game whose snapshot is past the limit."""
        if (unread := self.unread()) + more < _LAGGING:
            return False
        others = (other for other in self.visitor.connections if other is not self) if self.visitor else ()
        behind = max(0, unread - self._longest)
        return behind > limits.MAX_UNREAD or behind + sum(other.unread() for other in others) > limits.MAX_CLIENT_UNREAD

    def _drop(self, limit: str) -> None:
        self._dropped = True
        self.note_limit(limit)
        self.transport.abort()
