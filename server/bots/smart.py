"""The bot that looks ahead. It knows no card by name."""

from random import Random

from msgspec.structs import replace

from domain.engine.engine import Engine
from domain.engine.prompts import ChooseAction, Picks, Prompt
from domain.events.terms import Purpose, Seat
from domain.state.state import State
from server.bots import attention, playout
from server.bots.levels import Level
from server.bots.playout import Style
from server.bots.search.plans import Plan, next_planned, occasion, picks_for
from server.bots.search.searching import compare, explore
from server.bots.search.worlds import Worlds
from server.bots.secrets import lines_would_tell

_WORTH_RECONSIDERING = (
    Purpose.PRIORITY,
    Purpose.TARGETS,
    Purpose.MODES,
    Purpose.OBJECTS,
    Purpose.ATTACKERS,
    Purpose.BLOCKERS,
)


class SmartBot:
    def __init__(self, seat: Seat, rng: Random, level: Level) -> None:
        self._seat, self._rng, self._level = seat, rng, level
        self._plan = Plan()
        """What is left of its last line. A bot that has lost it only has to search again."""
        self._planned_at = self._planned_turn = 0
        self._plan_wins = False

    def answer(self, engine: Engine) -> Picks:
        """`engine` is the real game, which is left as it is."""
        picks = self.at_once(engine)
        return self.search(engine) if picks is None else picks

    def at_once(self, engine: Engine) -> Picks | None:
        """Its answer, if that needs no search."""
        state, prompt = engine.state, _question(engine)
        if state.turn != self._planned_turn:
            self._plan = Plan()
        return self._as_planned(state, prompt) if self._is_worth_thought(state, prompt) else prompt.default

    def by_rule_of_thumb(self, engine: Engine) -> Picks:
        return playout.answer(Worlds(engine, self._seat, self._rng)[0].engine.game, _question(engine), Style.USUAL)

    def search(self, engine: Engine, share: float = 1) -> Picks:
        """With that share of its level's steps."""
        state, prompt = engine.state, _question(engine)
        if not state.turn:  # A few guessed games say nothing about an opening hand.
            return self.by_rule_of_thumb(engine)
        level = self._level.scaled(share * attention.effort(state, prompt, on_plan=self._is_on_plan(state)))
        worlds = Worlds(engine, self._seat, self._rng)
        if lines_would_tell(state, prompt) or not (lines := explore(worlds, state, prompt, level, self._plan)):
            return self.by_rule_of_thumb(engine)
        if noise := self._level.misjudging:
            lines = [replace(line, leads=[line.leads[0] + self._rng.gauss(0, noise)]) for line in lines]
        chosen = compare(lines, worlds, state, prompt, level)
        self._plan = replace(chosen.plan, choices=chosen.plan.choices[1:], later=Style.USUAL)
        self._planned_at, self._planned_turn, self._plan_wins = len(state.log), state.turn, chosen.line.wins
        return chosen.picks

    def _as_planned(self, state: State, prompt: Prompt) -> Picks | None:
        """The plan's answer, unless there is reason to search again."""
        if self._level.reconsiders and not self._plan_wins and prompt.purpose in _WORTH_RECONSIDERING:
            return None
        if not self._is_on_plan(state):
            return None
        left = list(self._plan.choices)
        if (picks := next_planned(state, prompt, left)) is not None:
            self._plan = replace(self._plan, choices=tuple(left))
        return picks

    def _is_on_plan(self, state: State) -> bool:
        return bool(self._plan.choices) and not attention.has_news(state, self._seat, self._planned_at)

    def _is_worth_thought(self, state: State, prompt: Prompt) -> bool:
        if prompt.purpose in (Purpose.STARTING_PLAYER, Purpose.BY_HAND):
            return False
        if not (isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY):
            return True
        if attention.keeps_failing(state, prompt.player):
            return False
        if self._plans_to_act(state, prompt) or (not state.stack and attention.is_main_phase_of(state, prompt.player)):
            return True
        overlooks = self._level.overlooking and self._rng.random() < self._level.overlooking
        return not overlooks and attention.is_time_for_instants(state, prompt)

    def _plans_to_act(self, state: State, prompt: Prompt) -> bool:
        now = occasion(state, prompt)
        choice = next((it for it in self._plan.choices if it.occasion[1] is Purpose.PRIORITY and it.terms), None)
        return bool(choice and choice.occasion == now and picks_for(state, prompt, choice))


def _question(engine: Engine) -> Prompt:
    assert engine.prompt is not None
    return engine.prompt
