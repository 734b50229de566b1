"""One socket: it reads requests, one at a time, and hands each to the lobby or to its room."""

import asyncio
import logging

import msgspec
from eventsourcing.persistence import PersistenceError
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

import server.net.handlers  # noqa: F401
from server.errors import Unusable
from server.net import limits
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.frames import PROTOCOL_VERSION, Enter, Error, TableRequest, encode
from server.protocol.lobby import Welcome
from server.protocol.messages import AnyRequest
from server.rooms.handlers import IN_LOBBY
from server.rooms.room import UNAVAILABLE, Room
from server.rooms.rooms import Rooms

log = logging.getLogger(__name__)
_decode = msgspec.json.Decoder(AnyRequest).decode


class Session:
    def __init__(self, rooms: Rooms, socket: ServerConnection) -> None:
        self._rooms = rooms
        self.player: str | None = None
        self._socket = socket
        self._allowance = limits.Allowance()
        self._room: Room | None = None
        self._closing: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        transport = self._socket.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > limits.MAX_UNREAD:
            transport.abort()
        else:
            broadcast((self._socket,), frame, text=True)

    def dismiss(self) -> None:
        self._closing = asyncio.create_task(self._socket.close(CloseCode.TRY_AGAIN_LATER))

    async def run(self) -> None:
        self.send(encode(Welcome(PROTOCOL_VERSION, self._rooms.host.signer.key)))
        try:
            while True:
                await self._receive(await self._socket.recv(decode=False))
        except ConnectionClosed:
            pass
        finally:
            self._leave()

    async def _receive(self, frame: bytes) -> None:
        if not self._allowance.available():
            await self._refuse(ErrorCode.RATE_LIMITED, "too many requests: wait a moment, then send that one again")
            return
        try:
            self._allowance.spend(len(frame) // limits.BYTES_A_POINT)
            request = _read(frame)
            self._allowance.spend(request.cost)
            await self._handle(request)
        except Rejected as rejection:
            self._allowance.spend(limits.USUAL_COST)
            await self._refuse(rejection.code, str(rejection))
        except (PersistenceError, Unusable):
            log.exception("the store failed")
            await self._refuse(ErrorCode.UNAVAILABLE, UNAVAILABLE)

    async def _refuse(self, code: ErrorCode, message: str) -> None:
        self.send(encode(Error(code, message)))
        # Frames that have already arrived are read without waiting, so a flood of bad ones would hold the event loop.
        await asyncio.sleep(0)

    async def _handle(self, request: AnyRequest) -> None:
        if isinstance(request, Enter):
            room = self._rooms.room(request.table)
            await room.submit(self, request)
            if room is not self._room:
                self._leave()
            self._room = room
        elif not isinstance(request, TableRequest):
            await IN_LOBBY[type(request)](self._rooms, self, request)
        elif self._room is None:
            raise Rejected(ErrorCode.NOT_JOINED, "join a table or take a seat first")
        else:
            await self._room.submit(self, request)

    def _leave(self) -> None:
        if self._room:
            self._room.leave(self)


def _read(frame: bytes) -> AnyRequest:
    try:
        request: AnyRequest = _decode(frame)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Rejected(ErrorCode.MALFORMED, str(error)) from None
    except RecursionError:
        raise Rejected(ErrorCode.MALFORMED, "JSON is nested too deeply") from None
    return request
