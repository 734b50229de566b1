"""A Python client of the public protocol. It keeps the view, gives the nonce, and checks and keeps the receipts."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from domain.cards.formats import DeckFormat
from domain.engine.prompts import Picks
from domain.events.values import Stops
from projections.view import HistoryLine, TableView
from server.bots.bot import Bot
from server.client.witness import Witness
from server.model.table_facts import Settings, Stage
from server.protocol import table as wire
from server.protocol.fairness import ClockReading
from server.protocol.frames import Error, Reply, Request
from server.protocol.lobby import DeckChoice
from server.protocol.messages import AnyReply
from server.protocol.pings import ping_interval
from server.protocol.play import AnswerPrompt, ChangeStops, ConcedeGame
from server.protocol.prompts import WirePrompt
from server.system.rejections import Rejected

R = TypeVar("R", bound=Reply)
_decode: Callable[[bytes], Reply] = msgspec.json.Decoder(AnyReply).decode


class Client:
    """One seat or spectator. It outlives its socket: `connect` again, then `join`."""

    socket: ClientConnection
    status: wire.TableStatus
    seated: wire.Seated

    def __init__(self) -> None:
        self.view = TableView.empty()
        self.history: list[HistoryLine] = []
        self.prompt: WirePrompt | None = None
        self.head = ""
        self.clocks: ClockReading | None = None
        self.witness = Witness()
        self._answered = 0

    async def connect(self, url: str) -> None:
        self.socket = await connect(url, compression=None, max_size=None, proxy=None, ping_interval=ping_interval())

    async def send(self, request: Request) -> None:
        frame = msgspec.json.encode(request)
        self.witness.sent(frame)
        await self.socket.send(frame, text=True)

    async def receive(self) -> Reply:
        reply = _decode(await self.socket.recv(decode=False))
        if due := self.witness.see(reply):
            await self.send(due)
        match reply:
            case wire.Update():
                self.view.apply(reply.patch)
                self.history += reply.history
                # An update that crossed an answer on its way repeats the question.
                self.prompt = reply.prompt if reply.prompt and reply.prompt.number != self._answered else None
                self.head, self.clocks = reply.head, reply.clocks
            case wire.Snapshot():
                self.view, self.history, self.prompt, self._answered = reply.view, reply.history, reply.prompt, 0
                self.head, self.clocks = reply.head, reply.clocks
            case Error():
                self._answered = 0
            case wire.Seated():
                self.seated = reply
            case wire.TableStatus():
                self.status = reply
        return reply

    async def expect(self, kind: type[R]) -> R:
        """Reads up to the next reply of that kind. Raises Rejected if an error comes first."""
        while not isinstance(reply := await self.receive(), kind):
            if isinstance(reply, Error):
                raise Rejected(reply.code, reply.message)
        return reply

    async def create_table(
        self, *seats: wire.SeatPlan, format: DeckFormat = DeckFormat.CASUAL, settings: Settings | None = None
    ) -> wire.TableCreated:
        await self.send(wire.CreateTable(seats, format, settings or Settings()))
        return await self.expect(wire.TableCreated)

    async def take_seat(
        self,
        table: wire.TableCreated,
        name: str,
        deck: DeckChoice | None,
        stops: Stops | None = None,
        *,
        assisted: bool = False,
        team: int | None = None,
    ) -> None:
        await self.send(wire.TakeSeat(table.table, table.invitation, name, deck, stops, assisted, team))
        # After a rematch is agreed, a status of the table before is still on its way.
        while (await self.expect(wire.TableStatus)).table != table.table:
            pass

    async def join(self, table: str, token: str | None = None) -> None:
        await self.send(wire.Join(table, token, self.witness.last_receipt))
        status = await self.expect(wire.TableStatus)
        if token is not None and status.you is not None:
            self.seated = wire.Seated(table, status.you, token)
        if status.stage in (Stage.PLAYING, Stage.SIDEBOARDING, Stage.OVER) and status.games:
            await self.expect(wire.Snapshot)

    async def answer(self, prompt: int, picks: Picks = (), *, cancel: bool = False) -> None:
        self._answered = prompt
        await self.send(AnswerPrompt(prompt, picks, cancel))

    async def set_stops(self, stops: Stops) -> None:
        await self.send(ChangeStops(stops))

    async def concede(self) -> None:
        await self.send(ConcedeGame())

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

    async def play_match(self, bot: Bot) -> None:
        """Every game, with the same deck, until `status.result` is there."""
        while True:
            await self.play(bot)
            while self.status.stage is Stage.PLAYING:
                await self.expect(wire.TableStatus)
            if self.status.result:
                return
            if self.status.stage is Stage.SIDEBOARDING:
                await self.send(wire.Sideboard())
            while self.view.status.winners is not None:
                if isinstance(await self.receive(), wire.TableStatus) and self.status.result:
                    return
