"""The near end of a link: this server's clients in another server's rooms."""

import asyncio
import logging
from dataclasses import dataclass
from itertools import count
from ssl import SSLContext

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from server.cluster.leases import LEASE_SECONDS
from server.cluster.link import OPTIONS, Answered, Ask, Dismissed, Elsewhere, Frame, Leave, Link
from server.protocol.endpoints import Client
from server.protocol.frames import RoomRequest, encode
from server.system.rejections import ErrorCode, Rejected

LOST = "the server that ran this table has gone; no accepted move is lost, so join again"

log = logging.getLogger(__name__)


class NotThere(Rejected):
    """The request was not handled, because the room's owner has changed or cannot be reached."""

    def __init__(self) -> None:
        super().__init__(ErrorCode.UNAVAILABLE, "the server that runs this table cannot be reached: join again")


@dataclass
class _Visit:
    number: int
    room: "RemoteRoom"
    client: Client
    admitted: bool = False
    waiting: asyncio.Future[None] | None = None

    def settle(self, failure: Exception | None) -> None:
        if self.waiting and not self.waiting.done():
            if failure:
                self.waiting.set_exception(failure)
            else:
                self.waiting.set_result(None)


class Peer:
    """Another server, for as long as one link to it lasts."""

    def __init__(self, address: str, tls: SSLContext) -> None:
        self.rooms: dict[str, RemoteRoom] = {}
        self.visits: dict[int, _Visit] = {}
        self.numbers = count()
        self.link: Link | None = None
        self.tried = asyncio.Event()
        self.task = asyncio.create_task(self._run(address, tls))
        self.task.add_done_callback(self._end)

    async def _run(self, address: str, tls: SSLContext) -> None:
        try:
            socket = await connect(f"wss://{address}", ssl=tls, proxy=None, open_timeout=LEASE_SECONDS, **OPTIONS)
        except (OSError, WebSocketException) as error:
            log.warning("cannot reach the server at %s: %s", address, str(error) or type(error).__name__)
            return
        self.link = Link(socket)
        self.tried.set()
        async for batch in self.link.batches():
            for message in batch:
                if (visit := self.visits.get(message.visit)) is None:
                    continue
                match message:
                    case Frame():
                        visit.client.send(message.frame)
                    case Answered():
                        visit.admitted |= message.refusal is None
                        visit.settle(message.refusal and Rejected(*message.refusal))
                    case Elsewhere():
                        self.rooms.pop(visit.room.id, None)
                        visit.settle(NotThere())
                    case Dismissed():
                        visit.client.dismiss()

    def _end(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            log.error("a link to another server failed", exc_info=error)
        if self.link:
            self.link.cut()
        self.link = None
        self.rooms.clear()
        self.tried.set()
        for visit in self.visits.values():
            # Whether a request was handled is unknown, so it is not sent again: the client will see when it rejoins.
            visit.settle(Rejected(ErrorCode.UNAVAILABLE, LOST))
            visit.client.dismiss()

    async def room(self, id: str) -> "RemoteRoom":
        await self.tried.wait()
        if self.link is None:
            raise NotThere
        return self.rooms.setdefault(id, RemoteRoom(self, id))


class RemoteRoom:
    """Stands in for a room in another process."""

    def __init__(self, peer: Peer, id: str) -> None:
        self.id = id
        self._peer = peer
        self._visits: dict[Client, _Visit] = {}

    async def submit(self, client: Client, request: RoomRequest) -> None:
        peer = self._peer
        if peer.link is None:
            raise Rejected(ErrorCode.UNAVAILABLE, LOST)
        if (visit := self._visits.get(client)) is None:
            visit = self._visits[client] = _Visit(next(peer.numbers), self, client)
            peer.visits[visit.number] = visit
        visit.waiting = asyncio.get_running_loop().create_future()
        peer.link.send(Ask(visit.number, client.player, encode(request), client.address))
        try:
            await visit.waiting
        finally:
            if not visit.admitted:
                self.leave(client)

    def leave(self, client: Client) -> None:
        peer = self._peer
        if visit := self._visits.pop(client, None):
            del peer.visits[visit.number]
            if peer.link:
                peer.link.send(Leave(visit.number))
        if not self._visits and peer.rooms.get(self.id) is self:
            del peer.rooms[self.id]
