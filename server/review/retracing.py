"""A finished game, with an engine to be had at each decision that today's rules reproduce."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from random import Random

from msgspec import Struct

from domain.engine.engine import Engine, Progress
from domain.engine.prompts import ActionKind, Choose, ChooseAction, Picks, Prompt
from domain.engine.takebacks import is_checkpoint
from domain.events.game import Returned
from domain.events.inputs import Answer
from domain.events.move import Move
from domain.events.terms import Purpose, Seat, Step
from domain.events.upcasting import alike
from domain.state.fold import as_of, replay
from server.bots import levels
from server.bots.playout import Style
from server.bots.playout.board import Board
from server.bots.search.alternatives import alternatives
from server.bots.search.plans import Choice, described
from server.bots.secrets import follows_a_secret_answer
from server.bots.smart import SmartBot
from server.system.errors import Unusable
from server.trust.secret import Secret
from server.trust.statements import Seal, Signed
from server.trust.tape import Header, Tape, parse
from server.work.suspending import OverBudget

_ROUTINE = (
    Purpose.STARTING_PLAYER,
    Purpose.PAYMENT,
    Purpose.MANA,
    Purpose.TRIGGER_ORDER,
    Purpose.REPLACEMENT,
    Purpose.BY_HAND,
)


class Question(Struct, frozen=True):
    """One that had another sensible answer, and whose answer was not taken back."""

    event: int
    moves: int
    """How many came before its answer."""
    turn: int
    step: Step | None
    seat: Seat
    purpose: Purpose
    picks: Picks
    choice: Choice
    progress: Progress
    idle: bool
    """It was a pass, at a time when a bot would not stop to think."""
    last_chance: bool
    """It was a pass in their first main phase, and their stops skipped the second."""


class Retraced:
    def __init__(self, moves: Sequence[Move], key: bytes) -> None:
        self.moves, self.key = moves, key
        self.state = replay(event for move in moves for event in move.events)
        if any(event.n != number for number, event in enumerate(self.state.log, 1)):
            raise ValueError("its events are out of order")
        self.questions: list[Question] = []
        self.unreproduced: list[int] = []
        """The first event of each answer that today's rules do not turn into the recorded events."""
        self._retrace()

    @classmethod
    def of(cls, tape: Tape, name: str) -> "Retraced":
        seal = parse(parse(tape.seal, Signed, f"the seal of {name}").text, Seal, f"the seal of {name}")
        if seal.secret is None:
            raise Unusable(f"{name} cannot be reviewed until its match is over")
        nonces = parse(tape.header, Header, f"the header of {name}").nonces
        return cls(tape.named_moves(), Secret.from_hex(seal.secret).stream_key(nonces))

    def engine_at(self, question: Question) -> Engine:
        return Engine.at(as_of(self.state, question.progress.rested), question.progress)

    def place_of(self, event: int) -> int:
        """Of the first question at or after that event, or else of the last."""
        if not self.questions:
            raise Unusable("this game has no decision that can be played again")
        return min(bisect_left(self.questions, event, key=attrgetter("event")), len(self.questions) - 1)

    def _retrace(self) -> None:
        """After a move that differs, it goes on from the recorded state at the next checkpoint."""
        engine: Engine | None = None
        for before, move in enumerate(self.moves):
            stands, question = self._is_a_standing_answer(move), None
            try:
                engine = engine or self._taken_up(before)
                if engine:
                    question = _question(engine, before, move) if stands else None
                    engine = engine if alike(engine.apply(move.input), move.events) else None
            except OverBudget:
                raise
            except Exception:
                engine = None
            if engine and question:
                self.questions.append(question)
            elif stands and not engine:
                self.unreproduced.append(move.events[0].n)

    def _is_a_standing_answer(self, move: Move) -> bool:
        undone = move.events[-1].n in self.state.undone or any(isinstance(event, Returned) for event in move.events)
        return isinstance(move.input, Answer) and not undone

    def _taken_up(self, moves: int) -> Engine | None:
        if not moves:
            return Engine.opening(self.key, self.moves[0])
        if not is_checkpoint(last := self.moves[moves - 1].events[-1]):
            return None
        return Engine.at(as_of(self.state, last.n), Progress(last.n, self.key, ()))


def _question(engine: Engine, moves: int, move: Move) -> Question | None:
    state, prompt, answer = engine.state, engine.prompt, move.input
    if not (prompt and state.waiting and isinstance(answer, Answer)):
        return None
    picks, seat = answer.picks, prompt.seat
    if _is_routine(prompt, picks) or follows_a_secret_answer(state, seat):
        return None
    if not alternatives(prompt, Board(engine.game, seat), Style.USUAL, picks):
        return None
    passes, stops = prompt.purpose is Purpose.PRIORITY and not picks, answer.stops or state.stops(seat)
    skips = stops.pass_turn == state.turn and stops.pass_until is not Step.POSTCOMBAT_MAIN
    leaves_main = passes and state.is_active(seat) and state.step is Step.PRECOMBAT_MAIN and not state.stack
    return Question(
        state.waiting.n,
        moves,
        state.turn,
        state.step,
        seat,
        prompt.purpose,
        picks,
        described(state, prompt, picks),
        engine.progress(),
        idle=passes and SmartBot(seat, Random(0), levels.NORMAL).at_once(engine) is not None,
        last_chance=leaves_main and (skips or Step.POSTCOMBAT_MAIN not in stops.own_turn),
    )


def _is_routine(prompt: Prompt, picks: Picks) -> bool:
    if isinstance(prompt, ChooseAction) and picks and prompt.actions[picks[0]].kind is ActionKind.MANA:
        return True
    names_a_card = isinstance(prompt, Choose) and prompt.written(picks) is not None
    return names_a_card or prompt.purpose in _ROUTINE or prompt.acting_for is not None
