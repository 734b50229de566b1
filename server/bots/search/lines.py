"""Playing one line in a guessed game, and valuing where it leads."""

import logging
from math import asinh

from msgspec import Struct, field
from msgspec.structs import replace

from domain.abilities.amounts import X
from domain.abilities.filters import Measures
from domain.abilities.permissions import MayPlay
from domain.engine.engine import Engine
from domain.engine.game import Game
from domain.engine.guessing import Guess
from domain.engine.index import Sensitive
from domain.engine.prompts import ActionKind, Choose, ChooseAction, Picks, Prompt
from domain.events.base import Event
from domain.events.inputs import Answer
from domain.events.stack import SpellCast
from domain.events.terms import ObjectId, Purpose, Seat, Step, Zone
from domain.state.state import State
from server.bots import playout
from server.bots.playout import Style
from server.bots.playout.board import Board
from server.bots.playout.plays import Deed, deed
from server.bots.playout.uses import should_wait
from server.bots.search.alternatives import alternatives
from server.bots.search.plans import Choice, Plan, described, is_a_search, next_planned
from server.bots.search.remains import Remains
from server.bots.teammates import aims_at_teammate
from server.bots.valuing.chances import CERTAIN, lead
from server.work.suspending import OverBudget

log = logging.getLogger(__name__)

_STEPS_A_QUESTION, _OBJECTS_A_STEP, _PERMANENTS_A_STEP, _EFFECTS_A_STEP = 20, 5, 4, 3
_STEPS_A_PERMISSION = 3
REVERSED = "733.1"
"""The rule by which an illegal action is taken back."""
_CLEAR_LEAD = 2
"""Beyond about this, a lead counts for less and less."""
_BEFORE_MAIN = (Step.UPKEEP, Step.DRAW)
_COST_OF_ACTING = 0.002
"""So that doing nothing beats doing what changes nothing."""
_COST_OF_A_MISPLAY = 0.6
"""A position's value does not show what a card or its mana would have done later."""
_LATER_TURNS = 5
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
    steps: int = 0
    """The work that it took: one for each event, and more for each question."""
    remains: Remains | None = None
    """After its first turn, if it was tried for that turn alone."""
    misplays: int = 0
    """The spells that the player cast with X as 0, or that should have waited."""
    whole: bool = False
    """It came to its end."""
    failed: Deed | None = None
    """An action at which it stopped, because that could not be completed or was aimed at a teammate."""

    @property
    def outcome(self) -> float:
        """Leads far from even count for less, so that one lucky win does not outweigh all the other guesses."""
        weights = [1, *[_LATER_TURNS] * (len(self.leads) - 1)]
        damped = (_CLEAR_LEAD * asinh(each / _CLEAR_LEAD) for each in self.leads)
        return sum(weight * each for weight, each in zip(weights, damped, strict=True)) / sum(weights)

    @property
    def wins(self) -> bool:
        return self.leads[0] == CERTAIN

    @property
    def actions(self) -> int:
        return sum(decision.deed is not None for decision in self.decisions)

    @property
    def value(self) -> float:
        return self.outcome - _COST_OF_ACTING * self.actions - _COST_OF_A_MISPLAY * self.misplays

    @property
    def as_played(self) -> Plan:
        return replace(self.plan, choices=tuple(decision.choice for decision in self.decisions))


class World:
    """A game as one player guesses it to be, at their question."""

    def __init__(self, engine: Engine, guess: Guess, opposing: Style = Style.OPPOSING) -> None:
        self.seat: Seat = guess.seat
        self._opposing = opposing
        self.engine = engine.guessing(guess)
        self._guessed = {id for id in guess.cards if engine.state.object(id).zone is Zone.LIBRARY}
        """Which of these a line happens to draw is luck, so they are valued all alike."""

    def play(self, plan: Plan, turns: int, most_steps: int, *, branching_from: int | None = None) -> Line:
        """Until so many more turns have begun. Decisions from number `branching_from` on list their alternatives."""
        run = _Run(self.engine.branch(), self.seat, plan, branching_from, self._opposing)
        try:
            run.play(turns, most_steps, self._guessed.copy())
        except OverBudget:
            raise
        except Exception:
            # A guess can be one that no game could reach, such as a face-down land among creatures with morph.
            log.debug("a line failed", exc_info=True)
        run.engine.close()
        return run.line


class _Run:
    def __init__(self, engine: Engine, seat: Seat, plan: Plan, branching_from: int | None, opposing: Style) -> None:
        self.engine, self.line = engine, Line(plan, steps=len(engine.state.objects) // _OBJECTS_A_STEP)
        self._seat, self._branching_from, self._opposing = seat, branching_from, opposing
        self._turn = engine.state.turn
        self._planned = list(plan.choices)
        self._latest: Deed | None = None
        """The last action that anybody began."""
        self._impossible = frozenset[Deed]()
        self._found = frozenset[str]()

    def play(self, turns: int, most_steps: int, unseen: set[ObjectId]) -> None:
        engine, line, valued = self.engine, self.line, self._turn
        state, game = engine.state, engine.game
        while prompt := engine.prompt:
            if state.turn > valued and prompt.purpose is Purpose.PRIORITY and state.step not in _BEFORE_MAIN:
                valued = state.turn
                line.leads.append(lead(game, self._seat, unseen))
                line.remains = Remains.of(state, self._seat) if turns == 1 else None
                if len(line.leads) == turns or state.players[self._seat].lost:
                    break
            if line.steps > most_steps:
                return
            picks = self._answer(prompt)
            if prompt.seat == self._seat and isinstance(prompt, Choose) and is_a_search(state, prompt):
                unseen.difference_update(prompt.options[pick].entity for pick in picks)  # That is no luck.
                self._found |= {prompt.options[pick].label for pick in picks}
            self._latest = _deed_of(state, prompt, picks) or self._latest
            events = engine.apply(Answer(prompt.seat, state.questions[prompt.seat], picks))
            line.steps += _steps(game, len(events))
            line.misplays += state.turn == self._turn and any(_is_a_zero(game, self._seat, event) for event in events)
            if state.has_teams and state.turn == self._turn and aims_at_teammate(game, self._seat, events):
                line.failed = self._latest
                return
            if any(event.rule == REVERSED for event in events):
                is_exploring = state.turn == self._turn and self._branching_from is not None
                # An action that was begun before the guess takes the guess back with it, so the line must end.
                if self._latest is None or is_exploring:
                    line.failed = self._latest
                    return
                self._impossible |= {self._latest}
        if len(line.leads) < turns:
            line.leads += [lead(game, self._seat, unseen)] * (turns - len(line.leads))
        line.whole = True

    def _answer(self, prompt: Prompt) -> Picks:
        game, line = self.engine.game, self.line
        state, style = game.state, line.plan.style
        if prompt.seat != self._seat:
            return playout.answer(game, prompt, self._opposing, self._impossible)
        if state.turn != self._turn:
            later = line.plan.later if state.is_active(self._seat) else Style.USUAL
            return playout.answer(game, prompt, later, self._impossible, self._found)
        picks = next_planned(state, prompt, self._planned)
        if picks is None and style is Style.ALL_IN and prompt.purpose is Purpose.TARGETS:
            # A loop takes the same targets each time round.
            picks = next_planned(state, prompt, [decision.choice for decision in reversed(line.decisions)])
        if picks is None:
            picks = playout.answer(game, prompt, style, line.plan.avoided | self._impossible, self._found)
        decision = Decision(described(state, prompt, picks), picks, _deed_of(state, prompt, picks))
        if isinstance(prompt, ChooseAction) and decision.deed and decision.deed[0] is ActionKind.CAST:
            line.misplays += should_wait(state.object(prompt.actions[picks[0]].object).now, Board(game, self._seat))
        if self._branching_from is not None and len(line.decisions) >= self._branching_from:
            others = alternatives(prompt, Board(game, prompt.player), style, picks)
            decision.others = [described(state, prompt, other) for other in others]
            line.steps += len(others)
        line.decisions.append(decision)
        return picks


def _deed_of(state: State, prompt: Prompt, picks: Picks) -> Deed | None:
    if picks and isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY:
        return deed(state, prompt.actions[picks[0]])
    return None


def _is_a_zero(game: Game, seat: Seat, event: Event) -> bool:
    """A spell whose X only limits what it can pick may do all that is wanted with 0."""
    if not isinstance(event, SpellCast) or event.player != seat:
        return False
    spell = game.state.object(event.spell)
    if spell.bindings.x or "{X}" not in spell.now.mana_cost:
        return False
    nodes = [node for _, ability in game.abilities(spell).lines for node in ability.walk()]
    return nodes.count(X()) > sum(isinstance(node, Measures) and node.amount == X() for node in nodes)


def _steps(game: Game, events: int) -> int:
    """For one move. Permanents and playable cards make each question dearer, and so do effects that read the board."""
    plain = events + _STEPS_A_QUESTION + len(game.state.battlefield) / _PERMANENTS_A_STEP
    plain += len(game.index[MayPlay]) * len(game.state.exile) * _STEPS_A_PERMISSION
    return int(plain * (1 + len(game.index[Sensitive]) / _EFFECTS_A_STEP))
