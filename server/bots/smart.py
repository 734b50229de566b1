"""The bot that looks ahead. It knows no card by name."""

from random import Random

from msgspec.structs import replace

from domain.engine.engine import Engine
from domain.engine.prompts import ActionKind, ChooseAction, Picks, Prompt
from domain.events.game import Asked, Returned
from domain.events.objects import ObjectCeased, ObjectMoved, Revealed
from domain.events.stack import AbilityActivated, SpellCast
from domain.events.terms import Purpose, Seat, Step, Zone
from domain.state.state import State
from server.bots import playout
from server.bots.levels import Level
from server.bots.playout import Style
from server.bots.playout.uses import MAIN
from server.bots.search import deciding
from server.bots.search.exploring import Exploration
from server.bots.search.lines import REVERSED, Line
from server.bots.search.plans import Plan, next_planned, occasion, picks_for
from server.bots.search.worlds import Worlds
from server.bots.secrets import lines_would_tell

_MOST_REVERSALS, _TALL_STACK = 5, 12
_LONGEST_LINE = 8_000
"""Steps, even for a level that has fewer in all."""
_LONG_TURN = 60
"""Questions. After so many it thinks less and less, so that a long turn comes to an end."""
_OPENING_ROUNDS, _OPENING_EFFORT = 4, 2
_LESSER_EFFORT = 0.5
_COMBINATION, _COMBINATION_EFFORT = 5, 3
"""With so many actions to take in one turn, it searches longer."""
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
        worlds, level = Worlds(engine, self._seat, self._rng), self._level.scaled(share * self._effort(state, prompt))
        if lines_would_tell(state, prompt) or not (lines := self._explore(worlds, state, prompt, level)):
            return self.by_rule_of_thumb(engine)
        if noise := self._level.misjudging:
            lines = [replace(line, leads=[line.leads[0] + self._rng.gauss(0, noise)]) for line in lines]
        chosen = self._compare(lines, worlds, state, prompt, level)
        self._plan = replace(chosen.plan, choices=chosen.plan.choices[1:])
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
        return bool(state.turn and self._plan.choices) and not _has_news(state, self._seat, self._planned_at)

    def _is_worth_thought(self, state: State, prompt: Prompt) -> bool:
        if prompt.purpose in (Purpose.STARTING_PLAYER, Purpose.BY_HAND):
            return False
        if not (isinstance(prompt, ChooseAction) and prompt.purpose is Purpose.PRIORITY):
            return True
        if _reversals(state, prompt.player) >= _MOST_REVERSALS:
            return False
        if self._plans_to_act(state, prompt) or (
            not state.stack and state.active == prompt.player and state.step in MAIN
        ):
            return True
        if self._level.overlooking and self._rng.random() < self._level.overlooking:
            return False
        if state.stack:
            top, *below = (state.objects[id] for id in state.stack[: -_TALL_STACK - 1 : -1])
            is_one_of_many = sum(each.now == top.now for each in below) == _TALL_STACK - 1
            return top.controller != prompt.player and not is_one_of_many
        if state.step in (Step.DECLARE_ATTACKERS, Step.DECLARE_BLOCKERS):
            return bool(state.attackers) and (state.step is Step.DECLARE_BLOCKERS or state.active != prompt.player)
        if state.active == prompt.player:
            upkeep_only = any("upkeep" in it.text for it in prompt.actions if it.kind is ActionKind.ACTIVATE)
            return state.step is Step.BEGIN_COMBAT or (state.step is Step.UPKEEP and upkeep_only)
        return state.step in (Step.BEGIN_COMBAT, Step.END)

    def _plans_to_act(self, state: State, prompt: Prompt) -> bool:
        now = occasion(state, prompt)
        choice = next((it for it in self._plan.choices if it.occasion[1] is Purpose.PRIORITY and it.terms), None)
        return bool(choice and choice.occasion == now and picks_for(state, prompt, choice))

    def _effort(self, state: State, prompt: Prompt) -> float:
        """As a share of its level's steps."""
        if not state.turn:
            return _OPENING_EFFORT
        asked = sum(question.player == self._seat for question in state.this_turn(Asked))
        main = prompt.purpose is Purpose.PRIORITY and state.active == self._seat and state.step in MAIN
        fights = prompt.purpose in (Purpose.ATTACKERS, Purpose.BLOCKERS)
        effort = 1 if main or fights else _LESSER_EFFORT
        if self._is_on_plan(state) and not fights:
            effort *= _LESSER_EFFORT
        return effort * min(1, _LONG_TURN / max(asked, 1)) ** 2

    def _explore(self, worlds: Worlds, state: State, prompt: Prompt, level: Level) -> list[Line]:
        search = Exploration(worlds[0], max(level.exploring, _LONGEST_LINE))
        search.begin([self._plan, Plan()] if level.reconsiders else [Plan(self._plan.style)])
        if search.lines and not search.lines[0].decisions[0].others:
            return search.lines[:1]
        if prompt.purpose is Purpose.PRIORITY and level.reconsiders and search.steps < level.exploring / 2:
            search.begin([Plan(Style.IDLE)])
        if state.active == self._seat and state.step in MAIN and not level.misjudging:
            search.begin([Plan(Style.ALL_IN)])
        is_long = max((line.actions for line in search.lines), default=0) >= _COMBINATION
        search.go_on(level.exploring * (_COMBINATION_EFFORT if is_long else 1))
        return search.lines

    def _compare(
        self, lines: list[Line], worlds: Worlds, state: State, prompt: Prompt, level: Level
    ) -> deciding.Candidate:
        rivals = deciding.candidates(lines, level.rivals)
        if prompt.purpose is Purpose.MULLIGAN:
            rivals.sort(
                key=lambda rival: rival.picks != lines[0].decisions[0].picks
            )  # One turn says nothing of a hand.
        if rivals[1:] and level.comparing:
            order = state.in_turn_order()
            turns = (order.index(self._seat) or len(order)) + 1 if state.turn else _OPENING_ROUNDS * len(order)
            games = level.games * (1 if state.turn else _OPENING_EFFORT)
            deciding.play_on(rivals, worlds, turns, games, level.comparing)
        return deciding.best(rivals, prompt.purpose)


def _question(engine: Engine) -> Prompt:
    assert engine.prompt is not None
    return engine.prompt


def _reversals(state: State, seat: Seat) -> int:
    """Of that player's actions this turn. A guess can allow an action that the real game does not."""
    withdrawn: list[ObjectMoved | ObjectCeased] = [*state.this_turn(ObjectMoved), *state.this_turn(ObjectCeased)]
    players = [event.player for event in state.this_turn(Returned) if event.rule == REVERSED]
    players += [state.object(event.object).controller for event in withdrawn if event.rule == REVERSED]
    return players.count(seat)


def _has_news(state: State, seat: Seat, since: int) -> bool:
    """Whether a card has been seen, or another player has done something but pass."""
    history = state.history
    if any(
        moved.origin in (Zone.LIBRARY, Zone.HAND) and (moved.origin is Zone.LIBRARY or moved.controller != seat)
        for moved in history.since(ObjectMoved, since)
    ):
        return True
    acts: list[AbilityActivated | SpellCast] = [
        *history.since(AbilityActivated, since),
        *history.since(SpellCast, since),
    ]
    shown = (look for look in history.since(Revealed, since) if look.to is None or seat in look.to)
    return (
        any(act.player != seat for act in acts)
        or any(shown)
        or bool(history.count_since(Returned, since) or state.blockers)
    )
