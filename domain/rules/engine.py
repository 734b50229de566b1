"""Runs the rules on inputs. Everything outside `domain` drives a game through this."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import cast

from domain.events.game import Asked, CardsPinned, Conceded, GameEnded, Reason, Returned, StopsSet
from domain.events.inputs import Answer, Concede, Input, PlaceCounters, Recover, SetStops, Start
from domain.events.move import AnyEvent, Move
from domain.events.terms import MAX_PLAYERS, Purpose
from domain.events.values import Card
from domain.oracle import reader
from domain.rules.counters import AddCounters
from domain.rules.game import Game
from domain.rules.leaving import GameOver, end_game, lose
from domain.rules.priority import give_priority, settle
from domain.rules.prompts import Picks, Procedure, Prompt
from domain.rules.proposals import perform
from domain.rules.reversal import Reversal
from domain.rules.start import start_game
from domain.rules.turn import take_turns
from domain.state.fold import replay
from domain.state.state import State

RULES_VERSION = "2026-04.1"
"""The edition of the Comprehensive Rules, then a number that goes up whenever the same inputs give other events."""


class Refusal(StrEnum):
    GAME_OVER = "game_over"
    OUT_OF_TURN = "out_of_turn"
    STALE_PROMPT = "stale_prompt"
    ILLEGAL_ANSWER = "illegal_answer"
    NOT_NOW = "not_now"


class Refused(Exception):
    """The input was not accepted, and nothing has changed."""

    def __init__(self, refusal: Refusal, cause: str) -> None:
        super().__init__(cause)
        self.refusal = refusal


class Engine:
    """After any exception but `Refused`, resume a new one from the stored moves."""

    def __init__(self, key: bytes, cards: Iterable[Card] = (), state: State | None = None) -> None:
        self.state = state or State()
        self.prompt: Prompt | None = None
        self.diverged = False
        """The moves since the last checkpoint were not reproduced, and only `Recover` is accepted."""
        self._cards = tuple(cards)
        self._game = Game(self.state, reader, key)
        self._procedure: Procedure[None] | None = None

    @classmethod
    def resume(cls, key: bytes, moves: Sequence[Move]) -> "Engine":
        """Folds to the last checkpoint, and feeds in every input recorded since."""
        folded = next((n for n in range(len(moves), 0, -1) if _is_checkpoint(moves[n - 1].events[-1])), 0)
        if moves and isinstance(moves[-1].events[-1], GameEnded):
            folded = len(moves)
        pins = (card for event in moves[0].events if isinstance(event, CardsPinned) for card in event.cards)
        engine = cls(key, pins, replay(event for move in moves[:folded] for event in move.events))
        engine._restart()
        try:
            if all(engine.apply(move.input) == move.events for move in moves[folded:]):
                return engine
        except Refused:
            pass
        engine = cls(key, (), replay(event for move in moves for event in move.events))
        engine.diverged = True
        return engine

    def _restart(self) -> None:
        """At a checkpoint, whose question is already in the log."""
        if self.state.priority is not None:
            self._procedure = take_turns(self._game)
            self.prompt = next(self._procedure)

    def apply(self, input: Input) -> tuple[AnyEvent, ...]:
        before = len(self.state.log)
        for _ in self.run(input):
            pass
        return cast("tuple[AnyEvent, ...]", tuple(self.state.log[before:]))

    def run(self, input: Input) -> Iterator[None]:
        """Checks the input at once, then makes the move in slices, between which the caller may do other work."""
        self._check(input)
        return self._move(input)

    def _check(self, input: Input) -> None:
        state = self.state
        if state.winners is not None:
            raise Refused(Refusal.GAME_OVER, "the game is over")
        if isinstance(input, Start) == bool(state.log):
            raise Refused(Refusal.NOT_NOW, "the game has already started" if state.log else "the game has not started")
        if isinstance(input, Recover) != self.diverged:
            raise Refused(
                Refusal.NOT_NOW, "the game must first be recovered" if self.diverged else "nothing to recover"
            )
        if isinstance(input, Start):
            self._check_start(input)
        elif not isinstance(input, Recover):
            if not 0 <= input.seat < len(state.players) or state.players[input.seat].lost:
                raise Refused(Refusal.NOT_NOW, "that player is not in the game")
            if isinstance(input, Answer):
                self._check_answer(input)
            elif isinstance(input, PlaceCounters) and not (
                _is_checkpoint(state.waiting) and state.exists(input.object)
            ):
                raise Refused(Refusal.NOT_NOW, "a correction needs a checkpoint and an object that is still there")

    def _check_start(self, start: Start) -> None:
        if not 2 <= len(start.seats) <= MAX_PLAYERS or not 0 <= (start.first or 0) < len(start.seats):
            raise Refused(Refusal.NOT_NOW, f"a game has 2 to {MAX_PLAYERS} players, one of whom starts")
        names = {name for seat in start.seats for name in (*seat.deck, *seat.commanders, seat.companion) if name}
        names |= {placed.card for placed in start.position or ()}
        if missing := names - {card.name for card in self._cards}:
            raise Refused(Refusal.NOT_NOW, f"no card was given for {min(missing)}")

    def _check_answer(self, answer: Answer) -> None:
        prompt, asked = self.prompt, self.state.waiting
        assert prompt is not None
        assert asked is not None
        mine = prompt.seat == answer.seat
        if 0 < answer.prompt < self.state.questions[answer.seat] + (not mine):
            raise Refused(Refusal.STALE_PROMPT, f"question {answer.prompt} is no longer open")
        if not mine:
            raise Refused(Refusal.OUT_OF_TURN, "the game is waiting for another player")
        if answer.prompt != asked.number:
            raise Refused(Refusal.STALE_PROMPT, f"the open question is number {asked.number}, not {answer.prompt}")
        if answer.cancel and not prompt.cancellable:
            raise Refused(Refusal.ILLEGAL_ANSWER, "this cannot be cancelled")
        if not answer.cancel and (fault := prompt.fault(answer.picks)):
            raise Refused(Refusal.ILLEGAL_ANSWER, fault)

    def _move(self, input: Input) -> Iterator[None]:
        game, state = self._game, self.state
        game.resolutions = 0
        if isinstance(input, SetStops):
            with game.because(0):
                game.emit(StopsSet(input.seat, input.stops))
            if self.prompt and self.prompt.seat != input.seat:
                return  # To ask another player again would tell them, and spoil an answer on its way.
        try:
            prompt = self._accept(input)
            assert self._procedure is not None
            while prompt is None:
                yield
                prompt = next(self._procedure)
        except GameOver:
            self.prompt = None
            return
        self.prompt = prompt
        with game.because(0):
            game.emit(Asked(prompt.seat, state.questions[prompt.seat] + 1, prompt.purpose))

    def _accept(self, input: Input) -> Prompt | None:
        """Hands the input to the waiting procedure, or starts a new one, and returns what that yields first."""
        game, picks = self._game, cast("Picks | None", None)
        match input:
            case Answer():
                picks = input.picks
            case Start():
                self._procedure = self._play(input)
            case Concede(seat):
                with game.because(0):
                    conceded = game.emit(Conceded(seat))
                with game.because(conceded):
                    lose(game, {seat: "104.3a"})
            case PlaceCounters():
                self._procedure = self._correct(input)
            case Recover():
                self._procedure = self._recover()
        assert self._procedure is not None
        if isinstance(input, Answer) and input.cancel:
            return self._procedure.throw(Reversal(Reason.CANCELLED))
        return self._procedure.send(picks)

    def _play(self, start: Start) -> Procedure[None]:
        yield from start_game(self._game, start, self._cards)
        yield from take_turns(self._game)

    def _correct(self, input: PlaceCounters) -> Procedure[None]:
        yield from perform(self._game, [AddCounters(input.object, input.kind, input.amount)])
        yield from self._go_on()

    def _recover(self) -> Procedure[None]:
        state, self.diverged = self.state, False
        checkpoint = next(filter(_is_checkpoint, reversed(state.history.this_game(Asked))), None)
        if checkpoint is None:
            end_game(self._game, (), "")  # Not a turn has been taken: there is nothing to return to, and no result.
        self._game.emit(Returned(checkpoint.n, Reason.ENGINE_CHANGED))
        self._game.reindex()
        yield from self._go_on()

    def _go_on(self) -> Procedure[None]:
        seat = self.state.priority
        if seat is not None and (yield from settle(self._game)):
            yield from give_priority(self._game, seat)
        yield from take_turns(self._game)


def _is_checkpoint(event: object) -> bool:
    return isinstance(event, Asked) and event.purpose is Purpose.PRIORITY
