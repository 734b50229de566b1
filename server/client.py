"""A Python client of the public protocol. It keeps the view, gives the nonce, and checks and keeps the receipts."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from domain.cards.formats import DeckFormat
from domain.events.inputs import Answer, Concede, Input, SetStops
from domain.events.values import Stops
from domain.rules.prompts import Picks
from projections.view import HistoryLine, TableView
from server.bots.bot import Bot
from server.prompts import WirePrompt
from server.protocol.errors import Rejected
from server.protocol.frames import Error, Reply, Request
from server.protocol.lobby import DeckChoice
from server.protocol.messages import AnyReply
from server.protocol.play import AnswerPrompt, ChangeStops, ConcedeGame
from server.protocol.table import (
    CreateTable,
    GiveNonce,
    Join,
    Seated,
    SeatPlan,
    Snapshot,
    TableCreated,
    TableStatus,
    TakeSeat,
    Update,
)
from server.store.table_facts import Stage
from server.trust.signing import is_genuine
from server.trust.statements import Receipt, Signed

R = TypeVar("R", bound=Reply)
_decode: Callable[[bytes], AnyReply] = msgspec.json.Decoder(AnyReply).decode


class Dishonest(Exception):
    """The host said something that contradicts what this client did or was told."""


class Client:
    """One seat or spectator. It outlives its socket: `connect` again, then `join`."""

    socket: ClientConnection
    status: TableStatus
    seated: Seated

    def __init__(self) -> None:
        self.view = TableView.empty()
        self.history: list[HistoryLine] = []
        self.prompt: WirePrompt | None = None
        self.head = ""
        self.kept: list[Signed] = []
        """The commitment, then the receipts."""
        self._nonce = ""
        self._nonce_sent_on: ClientConnection | None = None
        self._answers = bytes(32)
        self._taking_over = False
        self._unconfirmed: list[bytes] = []

    async def connect(self, url: str) -> None:
        self.socket = await connect(url, compression=None, max_size=None, proxy=None)

    async def send(self, request: Request) -> None:
        await self.socket.send(msgspec.json.encode(request), text=True)

    async def receive(self) -> AnyReply:
        reply = _decode(await self.socket.recv(decode=False))
        match reply:
            case Update():
                self.view.apply(reply.patch)
                self.history += reply.history
                self.prompt, self.head = reply.prompt, reply.head
                if reply.accepted is not None:
                    self._confirm(reply.accepted.encode())
                self._keep(reply.receipt)
            case Snapshot():
                self.view, self.history, self.prompt, self.head = reply.view, reply.history, reply.prompt, reply.head
                self._keep(reply.receipt)
            case Seated():
                self.seated = reply
            case TableStatus():
                await self._note_status(reply)
        return reply

    async def expect(self, kind: type[R]) -> R:
        """Reads up to the next reply of that kind. Raises Rejected if an error comes first."""
        while not isinstance(reply := await self.receive(), kind):
            if isinstance(reply, Error):
                raise Rejected(reply.code, reply.message)
        return reply

    async def create_table(self, *seats: SeatPlan, format: DeckFormat = DeckFormat.CASUAL) -> TableCreated:
        await self.send(CreateTable(seats, format))
        return await self.expect(TableCreated)

    async def take_seat(self, table: TableCreated, name: str, deck: DeckChoice, stops: Stops | None = None) -> None:
        await self.send(TakeSeat(table.table, table.invitation, name, deck, stops))
        await self.expect(TableStatus)

    async def join(self, table: str, token: str | None = None) -> None:
        await self.send(Join(table, token))
        status = await self.expect(TableStatus)
        if token is not None and status.you is not None:
            self.seated = Seated(table, status.you, token)
        if status.stage in (Stage.PLAYING, Stage.SIDEBOARDING, Stage.OVER) and status.games:
            await self.expect(Snapshot)

    async def answer(self, prompt: int, picks: Picks = (), *, cancel: bool = False) -> None:
        await self._move(AnswerPrompt(prompt, picks, cancel), Answer(self.seated.seat, prompt, picks, cancel))

    async def set_stops(self, stops: Stops) -> None:
        await self._move(ChangeStops(stops), SetStops(self.seated.seat, stops))

    async def concede(self) -> None:
        await self._move(ConcedeGame(), Concede(self.seated.seat))

    async def play(self, bot: Bot, last_turn: int | None = None) -> int:
        """Answers until the game, or that turn, is over. Returns the number of answers sent."""
        answers = 0
        while self.view.status.winners is None and (last_turn is None or self.view.status.turn <= last_turn):
            if prompt := self.prompt:
                self.prompt = None
                await self.answer(prompt.number, bot.decide(prompt, self.view))
                answers += 1
            if isinstance(reply := await self.receive(), Error):
                raise Rejected(reply.code, reply.message)
        return answers

    def receipts(self) -> bytes:
        """The file that `tapedeck audit --receipts` reads."""
        return msgspec.json.Encoder().encode_lines(self.kept)

    async def _move(self, request: Request, input: Input) -> None:
        self._unconfirmed.append(msgspec.json.encode(input))
        await self.send(request)

    async def _note_status(self, status: TableStatus) -> None:
        self.status = status
        if status.you is None or status.commitment is None:
            return
        if not self.kept:
            self.kept.append(status.commitment)
            if not is_genuine(status.commitment):
                raise Dishonest("the commitment's signature is false")
        elif status.commitment != self.kept[0]:
            raise Dishonest("the host changed its commitment")
        given = status.seats[status.you].nonce
        if given is None and self._nonce_sent_on is not self.socket:
            self._nonce, self._nonce_sent_on = self._nonce or secrets.token_hex(32), self.socket
            await self.send(GiveNonce(self._nonce))
        elif given and not self._nonce:
            # The seat was begun elsewhere, so what it did there can only be taken on trust.
            self._nonce, self._taking_over = given, True
        elif given not in (None, self._nonce):
            raise Dishonest("the host recorded another nonce than this client's")

    def _confirm(self, accepted: bytes) -> None:
        if accepted not in self._unconfirmed:
            raise Dishonest(f"the host recorded an input that this client did not send: {accepted.decode()}")
        del self._unconfirmed[: self._unconfirmed.index(accepted) + 1]
        self._answers = sha256(self._answers + accepted).digest()

    def _keep(self, signed: Signed | None) -> None:
        if signed is None:
            return
        if not is_genuine(signed) or signed.key != self.kept[0].key:
            raise Dishonest("a receipt was not signed with the commitment's key")
        receipt = msgspec.json.decode(signed.text, type=Receipt)
        if self._taking_over:
            self._answers, self._taking_over = bytes.fromhex(receipt.answers), False
        # A move may have been stored although the socket broke before its acknowledgement came.
        for text in self._unconfirmed:
            if sha256(self._answers + text).hexdigest() == receipt.answers:
                self._confirm(text)
                break
        expected = (self.status.game, self.status.you, self.head, self._nonce, self._answers.hex())
        if (receipt.game, receipt.seat, receipt.head, receipt.nonce, receipt.answers) != expected:
            raise Dishonest("a receipt does not match this seat's game, nonce and answers")
        self.kept.append(signed)
