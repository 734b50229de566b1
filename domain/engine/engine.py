"""Runs the rules on inputs. Everything outside `domain` drives a game through this."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from domain.engine.admission import Refusal as Refusal
from domain.engine.admission import Refused as Refused
from domain.engine.admission import admit, admit_start
from domain.engine.by_hand import manual_step
from domain.engine.forks import begin_fork
from domain.engine.game import Game
from domain.engine.guessing import Guess, suppose
from domain.engine.index import Index
from domain.engine.loops import is_mandatory
from domain.engine.prompts import Picks, Procedure, Prompt
from domain.engine.reversal import Reversal
from domain.engine.shortcuts import RecentAnswers, answer_for
from domain.engine.start import start_game
from domain.engine.takebacks import checkpoint_at, is_checkpoint, worked_out
from domain.events import inputs
from domain.events.base import Event
from domain.events.by_hand import CardAssisted
from domain.events.game import Asked, CardsPinned, Conceded, Decision, Forfeited, GameEnded, Reason, Returned, StopsSet
from domain.events.move import Move
from domain.events.shortcuts import LoopBegan
from domain.events.terms import Purpose
from domain.events.upcasting import alike
from domain.events.values import Card
from domain.oracle import reader
from domain.oracle.assisted import wholly_by_hand
from domain.rules.continuous import recomputing
from domain.rules.turn.leaving import GameOver, decide, lose
from domain.rules.turn.priority import give_priority, settle
from domain.rules.turn.structure import take_turns
from domain.state.fold import as_of, fold, replay
from domain.state.state import State

_PLAYING_ON = (inputs.Answer, inputs.Repeat, inputs.ByHand, inputs.Correct, inputs.SetStops)


class Progress(Struct, frozen=True):
    """With the state after event number `rested`, all that it takes to have an engine at the same prompt."""

    rested: int
    key: bytes
    inputs: tuple[inputs.Input | Guess, ...]
    cards: tuple[Card, ...] = ()
    past: Sequence[Event] = ()


class Engine:
    """After any exception but `Refused`, resume a new one from the stored moves."""

    def __init__(
        self,
        key: bytes,
        cards: Iterable[Card] = (),
        state: State | None = None,
        *,
        past: Sequence[Event] = (),
        diverged: bool = False,
    ) -> None:
        """A game starts from `cards` or, if it is a fork, from `past`."""
        self._cards, self._past = tuple(cards), past
        # A diverged game reads no card, so it can still record the end of one whose cards make the engine fail.
        self._set_up(Game(state or State(), reader, key, Index(State(), reader) if diverged else None), diverged)

    def _set_up(self, game: Game, diverged: bool) -> None:
        self._game, self.state = game, game.state
        self.prompt: Prompt | None = None
        self.diverged = diverged
        """The moves since the last checkpoint were not reproduced. Nothing can be answered until the game has gone
        back to one."""
        self.recent_answers = RecentAnswers(self.state)
        self._procedure: Procedure[None] | None = None
        self._rested = len(self.state.log)
        """The last event after which no procedure was half done."""
        self._inputs: list[inputs.Input | Guess] = []
        """Those since then."""
        self._origin: Engine | None = None
        """A copy of this as it was then, once one has been needed. It never goes on, so branches share it."""

    @classmethod
    def opening(cls, key: bytes, first: Move) -> "Engine":
        """One that is ready to make a recorded first move again."""
        if isinstance(first.input, inputs.Start) and first.input.fork:
            return cls(key, past=first.events[: first.input.fork.at])
        return cls(key, (card for event in first.events if isinstance(event, CardsPinned) for card in event.cards))

    @property
    def game(self) -> Game:
        """For questions about the position, which change nothing."""
        return self._game

    @staticmethod
    def settled(moves: Sequence[Move]) -> int:
        """How many of the moves lead to the last checkpoint, or to the end of the game."""
        if moves and isinstance(moves[-1].events[-1], GameEnded):
            return len(moves)
        return next((n for n in range(len(moves), 0, -1) if is_checkpoint(moves[n - 1].events[-1])), 0)

    @classmethod
    def resume(cls, key: bytes, moves: Sequence[Move], settled: State | None = None) -> "Engine":
        """Folds to the last checkpoint, unless the caller has, and feeds in every input recorded since."""
        folded = cls.settled(moves)
        # To fail on moves that were once made is to diverge. The fault shows again, and is reported, in `Recover`.
        with suppress(Exception):
            events = (event for move in moves[:folded] for event in move.events)
            engine = cls(key, (), settled or replay(events)) if folded else cls.opening(key, moves[0])
            engine._restart()
            if all(alike(engine.apply(move.input), move.events) for move in moves[folded:]):
                return engine
        return cls(key, (), replay(event for move in moves for event in move.events), diverged=True)

    def branch(self) -> "Engine":
        """Another engine at the same prompt. Both can go on, and neither sees the other's events.

        A waiting procedure cannot be copied, so the branch is taken at the last checkpoint and given the inputs since.
        """
        if self._origin is None:
            self._origin = self._as_it_rested() if self._inputs else self._copy()
        branch = self._origin._copy()
        branch._origin = self._origin
        if self._origin.prompt:
            branch._restart()
        branch._repeat(self._inputs)
        return branch

    def progress(self) -> Progress:
        progress = Progress(self._rested, self._game.key, tuple(self._inputs))
        return progress if self._rested else replace(progress, cards=self._cards, past=self._past)

    @classmethod
    def at(cls, rested: State, progress: Progress) -> "Engine":
        engine = cls(progress.key, progress.cards, rested, past=progress.past)
        engine._restart()
        engine._repeat(progress.inputs)
        return engine

    def _repeat(self, steps: Iterable[inputs.Input | Guess]) -> None:
        for step in steps:
            if isinstance(step, Guess):
                self._suppose(step)
            else:
                self.apply(step)

    def guessing(self, guess: Guess) -> "Engine":
        """A branch in which the hidden cards and the random stream are as guessed."""
        branch = self.branch()
        branch._suppose(guess)
        return branch

    def _suppose(self, guess: Guess) -> None:
        suppose(self._game, guess)
        if self.prompt and self.prompt.purpose is Purpose.PRIORITY:
            self._origin = None
            if self._game.offered is None:
                self._restart()
        else:
            self._inputs.append(guess)

    def _copy(self) -> "Engine":
        """Without its procedure."""
        copy = object.__new__(Engine)
        copy._set_up(self._game.copy(), self.diverged)
        copy._cards, copy._past, copy.prompt = self._cards, self._past, self.prompt
        return copy

    def _as_it_rested(self) -> "Engine":
        return Engine.at(as_of(self.state, self._rested), replace(self.progress(), inputs=()))

    def _restart(self) -> None:
        """At a checkpoint, whose question is already in the log."""
        if self.state.priority is not None:
            self._procedure = take_turns(self._game)
            self.prompt = self._addressed(next(self._procedure))

    def _addressed(self, prompt: Prompt) -> Prompt:
        """To whoever controls its player."""
        if prompt.seat not in self.state.controlled or (decider := self.state.decider(prompt.seat)) == prompt.seat:
            return prompt
        return replace(prompt, seat=decider, acting_for=prompt.seat)

    def close(self) -> None:
        """Drops the waiting procedure, which refers back to this: the state is then freed without the collector."""
        self._procedure = None

    def apply(self, input: inputs.Input) -> tuple[Event, ...]:
        self._check(input)
        before = len(self.state.log)
        if self.diverged and self._origin is None:
            self._origin = self._copy()  # The log does not say that it had diverged.
        self._move(input)
        if self.prompt is None or self.prompt.purpose is Purpose.PRIORITY:
            self._rested, self._inputs, self._origin = len(self.state.log), [], None
        else:
            self._inputs.append(input)
        return tuple(self.state.log[before:])

    def _check(self, input: inputs.Input) -> None:
        state = self.state
        if state.winners is not None:
            raise Refused(Refusal.GAME_OVER, "the game is over")
        if isinstance(input, inputs.Start) == bool(state.log):
            raise Refused(Refusal.NOT_NOW, "the game has already started" if state.log else "the game has not started")
        if self.diverged and isinstance(input, _PLAYING_ON):
            raise Refused(Refusal.NOT_NOW, "the game must first be recovered")
        if isinstance(input, inputs.Start):
            admit_start(input, self._cards, self._past)
        elif isinstance(input, inputs.Recover) and not self.diverged:
            raise Refused(Refusal.NOT_NOW, "nothing to recover")
        else:
            admit(input, self._game, self.prompt)

    def _move(self, input: inputs.Input) -> None:
        self._game.recorded = 0
        if isinstance(input, inputs.Notice):
            with self._game.because(0):
                self._game.record(worked_out(self.state, replace(input.event)))  # A copy, as emitting numbers it.
            return
        if isinstance(input, inputs.SetStops | inputs.Answer) and input.stops:
            with self._game.because(0):
                self._game.emit(StopsSet(input.seat, input.stops))
            if self.prompt and self.prompt.seat != input.seat:
                return  # To ask another player again would tell them, and spoil an answer on its way.
        try:
            prompt = self._accept(input)
            assert self._procedure is not None
            while (picks := answer_for(self._game, prompt)) is not None:
                prompt = self._procedure.send(picks)
        except GameOver:
            self.prompt, self.diverged = None, False
            return
        self.prompt = prompt = self._addressed(prompt)
        with self._game.because(0):
            number = self.state.questions[prompt.seat] + 1
            self._game.emit(Asked(prompt.seat, number, prompt.purpose, is_mandatory(self.state.history, prompt)))

    def _accept(self, input: inputs.Input) -> Prompt:
        """Hands the input to the waiting procedure, or starts a new one, and returns what that yields first."""
        picks: Picks | None = None
        if isinstance(input, inputs.ByHand) and self.prompt:
            input = replace(input, seat=self.prompt.player)
        match input:
            case inputs.Answer():
                assert self.prompt is not None
                self.recent_answers.add(self.prompt, picks := input.picks)
            case inputs.Repeat(seat, _, times, loop):
                assert self.prompt is not None
                self._game.record(LoopBegan(seat, loop, times))
                return self.prompt
            case inputs.ByHand() | inputs.Correct() if is_checkpoint(self.state.waiting):
                self._procedure, self._game.offered = self._step_in(input), None
            case inputs.ByHand() | inputs.Correct():
                self._game.pending_step = manual_step(self._game, input)
            case inputs.Assist(card):
                self._recover(Reason.FAULT, CardAssisted(wholly_by_hand(self.state.cards[card])))
            case inputs.Start(fork=inputs.Fork() as fork):
                self._fork(input, fork)
            case inputs.Start():
                self._procedure = self._play(input)
            case inputs.Concede(seat):
                self._leave(Conceded(seat))
            case inputs.Forfeit(seat, why):
                self._leave(Forfeited(seat, why))
            case inputs.Decide(winners, why, judge):
                with self._game.because(0):
                    decide(self._game, winners, why, judge)
            case inputs.Rewind(to, str(judge)):
                self._return(Returned(to, Reason.JUDGE, judge=judge))
            case inputs.Rewind(to, int(seat)):
                self._return(Returned(to, Reason.TAKEBACK, seat))
            case inputs.Recover():
                self._recover()
        assert self._procedure is not None
        if isinstance(input, inputs.Answer) and input.cancel:
            return self._procedure.throw(Reversal(Reason.CANCELLED))
        return self._procedure.send(picks)

    def _play(self, start: inputs.Start) -> Procedure[None]:
        yield from start_game(self._game, start, self._cards)
        yield from take_turns(self._game)

    def _leave(self, event: Conceded | Forfeited) -> None:
        if self.diverged and len(self.state.teams_of(self.state.in_turn_order())) > 2:
            self._recover()
        with self._game.because(0):
            left = self._game.emit(event)
        with self._game.because(left):
            lose(self._game, {event.player: "104.3a"})

    def _step_in(self, input: inputs.ByHand | inputs.Correct) -> Procedure[None]:
        """After a player's manual step, as after any action, the others must pass again."""
        yield from manual_step(self._game, input)
        if isinstance(input, inputs.ByHand):
            yield from give_priority(self._game, input.seat)
        yield from self._go_on()

    def _fork(self, start: inputs.Start, fork: inputs.Fork) -> None:
        for event in self._past:
            fold(self.state, event)
        self._game = Game(self.state, reader, self._game.key)
        begin_fork(self._game, start, fork)
        self._procedure = self._go_on()

    def _recover(self, reason: Reason = Reason.ENGINE_CHANGED, *then: Event) -> None:
        if (checkpoint := checkpoint_at(self.state, len(self.state.log))) is None:
            decide(self._game, (), Decision.NO_RESULT)  # Not a turn has been taken: there is nothing to return to.
        self._return(Returned(checkpoint, reason), *then)

    def _return(self, *events: Event) -> None:
        """Drops the waiting procedure, and with it all that the old `Game` remembered of it."""
        state = self.state
        with self._game.because(0):
            for event in events:
                self._game.record(event)
        self._game, self.diverged = Game(state, reader, self._game.key), False
        if state.history.this_game(CardAssisted):  # That stands, but what the layers made of it may not.
            recomputing.refresh(self._game, sorted(state.objects))
        self._procedure = self._go_on()

    def _go_on(self) -> Procedure[None]:
        state = self.state
        seat = state.priority
        if seat is not None and ((yield from settle(self._game)) or state.players[seat].lost):
            yield from give_priority(self._game, seat)
        yield from take_turns(self._game)
