"""One socket: it reads requests, one at a time, and hands each to the lobby or to its room."""

import asyncio
import logging
from contextlib import suppress

import msgspec
from eventsourcing.persistence import PersistenceError
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from domain.cards.starter import commander_decks, starter_decks
from domain.events.inputs import Answer, Concede, SetStops
from server.errors import Unusable
from server.net import limits
from server.protocol import requests
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.replies import PROTOCOL_VERSION, Decks, DeckSummary, Error, Welcome
from server.rooms.lobby import Lobby
from server.rooms.members import encode
from server.rooms.room import UNAVAILABLE, Job, Room
from server.rooms.seating import checked

log = logging.getLogger(__name__)
_decode = msgspec.json.Decoder(requests.AnyRequest).decode


class Session:
    def __init__(self, lobby: Lobby, socket: ServerConnection) -> None:
        self._lobby = lobby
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
        self.send(encode(Welcome(PROTOCOL_VERSION, self._lobby.host.signer.key)))
        try:
            while True:
                await self._receive(await self._socket.recv(decode=False))
        except ConnectionClosed:
            pass
        finally:
            await self._leave()

    async def _receive(self, frame: bytes) -> None:
        if not self._allowance.available():
            await self._refuse(ErrorCode.RATE_LIMITED, "too many requests: wait a moment, then send that one again")
            return
        try:
            self._allowance.spend(len(frame) // limits.BYTES_A_POINT)
            request = _read(frame)
            self._allowance.spend(limits.cost(request))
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

    async def _handle(self, request: requests.AnyRequest) -> None:
        match request:
            case requests.AnswerPrompt(number, picks, cancel):
                await self._submit(lambda match: match.play(Answer(match.seat_of(self), number, picks, cancel)))
            case requests.ChangeStops(stops):
                await self._submit(lambda match: match.play(SetStops(match.seat_of(self), checked(stops))))
            case requests.ConcedeGame():
                await self._submit(lambda match: match.play(Concede(match.seat_of(self))))
            case requests.GiveNonce(nonce):
                await self._submit(lambda match: match.give_nonce(self, nonce))
            case requests.Seek():
                await self._submit(lambda match: match.seek(self, request))
            case requests.Join(table, token):
                await self._enter(table, lambda match: match.join(self, token))
            case requests.TakeSeat(table):
                deck = await self._lobby.deck_for(request)
                await self._enter(table, lambda match: match.take_seat(self, request, deck))
            case requests.CreateTable():
                self.send(encode(await self._lobby.create(request)))
            case requests.CheckDeck(choice, format):
                self.send(encode(await self._lobby.host.decks.check(choice, format)))
            case requests.ListDecks():
                starters = (*starter_decks().values(), *commander_decks().values())
                decks = (DeckSummary(d.id, d.name, d.description, d.colors, d.commanders) for d in starters)
                self.send(encode(Decks(tuple(decks))))

    def _submit(self, job: Job) -> asyncio.Future[None]:
        if self._room is None:
            raise Rejected(ErrorCode.NOT_JOINED, "join a table or take a seat first")
        return self._room.submit(job)

    async def _enter(self, table: str, job: Job) -> None:
        """If the new table turns the client away, it stays at the old one."""
        room = self._lobby.room(table)
        await room.submit(job)
        if room is not self._room:
            await self._leave()
        self._room = room

    async def _leave(self) -> None:
        with suppress(Rejected):
            await self._submit(lambda match: match.leave(self))


def _read(frame: bytes) -> requests.AnyRequest:
    try:
        request: requests.AnyRequest = _decode(frame)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Rejected(ErrorCode.MALFORMED, str(error)) from None
    except RecursionError:
        raise Rejected(ErrorCode.MALFORMED, "JSON is nested too deeply") from None
    return request
