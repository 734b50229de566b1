"""A game in memory: its engine, its chain, and what each audience has been shown."""

import asyncio
import time
import weakref
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Self

from msgspec import Struct

from domain.events.base import Event
from domain.events.game import CardsPinned, Returned
from domain.events.inputs import Fork, Input
from domain.events.move import Move
from domain.events.terms import Seat
from domain.events.turn import TurnBegan
from domain.events.values import Card
from domain.oracle.cards import Unsupported, explain
from domain.rules.engine import Engine
from domain.rules.forks import fork_of
from domain.state.state import State
from projections.clocks import Clocks
from projections.motions import Motions
from projections.stretch import Stretch
from projections.view import Viewpoint
from projections.viewer import NO_CHANGE, Viewer, states
from server.clock import now
from server.prompts import WirePrompt, wire_prompt
from server.protocol.fairness import ClockReading
from server.protocol.frames import encode
from server.protocol.table import Snapshot, Update
from server.rooms.host import Host
from server.rooms.receipts import sign_receipt
from server.store.game import Game
from server.store.table import TableGame
from server.trust.chain import Chain
from server.trust.statements import Signed
from server.trust.tape import read_moves

SLICE_SECONDS = 0.004
"""How long one table may keep the event loop. Giving it back at every chance would slow ordinary moves."""


async def in_slices(work: Iterable[object]) -> None:
    end = time.monotonic() + SLICE_SECONDS
    for _ in work:
        if time.monotonic() > end:
            await asyncio.sleep(0)
            end = time.monotonic() + SLICE_SECONDS


async def _compile(cards: Iterable[Card]) -> None:
    """The engine would read a whole deck's text in one go. What it no longer understands is for it to report."""
    with suppress(Unsupported):
        await in_slices(map(explain, cards))


def _pinned(events: Iterable[Event]) -> Iterator[Card]:
    return (card for pins in events if isinstance(pins, CardsPinned) for card in pins.cards)


def _past(host: Host, fork: Fork | None) -> tuple[Event, ...]:
    if fork is None:
        return ()
    found = fork_of(fork.game, read_moves(host.store.game_lines(fork.game, 0)), fork.at)
    assert found is not None
    return found[1]


async def _resume(key: bytes, moves: list[Move], folded: State) -> Engine:
    """`folded` is the state after all the moves, which serves again if they end at a checkpoint, as most do."""
    await _compile(_pinned(moves[0].events))
    if (settled := Engine.settled(moves)) < len(moves):
        await in_slices(states(moves[:settled], folded := State()))
    return Engine.resume(key, moves, folded)


class Outcome(Struct):
    """A move that is not stored yet, and what to tell each audience once it is."""

    move: Move
    line: bytes
    updates: dict[Viewpoint, Update]


class LiveGame:
    """It runs ahead of the store by one move at most. If that move is not stored, this object must be dropped."""

    def __init__(self, host: Host, entry: TableGame, chain: Chain) -> None:
        self._host = host
        self._entry = entry
        self._known_moves: dict[Viewpoint, int] = {}
        """The last move that each audience made or saw something of. A later head would tell it of hidden moves."""
        self.chain = chain
        self.engine: Engine | None = None
        """None for a game that was loaded finished, which needs no rules."""
        self.viewers: dict[Viewpoint, Viewer] = {}
        self.clocks = Clocks()
        self.motions = Motions()
        self.weights: Counter[Seat | None] = Counter()
        """For each seat, what its own moves cost to store and to load again, in bytes."""
        self.asked: Seat | None = None
        self.prompt: WirePrompt | None = None

    @classmethod
    async def new(cls, host: Host, entry: TableGame, header: bytes, cards: list[Card]) -> Self:
        """Ready for its Start."""
        seats, past = entry.committed.start.seats, _past(host, entry.committed.start.fork)
        await _compile([*cards, *_pinned(past)])
        game = cls(host, entry, Chain(entry.secret, header))
        game._run_on(Engine(entry.secret.stream_key(entry.nonces), cards, past=past))
        game.viewers = {seat: Viewer(seat) for seat in range(len(seats))}
        return game

    @classmethod
    async def load(cls, host: Host, entry: TableGame, stored: Game) -> Self:
        game = cls(host, entry, Chain(entry.secret, stored.header, stored.lines))
        if not entry.sealed:
            moves = read_moves(stored.lines)
            for move, line in zip(moves, stored.lines, strict=True):
                game._note(move, line)
            folded = await game._catch_up(list(range(len(entry.nonces))), moves)
            game._run_on(engine := await _resume(entry.secret.stream_key(entry.nonces), moves, folded))
            if not engine.diverged:
                game._ask(engine)
        return game

    async def play(self, input: Input) -> Outcome:
        """Refused changes nothing. Viewers advance here, before the move is stored, so their faults cost only it."""
        engine = self.engine
        assert engine is not None
        state = engine.state
        before, turn, was_asked, old_prompt = len(state.log), state.turn, self.asked, self.prompt
        await in_slices(engine.run(input))
        # On a busy server, the tables then run their rules together and their views together, with warmer caches.
        await asyncio.sleep(0)
        stretch = Stretch(state, before)
        move = Move(self.chain.moves + 1, now(), input, tuple(stretch.events))  # type: ignore[arg-type]
        line = encode(move)
        accepted = self.chain.add(line).decode()
        self._note(move, line)
        shown = {viewpoint: viewer.follow(stretch) for viewpoint, viewer in self.viewers.items()}
        self._ask(engine)

        actor, over = self.chain.actors[-1], state.winners is not None
        updates, clocks = {}, self._reading(move.at)
        for viewpoint, news in shown.items():
            prompt = self.prompt if viewpoint == self.asked else None
            if news or viewpoint == actor:
                self._known_moves[viewpoint] = self.chain.moves
            if news or viewpoint == actor or prompt != (old_prompt if viewpoint == was_asked else None):
                updates[viewpoint] = Update(
                    self.viewers[viewpoint].moment,
                    news.patch if news else NO_CHANGE,
                    self._head(viewpoint),
                    news.lines if news else (),
                    prompt,
                    accepted if viewpoint == actor else None,
                    self._receipt(viewpoint, state.winners) if over or state.turn != turn else None,
                    clocks,
                )
        return Outcome(move, line, updates)

    async def follow(self, viewpoint: Viewpoint) -> Viewer:
        """From now on each move has an update for that audience."""
        if viewpoint not in self.viewers:
            await self._catch_up([viewpoint], self.stored_moves())
        return self.viewers[viewpoint]

    async def snapshot(self, viewpoint: Viewpoint) -> Snapshot:
        viewer = await self.follow(viewpoint)
        prompt = self.prompt if viewpoint == self.asked else None
        receipt = self._receipt(viewpoint, self._entry.sealed.winners if self._entry.sealed else None)
        head, clocks = self._head(viewpoint), self._reading(now())
        return Snapshot(viewer.moment, viewer.view, viewer.history, head, prompt, receipt, clocks)

    @property
    def state(self) -> State:
        assert self.engine is not None
        return self.engine.state

    @property
    def over(self) -> bool:
        return self.engine is None or self.engine.state.winners is not None

    def still_playing(self, seats: Iterable[Seat]) -> list[Seat]:
        return [seat for seat in seats if self.engine and not self.state.players[seat].lost]

    def turn_of(self, event: int) -> int:
        return sum(began.n <= event for began in self.state.history.this_game(TurnBegan))

    def _run_on(self, engine: Engine) -> None:
        self.engine = engine
        weakref.finalize(self, engine.close)

    def _note(self, move: Move, line: bytes) -> None:
        # Each return folds the log again, and an event takes as long to fold as four bytes do to read.
        refolded = sum(event.n for event in move.events if type(event) is Returned)
        self.weights[self.chain.actors[move.number]] += len(line) + 4 * refolded
        self.clocks.add(move)
        self.motions.add(move)

    def _reading(self, at: int) -> ClockReading | None:
        clocks = self.clocks
        return ClockReading(clocks.left(at), clocks.running, clocks.grace(at)) if clocks.setting else None

    def _head(self, viewpoint: Viewpoint) -> str:
        return self.chain.heads[self._known_moves[viewpoint]].hex()

    def _ask(self, engine: Engine) -> None:
        if (prompt := engine.prompt) is None:
            self.asked = self.prompt = None
        else:
            self.asked, self.prompt = prompt.seat, wire_prompt(prompt, engine.state, self.viewers[prompt.seat])

    def _receipt(self, viewpoint: Viewpoint, winners: tuple[Seat, ...] | None) -> Signed | None:
        known, turn = self._known_moves[viewpoint], self.viewers[viewpoint].view.status.turn
        return sign_receipt(self._host.signer, self._entry, self.chain, viewpoint, known, turn, winners)

    async def _catch_up(self, viewpoints: list[Viewpoint], moves: list[Move]) -> State:
        viewers, folded = {viewpoint: Viewer(viewpoint) for viewpoint in viewpoints}, State()

        def steps() -> Iterator[None]:
            for move, state in zip(moves, states(moves, folded), strict=True):
                stretch = Stretch(state, len(state.log) - len(move.events))
                for viewpoint, viewer in viewers.items():
                    if viewer.follow(stretch) or viewpoint == self.chain.actors[move.number]:
                        self._known_moves[viewpoint] = move.number
                yield

        await in_slices(steps())
        self.viewers |= viewers
        return folded

    def stored_moves(self) -> list[Move]:
        return read_moves(self._host.store.game_lines(self._entry.id, 0)[: self.chain.moves])
