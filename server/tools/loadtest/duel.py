"""One game of a load test, with a socket for each seat."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import TypeAlias

from server.bots.random_policy import RandomPolicy
from server.client import Client
from server.client.witness import Dishonest
from server.protocol.frames import Error
from server.protocol.prompts import WirePrompt
from server.protocol.table import SeatPlan, Snapshot, Update
from server.system.rejections import ErrorCode, Rejected
from server.tools.loadtest.load import TIMEOUT_SECONDS, Load, is_passing
from server.tools.loadtest.memory import Memory

_LATE = (ErrorCode.STALE_PROMPT, ErrorCode.OUT_OF_TURN)
"""An answer from the socket before may arrive after the one that was sent in its place."""
_REST_SECONDS = 0.1


class Forgotten(Exception):
    """The server lacks a move that it told of."""


class Stuck(Exception):
    """The server can be reached, but the game does not go on."""


class Seat:
    def __init__(self, load: Load, seed: str) -> None:
        self.client = Client()
        self.memory = Memory()
        self._load = load
        self._bot = RandomPolicy(Random(seed))
        self._answered: WirePrompt | None = None
        self._sent_at = 0.0
        self.answers = 0

    async def rejoin(self) -> None:
        client, self._answered = self.client, None
        self.drop()
        await client.connect(self._load.url)
        client.history, client.head, client.prompt = [], "", None
        try:
            await client.join(client.seated.table, client.seated.token)
        except (Rejected, Dishonest) as error:
            if is_passing(error):
                raise
            self.memory.compare(client.history, client.head)
            if not self.memory.lost:
                self.memory.disown_last_answer()
            if not self.memory.lost:
                raise
        else:
            self.memory.compare(client.history, client.head)

    async def play(self, until: "Goal", silence: asyncio.Timeout) -> None:
        client = self.client
        while client.view.status.winners is None and not until(self):
            if (prompt := client.prompt) and not (self._answered and self._answered.number == prompt.number):
                await self._answer(prompt, silence)
            match await client.receive():
                case Update() as update:
                    self.memory.note(update)
                    if update.accepted:
                        self.answers += 1
                        self._load.latencies.append(time.perf_counter() - self._sent_at)
                case Snapshot(history=history, head=head):
                    self.memory.compare(history, head)
                case Error(ErrorCode.RATE_LIMITED):
                    self._answered = None
                    await asyncio.sleep(_REST_SECONDS)
                case Error(code, message) if code not in _LATE:
                    raise Rejected(code, message)

    def drop(self) -> None:
        with suppress(AttributeError):
            self.client.socket.transport.abort()

    async def _answer(self, prompt: WirePrompt, silence: asyncio.Timeout) -> None:
        delay = self._load.delay()
        if not silence.expired():
            silence.reschedule(asyncio.get_running_loop().time() + delay + TIMEOUT_SECONDS)
        if delay:
            await asyncio.sleep(delay)
        picks = self._bot.decide(prompt, self.client.view)
        self._answered, self._sent_at = prompt, time.perf_counter()
        await self.client.answer(prompt.number, picks)


Goal: TypeAlias = Callable[[Seat], bool]


class Duel:
    def __init__(self, load: Load, number: int, decks: Sequence[str]) -> None:
        self._load, self._number, self._decks = load, number, decks
        self.seats: list[Seat] = []

    async def begin(self) -> None:
        await self._load.persist(self._new_table)
        await self.play(until=lambda seat: seat.memory.begun)

    async def play(self, until: Goal = lambda seat: False) -> None:
        """Both seats compare before either answers again, so that no new move can stand in for a lost one."""
        heard_at, heard = time.monotonic(), -1
        while not await self._reaches(until):
            if heard != self._answers():
                heard_at, heard = time.monotonic(), self._answers()
            elif time.monotonic() > heard_at + TIMEOUT_SECONDS:
                raise Stuck(f"the server took no move for {TIMEOUT_SECONDS} s")
            else:
                await asyncio.sleep(_REST_SECONDS)
            self._load.reconnections += 1
            await self._load.persist(self._rejoin)
            if any(seat.memory.lost for seat in self.seats):
                raise Forgotten("the server lost moves")

    def leave(self) -> None:
        for seat in self.seats:
            seat.drop()

    def tally(self) -> None:
        if begun := [seat.client for seat in self.seats if seat.memory.begun]:
            self._load.games.append(begun[0].status.game or begun[0].seated.table)
            self._load.finished += begun[0].view.status.winners is not None
            self._load.lost_moves += len({head for seat in self.seats for head in seat.memory.lost})

    def _answers(self) -> int:
        return sum(seat.answers for seat in self.seats)

    async def _new_table(self) -> None:
        """A seat whose token never arrived cannot be had back, so an interrupted table is left for a new one."""
        self.leave()
        self.seats = [Seat(self._load, f"{self._number} {place}") for place in range(len(self._decks))]
        for seat in self.seats:
            await seat.client.connect(self._load.url)
        table = await self.seats[0].client.create_table(*(SeatPlan() for _ in self.seats))
        for seat, deck in zip(self.seats, self._decks, strict=True):
            await seat.client.take_seat(table, f"Load test {self._number}", deck, self._load.stops)

    async def _rejoin(self) -> None:
        for seat in self.seats:
            await seat.rejoin()

    async def _reaches(self, goal: Goal) -> bool:
        """False if the game was interrupted first."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS) as silence, asyncio.TaskGroup() as group:
                for seat in self.seats:
                    group.create_task(seat.play(goal, silence))
        except TimeoutError:
            return False
        except ExceptionGroup as errors:
            for error in errors.exceptions:
                if not is_passing(error):
                    raise error from None
            return False
        return True
