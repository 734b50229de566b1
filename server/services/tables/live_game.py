"""A game in memory: its engine, its chain, and what each audience has been shown."""

import asyncio
import weakref
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.engine.by_hand.own_words import with_references
from domain.engine.engine import Engine
from domain.engine.forks import fork_of
from domain.events.base import Event
from domain.events.game import Returned
from domain.events.inputs import Answer, ByHand, Correct, Fork, Input, Start
from domain.events.move import Move
from domain.events.terms import Seat
from domain.events.values import Card
from domain.state.state import State
from projections.clocks import Clocks
from projections.motions import Motions
from projections.recent_events import RecentEvents
from projections.view import Viewpoint
from projections.viewer import NO_CHANGE, Viewer, states
from server.model.game import Game
from server.model.records import DomainEvent
from server.model.table import TableGame
from server.protocol.frames import encode
from server.protocol.prompts import WirePrompt, wire_prompt
from server.protocol.table import Snapshot, Update
from server.services.host import Host
from server.services.tables.clock_readings import clock_reading
from server.services.tables.receipts import sign_receipt
from server.services.tables.typed_words import TypedWords
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.chain import Chain
from server.trust.statements import Signed
from server.trust.tape import read_moves
from server.trust.texts import REFERENCE, Text, first_move_to_store, named, names_in, playable_move, references_in
from server.work.long_json import TooLong, encode_in_parts
from server.work.loop import free_in_slices, on_loop
from server.work.suspending import Budget, OverBudget, in_slices

MOVE_BUDGET = Budget(cpu_seconds=20, memory_mib=80)
"""For a move's rules, and again for what it shows."""
LONGEST_MOVE_MIB = 4
"""As stored. Hashing, storing and reading a move are each one call, which cannot give way."""
LONGEST_UPDATE_MIB = 8
_INPUTS_REPEATED = 8
"""Of a seat's own, in its snapshot: more than a client has on their way when its socket breaks."""
_LARGE = 200
"""Events in a move, or objects in play, from which its JSON could take long to write."""

ManualInput = TypeVar("ManualInput", ByHand, Correct)


async def read_fork(host: Host, fork: Fork | None) -> tuple[Fork | None, tuple[Event, ...]]:
    """With its past, both in today's format."""
    if fork is None:
        return None, ()
    lines = (await _stored_game(host, fork.game)).lines
    found = await in_slices(lambda: fork_of(fork.game, read_moves(lines), fork.at))
    assert found is not None
    return found


async def _stored_game(host: Host, game: str) -> Game:
    stored = await on_loop(host.store.reading_game(game))
    assert stored is not None
    return stored


def _encode_long(value: object, most_mib: int, where: str) -> bytes:
    try:
        return encode_in_parts(value, most_mib * 2**20)
    except TooLong:
        raise OverBudget(f"more than {most_mib} MiB {where}") from None


def is_large(snapshot: Snapshot) -> bool:
    """Whether it could take long to write. A short log can make a large view, as one event can make many tokens."""
    view = snapshot.view
    return max(len(view.objects), len(view.faces), len(snapshot.history) // 5) > _LARGE


class Outcome(Struct):
    """A move that is not stored yet, and what to tell each audience once it is."""

    move: Move
    line: bytes
    updates: dict[Viewpoint, bytes]
    texts: list[DomainEvent]
    """The words that it is the first to refer to."""


class LiveGame:
    """It runs ahead of the store by one move at most. If that move is not stored, this object must be dropped."""

    def __init__(self, host: Host, entry: TableGame, chain: Chain, texts: Iterable[Text]) -> None:
        self._host = host
        self.words = TypedWords(texts, inherited=entry.committed.start.fork is not None)
        self._texts = self.words.texts
        """The engine and the viewers have the names, and only the stored first move has references."""
        self._past: tuple[Event, ...] = ()
        """A fork's, until its first move is made."""
        self._entry = entry
        self._known_moves: dict[Viewpoint, int] = {}
        """The last move that each audience made or saw something of. A later head would tell it of hidden moves."""
        self._accepted: dict[Viewpoint, deque[bytes]] = defaultdict(lambda: deque(maxlen=_INPUTS_REPEATED))
        self._as_of: int | None = None
        self.chain = chain
        self.engine: Engine | None = None
        """None for a game that was loaded finished, which needs no rules."""
        self.viewers: dict[Viewpoint, Viewer] = {}
        self.clocks = Clocks()
        self.motions = Motions()
        self.weights: Counter[Seat | None] = Counter()
        """For each seat, what its own moves cost to store and to load again, in bytes."""
        self.size = 0
        """Of its stored moves, in bytes."""
        self.asked: Seat | None = None
        self.prompt: WirePrompt | None = None

    @classmethod
    async def new(cls, host: Host, entry: TableGame, header: bytes, cards: list[Card]) -> Self:
        """Ready for its Start."""
        start = entry.committed.start
        seats, (_, past) = start.seats, await read_fork(host, start.fork)
        texts = host.store.texts(filter(REFERENCE.fullmatch, names_in(start)))
        if start.fork:
            texts += (await _stored_game(host, start.fork.game)).texts
        game = cls(host, entry, Chain(entry.secret, header), texts)
        game._past, named_past = past, [named(game._texts, each) for each in past]
        game._run_on(Engine(entry.secret.stream_key(entry.nonces), cards, past=named_past))
        game.viewers = {seat: Viewer(seat) for seat in range(len(seats))}
        return game

    @classmethod
    async def load(cls, host: Host, entry: TableGame, stored: Game) -> Self:
        game = cls(host, entry, Chain(entry.secret, stored.header), stored.texts)
        await in_slices(lambda: game._resume(stored.lines))
        return game

    def _resume(self, lines: list[bytes]) -> None:
        for line in lines:
            self._link(line)
        for line in lines[1:]:
            self.words.note(line)
        self.size = sum(map(len, lines))
        if self._entry.sealed:
            return
        moves, nonces = self._playable(lines), self._entry.nonces
        for move, line in zip(moves, lines, strict=True):
            self._note(move, line)
        folded = self._catch_up(list(range(len(nonces))), moves)
        # The state after all the moves serves again if they end at a checkpoint, as most do.
        settled = folded if Engine.settled(moves) == len(moves) else None
        self._run_on(engine := Engine.resume(self._entry.secret.stream_key(nonces), moves, settled))
        if not engine.diverged:
            self._ask(engine)

    @contextmanager
    def as_of(self, at: int) -> Iterator[None]:
        """Dates the moves that a reading of the time has called for. The machine's clock may be set back meanwhile."""
        self._as_of = at
        try:
            yield
        finally:
            self._as_of = None

    async def play(self, input: Input, audiences: Collection[Viewpoint]) -> Outcome:
        """Refused changes nothing. Viewers advance here, before the move is stored, so their faults cost only it."""
        engine = self.engine
        assert engine is not None
        before, turn = len(engine.state.log), engine.state.turn
        shown = named(self._texts, input) if isinstance(input, Start) else input
        await in_slices(lambda: engine.apply(shown), MOVE_BUDGET)
        if self._host.committer.crowded:
            await asyncio.sleep(0)  # Tables then run their rules together and their views together, with warm caches.
        return await in_slices(lambda: self._outcome(engine, input, before, turn, audiences), MOVE_BUDGET)

    def _outcome(
        self, engine: Engine, input: Input, before: int, turn: int, audiences: Collection[Viewpoint]
    ) -> Outcome:
        state, was_asked, old_prompt = engine.state, self.asked, self.prompt
        recent = RecentEvents(state, before)
        move = Move(self.chain.moves + 1, self._as_of or now(), input, tuple(recent.events))
        large = max(len(move.events), len(state.battlefield), len(state.stack)) > _LARGE
        stored = move
        if isinstance(input, Start):
            stored, self._past = first_move_to_store(move, input, self._past), ()
        line = _encode_long(stored, LONGEST_MOVE_MIB, "of the game's log") if large else encode(stored)
        accepted = self._link(line).decode()
        texts = [] if isinstance(input, Start) else self.words.note(line)
        self.size += len(line)
        self._note(move, line)
        shown = {viewpoint: viewer.follow(recent) for viewpoint, viewer in self.viewers.items()}
        self._ask(engine)

        actor, over = self.chain.actors[-1], state.winners is not None
        updates, clocks = {}, clock_reading(self.clocks, move.at)
        for viewpoint, news in shown.items():
            prompt = self.prompt if viewpoint == self.asked else None
            if news or viewpoint == actor:
                self._known_moves[viewpoint] = move.number
            changed = news or viewpoint == actor or prompt != (old_prompt if viewpoint == was_asked else None)
            if changed and viewpoint in audiences:
                update = Update(
                    self.viewers[viewpoint].moment,
                    news.patch if news else NO_CHANGE,
                    self._head(viewpoint),
                    news.lines if news else (),
                    prompt,
                    own := accepted if viewpoint == actor else None,
                    self._receipt(viewpoint, state.winners) if over or state.turn != turn else None,
                    clocks,
                )
                if self.words.in_use:
                    update = replace(self.words.shown(update), accepted=own)
                updates[viewpoint] = _encode_long(update, LONGEST_UPDATE_MIB, "to show") if large else encode(update)
        return Outcome(self.words.shown(move), line, updates, texts)

    async def follow(self, viewpoint: Viewpoint) -> Viewer:
        """From now on each move has an update for that audience."""
        if viewpoint not in self.viewers:
            moves = await self._playable_moves()
            free_in_slices(work := lambda: self._catch_up([viewpoint], moves), moves)
            await in_slices(work)
        return self.viewers[viewpoint]

    async def snapshot(self, viewpoint: Viewpoint) -> Snapshot:
        viewer = await self.follow(viewpoint)
        prompt = self.prompt if viewpoint == self.asked else None
        receipt = self._receipt(viewpoint, self._entry.sealed.winners if self._entry.sealed else None)
        head, clocks = self._head(viewpoint), clock_reading(self.clocks, now())
        accepted = tuple(text.decode() for text in self._accepted.get(viewpoint, ()))
        snapshot = Snapshot(viewer.moment, viewer.view, viewer.history, head, prompt, receipt, clocks)
        return replace(self.words.shown(snapshot), accepted=accepted)

    @property
    def state(self) -> State:
        assert self.engine is not None
        return self.engine.state

    @property
    def over(self) -> bool:
        return self.engine is None or self.engine.state.winners is not None

    def still_playing(self, seats: Iterable[Seat]) -> list[Seat]:
        return [seat for seat in seats if self.engine and not self.state.players[seat].lost]

    def _run_on(self, engine: Engine) -> None:
        self.engine = engine
        weakref.finalize(self, engine.close)
        free_in_slices(self, engine.state.log)

    def _link(self, line: bytes) -> bytes:
        accepted = self.chain.add(line)
        if (seat := self.chain.actors[-1]) is not None:
            self._accepted[seat].append(accepted)
        return accepted

    def _note(self, move: Move, line: bytes) -> None:
        # A return copies the board and reads the events that it goes back over. The log so far bounds both.
        returns = sum([event.n for event in move.events if type(event) is Returned])
        # Whatever resolves after a pass may be another player's doing.
        passed = isinstance(move.input, Answer) and not (move.input.picks or move.input.stops or returns)
        self.weights[None if passed else self.chain.actors[move.number]] += len(line) + 4 * returns
        self.clocks.add(move)
        self.motions.add(move)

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

    def _catch_up(self, viewpoints: list[Viewpoint], moves: list[Move]) -> State:
        viewers, folded = {viewpoint: Viewer(viewpoint) for viewpoint in viewpoints}, State()
        for move, state in zip(moves, states(moves, folded), strict=True):
            recent = RecentEvents(state, len(state.log) - len(move.events))
            for viewpoint, viewer in viewers.items():
                if viewer.follow(recent) or viewpoint == self.chain.actors[move.number]:
                    self._known_moves[viewpoint] = move.number
        self.viewers |= viewers
        return folded

    async def stored_moves(self) -> list[Move]:
        """For showing."""
        moves = await self._playable_moves()
        return await in_slices(lambda: list(map(self.words.shown, moves)))

    async def _playable_moves(self) -> list[Move]:
        lines = (await _stored_game(self._host, self._entry.id)).lines
        return await in_slices(lambda: self._playable(lines[: self.chain.moves]))

    def _playable(self, lines: list[bytes]) -> list[Move]:
        return [playable_move(self._texts, move) for move in read_moves(lines)]

    async def erasable(self, input: ManualInput, author: str | None) -> ManualInput:
        """With references in place of the author's own words."""
        engine, refer = self.engine, self.words.typed_by(author)
        assert engine is not None
        if references_in(encode(input.step)):
            raise Rejected(ErrorCode.MALFORMED, "a manual step takes words, and not a reference to them")
        return replace(input, step=await in_slices(lambda: with_references(engine.game, input, refer)))
