"""One socket: it reads requests, one at a time, and hands each to the lobby or to its room."""

import asyncio
import logging
import math
import time
from functools import cache, partial

import msgspec
from eventsourcing.persistence import PersistenceError
from prometheus_client import Histogram
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from server.model.account import Account
from server.net import limits
from server.net.connection import Connection
from server.net.heartbeat import beat
from server.protocol.endpoints import AnyRoom
from server.protocol.frames import Enter, Error, Request, RoomRequest, encode
from server.protocol.lobby import Identify
from server.protocol.messages import AnyRequest
from server.rooms.room import Room
from server.rooms.rooms import Rooms
from server.services.host import Host, in_lobby
from server.services.lobby.welcome import welcome
from server.services.people import SIGNED_OUT, check_admitted
from server.store.database import Unavailable
from server.system.errors import Unusable
from server.system.metrics import REFUSALS, REQUEST_SECONDS, SOCKETS
from server.system.rejections import JOIN_AGAIN, ErrorCode, Rejected
from server.work.accounts import bill, work_for

_SHORTEST_REST, _LONGEST_REST = 0.02, 1.0
_LONGEST_MESSAGE = 2000
"""An error may quote its request."""
_SLOW_TO_READ = 4096
"""Bytes in a frame."""

log = logging.getLogger(__name__)
_decode = msgspec.json.Decoder(AnyRequest).decode


@cache
def _timer(kind: type[Request]) -> Histogram:
    return REQUEST_SECONDS.labels(kind.__struct_config__.tag)


class Session:
    def __init__(self, host: Host, rooms: Rooms, socket: Connection) -> None:
        self._host, self._rooms = host, rooms
        self.player: str | None = None
        self.device: str | None = None
        self.address = socket.visitor.address if socket.visitor else None
        self.is_local = socket.is_local
        self._admitted = False
        """It has been found not to be barred. A later ban comes through `review`."""
        self._socket = socket
        self._visitor = socket.visitor
        self._points = limits.Bucket(limits.SOCKET_POINTS)
        self._room: AnyRoom | None = None
        self._in_room: asyncio.Future[None] | None = None
        """The request that went straight to the room, until that has handled it."""
        self._asking_lobby = asyncio.Lock()
        self._closing: asyncio.Task[None] | None = None
        self._beating: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        self._socket.send_now(frame)

    def dismiss(self) -> None:
        self._closing = asyncio.create_task(self._socket.close(CloseCode.TRY_AGAIN_LATER))

    def review(self, account: Account | None) -> None:
        """After a ban or the like, anywhere. `account` is its player's, if that has changed."""
        try:
            if account and self.device not in account.devices:
                self.player = self.device = None
                raise Rejected(ErrorCode.SIGNED_OUT, SIGNED_OUT)
            if self._admitted or self._room:
                check_admitted(self._host.store, self.player, self.address, read=False)
        except Rejected as rejection:
            self._admitted = False
            self._leave()
            self._closing = asyncio.create_task(self._send_away(rejection.code, str(rejection)))

    async def _send_away(self, code: ErrorCode, message: str) -> None:
        """The request in hand is answered first, as it may be the very one that signed this device out."""
        async with self._asking_lobby:
            self._refuse(code, message)
            self.dismiss()

    async def run(self) -> None:
        self.send(encode(await welcome(self._host)))
        work_for(self._socket.account)
        bill(self, self._socket.account)
        SOCKETS.inc()
        try:
            while True:
                await self._receive(await self._socket.next_message(self._pass_to_room))
        except ConnectionClosed:
            pass
        finally:
            SOCKETS.dec()
            if self._beating:
                self._beating.cancel()
            self._leave()

    def _pass_to_room(self, frame: bytes) -> bool:
        """Takes a request, such as a move, that has nothing to wait for here. Any other is left for `_receive`."""
        room = self._room
        if self._in_room or not (self._admitted and isinstance(room, Room)):
            return False
        if len(frame) >= limits.BYTES_A_POINT or self._seconds_in_debt():
            return False
        began = time.monotonic()
        try:
            request = read_request(frame)
        except Rejected:
            return False
        if not isinstance(request, RoomRequest) or isinstance(request, Enter):
            return False
        try:
            self._pay_for(request)
            self._in_room = room.submit(self, request)
        except Rejected as rejection:
            self._reject(rejection)
        else:
            self._in_room.add_done_callback(partial(self._handled_in_room, request, began))
        return True

    def _handled_in_room(self, request: Request, began: float, done: asyncio.Future[None]) -> None:
        self._in_room = None
        if isinstance(rejection := done.exception(), Rejected):
            self._reject(rejection)
        else:
            _timer(type(request)).observe(time.monotonic() - began)

    async def _receive(self, frame: bytes) -> None:
        if self._in_room:
            await asyncio.wait([self._in_room])
        if len(frame) > _SLOW_TO_READ:
            await self._keep_pace()
        if wait := self._seconds_in_debt():
            self._refuse(ErrorCode.RATE_LIMITED, f"too many requests: send that one again in {math.ceil(wait)} s")
            # The socket is not read meanwhile, so a flood costs its sender's buffers and not the server's time.
            await asyncio.sleep(min(max(wait, _SHORTEST_REST), _LONGEST_REST))
            return
        began = time.monotonic()
        try:
            self._spend(len(frame) // limits.BYTES_A_POINT)
            self._pay_for(request := read_request(frame))
            if isinstance(request, Enter) or not isinstance(request, RoomRequest):
                await self._keep_pace()
            await self._handle(request)
        except Rejected as rejection:
            self._reject(rejection)
        except Unavailable:
            self._refuse(ErrorCode.UNAVAILABLE, "the server's database is away or full: try again in a moment")
        except (PersistenceError, Unusable):
            log.exception("the store failed")
            self._refuse(ErrorCode.UNAVAILABLE, JOIN_AGAIN)
        else:
            _timer(type(request)).observe(time.monotonic() - began)
            if isinstance(request, RoomRequest):
                return
        # Frames that have already arrived are read without waiting, so a run of them would hold the event loop.
        await asyncio.sleep(0)

    async def _keep_pace(self) -> None:
        """A move never waits here, so the players of one address do not slow each other's games."""
        if self._visitor:
            await self._visitor.pace.wait()

    def _seconds_in_debt(self) -> float:
        return max(self._points.wait(), self._visitor.wait()) if self._visitor else self._points.wait()

    def _pay_for(self, request: Request) -> None:
        self._spend(request.cost)
        self._socket.account.prepaid(request.cost)
        if request.creates and (visitor := self._visitor):
            if wait := visitor.creations.wait(request.creates):
                visitor.report("creations")
                message = f"this address has made too many tables, players and events: try again in {math.ceil(wait)} s"
                raise Rejected(ErrorCode.RATE_LIMITED, message)
            visitor.creations.spend(request.creates)

    def _spend(self, points: int) -> None:
        self._points.spend(points)
        if self._visitor:
            self._visitor.spend(points)

    def _reject(self, rejection: Rejected) -> None:
        self._spend(limits.REFUSAL_COST)
        self._refuse(rejection.code, str(rejection))

    def _refuse(self, code: ErrorCode, message: str) -> None:
        REFUSALS.labels(code).inc()
        self.send(encode(Error(code, message[:_LONGEST_MESSAGE])))

    async def _handle(self, request: Request) -> None:
        if not (self._admitted or request.when_barred):
            check_admitted(self._host.store, self.player, self.address)
            self._admitted = True
        if isinstance(request, Identify):
            await self._identify(request)
        elif isinstance(request, Enter):
            room = await self._rooms.enter(self, request)
            if room is not self._room:
                self._leave()
            self._room = room
        elif not isinstance(request, RoomRequest):
            async with self._asking_lobby:
                await in_lobby.handle(self._host, self, request)
        elif self._room is None:
            raise Rejected(ErrorCode.NOT_JOINED, "join a table or take a seat first")
        else:
            await self._room.submit(self, request)

    async def _identify(self, request: Identify) -> None:
        if request.heartbeat and not self._beating:
            self._beating = asyncio.create_task(beat(self._socket))
        before, self._admitted = self.device, False
        await in_lobby.handle(self._host, self, request)
        # Or a key could be signed out, and its holder stay in the seat under another.
        if before not in (None, self.device):
            self._leave()

    def _leave(self) -> None:
        if self._room:
            self._room.leave(self)
        self._room = None


def read_request(frame: bytes) -> Request:
    try:
        request: Request = _decode(frame)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Rejected(ErrorCode.MALFORMED, str(error)) from None
    except RecursionError:
        raise Rejected(ErrorCode.MALFORMED, "JSON is nested too deeply") from None
    return request
