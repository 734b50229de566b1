"""The far end of a link: another server's clients in this server's rooms."""

import asyncio
import logging
from collections.abc import Callable

import msgspec
from eventsourcing.persistence import PersistenceError
from websockets.asyncio.server import ServerConnection

from server.cluster.link import Answered, Ask, Dismissed, Elsewhere, Frame, Link
from server.protocol.endpoints import AnyRoom
from server.protocol.frames import Enter, RoomRequest
from server.protocol.messages import AnyPeerRequest
from server.system.errors import Unusable
from server.system.rejections import JOIN_AGAIN, ErrorCode, Rejected

log = logging.getLogger(__name__)
_decode = msgspec.json.Decoder(AnyPeerRequest).decode


class Guest:
    """What a room sees of a client whose socket is in another process."""

    def __init__(self, link: Link, visit: int) -> None:
        self.player: str | None = None
        self.device: str | None = None
        self.address: str | None = None
        self.is_local = False
        self._link = link
        self._visit = visit
        self._room: AnyRoom | None = None

    def send(self, frame: bytes) -> None:
        self._link.send(Frame(self._visit, frame))

    def dismiss(self) -> None:
        self._link.send(Dismissed(self._visit))

    def ask(self, message: Ask, room_here: Callable[[str], AnyRoom | None]) -> None:
        self.player, self.address = message.player, message.address
        try:
            if isinstance(request := _decode(message.request), Enter):
                self._room = room_here(request.room)
            if self._room and isinstance(request, RoomRequest):
                asyncio.ensure_future(self._room.submit(self, request)).add_done_callback(self._answered)
            else:
                self._link.send(Elsewhere(self._visit))
        except Rejected as rejection:
            self._refuse(rejection.code, str(rejection))
        except msgspec.DecodeError as error:
            self._refuse(ErrorCode.UNAVAILABLE, f"the server that runs this table is of another version: {error}")
        except (PersistenceError, Unusable) as error:
            log.error("the store failed: %s", error)
            self._refuse(ErrorCode.UNAVAILABLE, JOIN_AGAIN)

    def leave(self) -> None:
        if self._room:
            self._room.leave(self)

    def _answered(self, done: asyncio.Future[None]) -> None:
        if isinstance(rejection := done.exception(), Rejected):
            self._refuse(rejection.code, str(rejection))
        else:
            self._link.send(Answered(self._visit, None))

    def _refuse(self, code: ErrorCode, message: str) -> None:
        self._link.send(Answered(self._visit, (code, message)))


async def receive_guests(socket: ServerConnection, room_here: Callable[[str], AnyRoom | None]) -> None:
    link = Link(socket)
    guests: dict[int, Guest] = {}
    try:
        async for batch in link.batches():
            for message in batch:
                if isinstance(message, Ask):
                    if message.visit not in guests:
                        guests[message.visit] = Guest(link, message.visit)
                    guests[message.visit].ask(message, room_here)
                elif guest := guests.pop(message.visit, None):
                    guest.leave()
    finally:
        for guest in guests.values():
            guest.leave()
