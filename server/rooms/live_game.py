"""A game in memory: its engine, its chain, and what each audience has been shown."""

import asyncio
import time
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from domain.events.inputs import Answer, Concede, Input, SetStops
from domain.events.move import Move
from domain.events.terms import Seat
from domain.rules.engine import Engine
from projections.view import Viewpoint
from projections.viewer import NO_CHANGE, Replay, Viewer, states
from server.prompts import WirePrompt, wire_prompt
from server.protocol.replies import Moment, Snapshot, Update
from server.rooms.host import Host, now
from server.rooms.members import encode
from server.starters import pin_starters
from server.store.game import Game
from server.store.table import TableGame
from server.trust.chain import Chain
from server.trust.statements import Receipt, Signed
from server.trust.tape import read_moves

SLICE_SECONDS = 0.004
"""How long one table may keep the event loop. Giving it back at every chance would slow ordinary moves."""


async def _in_slices(work: Iterable[object]) -> None:
    end = time.monotonic() + SLICE_SECONDS
    for _ in work:
        if time.monotonic() > end:
            await asyncio.sleep(0)
            end = time.monotonic() + SLICE_SECONDS


class Outcome(Struct):
    """A move that is not stored yet, and what to tell each audience once it is."""

    line: bytes
    updates: dict[Viewpoint, Update]


class LiveGame:
    """It runs ahead of the store by one move at most. If that move is not stored, this object must be dropped."""

    def __init__(self, host: Host, entry: TableGame, chain: Chain, engine: Engine | None) -> None:
        self._host = host
        self._entry = entry
        self._replays: dict[Viewpoint, Replay] = {}
        self.chain = chain
        self.engine = engine
        """None for a game that was loaded finished, which needs no rules."""
        self.viewers: dict[Viewpoint, Viewer] = {}
        self.asked: Seat | None = None
        self.prompt: WirePrompt | None = None

    @classmethod
    def new(cls, host: Host, entry: TableGame, header: bytes) -> Self:
        """Ready for its Start."""
        seats = entry.committed.start.seats
        cards = pin_starters(name for seat in seats for name in seat.deck)
        game = cls(host, entry, Chain(entry.secret, header), Engine(entry.secret.stream_key(entry.nonces), cards))
        game.viewers = {seat: Viewer(seat) for seat in range(len(seats))}
        return game

    @classmethod
    async def load(cls, host: Host, entry: TableGame, stored: Game) -> Self:
        moves = read_moves(stored.lines)
        engine = None if entry.sealed else Engine.resume(entry.secret.stream_key(entry.nonces), moves)
        game = cls(host, entry, Chain(entry.secret, stored.header, stored.lines), engine)
        if engine:
            await game._catch_up(list(range(len(entry.nonces))), moves)
            if not engine.diverged:
                game._ask(engine)
        return game

    async def play(self, input: Input) -> Outcome:
        """Refused changes nothing. Viewers advance here, before the move is stored, so their faults cost only it."""
        engine = self.engine
        assert engine is not None
        state = engine.state
        before, turn, was_asked, old_prompt = len(state.log), state.turn, self.asked, self.prompt
        await _in_slices(engine.run(input))
        line = encode(Move(self.chain.moves + 1, now(), input, tuple(state.log[before:])))  # type: ignore[arg-type]
        accepted = self.chain.add(line).decode()
        shown = {viewpoint: viewer.advance(state) for viewpoint, viewer in self.viewers.items()}
        self._ask(engine)

        actor = input.seat if isinstance(input, Answer | SetStops | Concede) else None
        over = state.winners is not None
        head = self.chain.head.hex()
        updates = {}
        for viewpoint, news in shown.items():
            prompt = self.prompt if viewpoint == self.asked else None
            if news or viewpoint == actor or prompt != (old_prompt if viewpoint == was_asked else None):
                updates[viewpoint] = Update(
                    self.viewers[viewpoint].moment,
                    news.patch if news else NO_CHANGE,
                    head,
                    news.lines if news else (),
                    prompt,
                    accepted if viewpoint == actor else None,
                    self._receipt(viewpoint, final=over) if over or state.turn != turn else None,
                )
        return Outcome(line, updates)

    async def follow(self, viewpoint: Viewpoint) -> Viewer:
        """From now on each move has an update for that audience."""
        if viewpoint not in self.viewers:
            await self._catch_up([viewpoint], self._stored_moves())
        return self.viewers[viewpoint]

    async def snapshot(self, viewpoint: Viewpoint) -> Snapshot:
        viewer = await self.follow(viewpoint)
        prompt = self.prompt if viewpoint == self.asked else None
        receipt = self._receipt(viewpoint, final=self._entry.sealed is not None)
        return Snapshot(viewer.moment, viewer.view, viewer.history, self.chain.head.hex(), prompt, receipt)

    def seek(self, viewpoint: Viewpoint, moment: int) -> Moment:
        """A replay is kept while the game goes on, until somebody seeks past its end."""
        replay = self._replays.get(viewpoint)
        live = self.viewers.get(viewpoint)
        if replay is None or (live and replay.moments < min(moment, live.moment)):
            replay = self._replays[viewpoint] = Replay(viewpoint, self._stored_moves())
        moments = live.moment if live else replay.moments
        moment = min(max(moment, 1), moments)
        return Moment(moment, moments, replay.view(moment), replay.history(moment))

    def _ask(self, engine: Engine) -> None:
        if (prompt := engine.prompt) is None:
            self.asked = self.prompt = None
        else:
            self.asked, self.prompt = prompt.seat, wire_prompt(prompt, engine.state, self.viewers[prompt.seat])

    def _receipt(self, viewpoint: Viewpoint, *, final: bool) -> Signed | None:
        if not isinstance(viewpoint, int) or (nonce := self._entry.nonces[viewpoint]) is None:
            return None
        turn, answers = self.viewers[viewpoint].view.status.turn, self.chain.answers[viewpoint].hex()
        receipt = Receipt(self._entry.id, viewpoint, turn, self.chain.head.hex(), nonce, answers, final)
        return self._host.signer.sign(receipt)

    async def _catch_up(self, viewpoints: list[Viewpoint], moves: list[Move]) -> None:
        viewers = {viewpoint: Viewer(viewpoint) for viewpoint in viewpoints}
        await _in_slices(viewer.advance(state) for state in states(moves) for viewer in viewers.values())
        self.viewers |= viewers

    def _stored_moves(self) -> list[Move]:
        stored = self._host.store.game(self._entry.id)
        assert stored is not None
        return read_moves(stored.lines[: self.chain.moves])
