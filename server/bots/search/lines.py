"""Playing one line in a guessed game, and valuing where it leads."""

import logging
from math import asinh

from msgspec import Struct, field

from domain.engine.engine import Engine
from domain.engine.guessing import Guess
from domain.engine.prompts import ChooseAction, Picks, Prompt
from domain.events.game import Returned
from domain.events.inputs import Answer
from domain.events.terms import Purpose, Seat, Step
from server.bots import playout
from server.bots.playout import Style
from server.bots.playout.board import Board
from server.bots.playout.plays import Deed, deed
from server.bots.search.alternatives import alternatives
from server.bots.search.plans import Choice, Plan, described, next_planned
from server.bots.valuing.chances import CERTAIN, lead
from server.work.suspending import OverBudget

log = logging.getLogger(__name__)

_STEPS_A_LINE, _STEPS_A_QUESTION, _PERMANENTS_A_STEP = 40, 8, 1.5
_COST_OF_ACTING = 0.002
"""So that doing nothing beats doing what changes nothing."""
_LATER_TURNS = 3
"""How much more each of them counts than the turn in hand."""


class Decision(Struct):
    """One that the player made in the line's first turn."""

    choice: Choice
    picks: Picks
    deed: Deed | None
    others: list[Choice] = field(default_factory=list)


class Line(Struct):
    plan: Plan
    decisions: list[Decision] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    """The player's lead as each later turn begins, and again for each turn after the game has ended."""
    steps: int = _STEPS_A_LINE
    """The work that it took: one for each event, and more for each question."""
    whole: bool = False
    """It came to its end, and its first action could be completed."""

    @property
    def outcome(self) -> float:
        """Leads far from even count for less, so that one lucky win does not outweigh all the other guesses."""
        weights = [1, *[_LATER_TURNS] * (len(self.leads) - 1)]
        return sum(weight * 2 * asinh(each / 2) for weight, each in zip(weights, self.leads, strict=True)) / sum(
            weights
        )

    @property
    def wins(self) -> bool:
        return self.leads[0] == CERTAIN

    @property
    def actions(self) -> int:
        return sum(decision.deed is not None for decision in self.decisions)

    @property
    def value(self) -> float:
        return self.outcome - _COST_OF_ACTING * self.actions

    @property
    def as_played(self) -> Plan:
        return Plan(self.plan.style, tuple(decision.choice for decision in self.decisions), self.plan.avoided)


class World:
    """A game as one player guesses it to be, at their question."""

    def __init__(self, engine: Engine, guess: Guess) -> None:
        self.seat: Seat = guess.seat
        self.engine = engine.guessing(guess)
        self._guessed = guess.cards

    def play(self, plan: Plan, turns: int, most_steps: int, *, branching_from: int | None = None) -> Line:
        """Until so many more turns have begun. Decisions from number `branching_from` on list their alternatives."""
        engine, line = self.engine.branch(), Line(plan)
        try:
            self._play(engine, line, turns, most_steps, branching_from)
        except OverBudget:
            raise
        except Exception:
            # A guess can be one that no game could reach, such as a face-down land among creatures with morph.
            log.debug("a line failed", exc_info=True)
        engine.close()
        return line

    def _play(self, engine: Engine, line: Line, turns: int, most_steps: int, branching_from: int | None) -> None:
        plan, state, game = line.plan, engine.state, engine.game
        turn = valued = state.turn
        began, returns = len(state.log), len(state.history.this_game(Returned))
        planned, avoided, latest = list(plan.choices), plan.avoided, None
        while prompt := engine.prompt:
            if state.turn > valued and prompt.purpose is Purpose.PRIORITY and state.step not in _BEFORE_MAIN:
                valued = state.turn
                line.leads.append(lead(game, self.seat, self._guessed))
                if len(line.leads) == turns or state.players[self.seat].lost:
                    break
            if line.steps > most_steps:
                return
            if prompt.seat != self.seat:
                picks = playout.answer(game, prompt, Style.OPPOSING, avoided)
            elif state.turn != turn:
                picks = playout.answer(game, prompt, Style.USUAL, avoided - plan.avoided)
            else:
                picks = self._decide(engine, prompt, line, planned, avoided, branching_from)
            if picks and isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY:
                latest = deed(state, prompt.actions[picks[0]])
            events = engine.apply(Answer(prompt.seat, state.questions[prompt.seat], picks))
            line.steps += len(events) + _STEPS_A_QUESTION + int(len(state.battlefield) / _PERMANENTS_A_STEP)
            if reversals := state.history.this_game(Returned)[returns:]:
                if any(reversal.to <= began for reversal in reversals):
                    return
                returns, avoided = returns + len(reversals), avoided | ({latest} if latest else set())
        if len(line.leads) < turns:
            line.leads += [lead(game, self.seat, self._guessed)] * (turns - len(line.leads))
        line.whole = True

    def _decide(
        self,
        engine: Engine,
        prompt: Prompt,
        line: Line,
        planned: list[Choice],
        avoided: frozenset[Deed],
        branching_from: int | None,
    ) -> Picks:
        state, style = engine.state, line.plan.style
        picks = next_planned(state, prompt, planned)
        if picks is None and style is Style.ALL_IN and prompt.purpose is Purpose.TARGETS:
            # A loop takes the same targets each time round.
            picks = next_planned(state, prompt, [decision.choice for decision in reversed(line.decisions)])
        if picks is None:
            picks = playout.answer(engine.game, prompt, style, avoided)
        acts = picks and isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY
        done = deed(state, prompt.actions[picks[0]]) if acts and isinstance(prompt, ChooseAction) else None
        decision = Decision(described(state, prompt, picks), picks, done)
        if branching_from is not None and len(line.decisions) >= branching_from:
            others = alternatives(prompt, Board(engine.game, prompt.player), style, picks)
            decision.others = [described(state, prompt, other) for other in others]
            line.steps += len(others)
        line.decisions.append(decision)
        return picks


_BEFORE_MAIN = (Step.UPKEEP, Step.DRAW)
