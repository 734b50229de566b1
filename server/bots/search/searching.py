"""The two stages of one search, as far as a level allows each."""

from domain.engine.prompts import Choose, Prompt
from domain.events.terms import Purpose
from domain.state.state import State
from server.bots.levels import Level
from server.bots.playout import Style
from server.bots.playout.uses import MAIN
from server.bots.search import deciding
from server.bots.search.exploring import Exploration
from server.bots.search.lines import Line
from server.bots.search.plans import Plan
from server.bots.search.worlds import Worlds

OPENING_EFFORT = 2
"""How many times the usual steps and guessed games an opening hand gets."""
_OPENING_ROUNDS = 4
_LONGEST_LINE = 8_000
"""Steps, even for a level that has fewer in all."""
_COMBINATION, _COMBINATION_EFFORT = 5, 3
"""With so many actions to take in one turn, it searches longer."""


def explore(worlds: Worlds, state: State, prompt: Prompt, level: Level, earlier: Plan) -> list[Line]:
    """Lines for this turn. `earlier` is what is left of the last search's plan."""
    search = Exploration(worlds[0], max(level.exploring, _LONGEST_LINE))
    reconsiders = level.reconsiders and not _decides_draws(state, prompt)
    search.begin([earlier, Plan()] if reconsiders else [Plan(earlier.style)])
    if search.lines and not search.lines[0].decisions[0].others:
        return search.lines[:1]
    if prompt.purpose is Purpose.PRIORITY and level.reconsiders and search.steps < level.exploring / 2:
        search.begin([Plan(Style.IDLE)])
    if state.is_active(prompt.seat) and state.step in MAIN and not level.misjudging:
        search.begin([Plan(Style.ALL_IN)])
    is_long = max((line.actions for line in search.lines), default=0) >= _COMBINATION
    search.go_on(level.exploring * (_COMBINATION_EFFORT if is_long else 1))
    return search.lines


def compare(lines: list[Line], worlds: Worlds, state: State, prompt: Prompt, level: Level) -> deciding.Candidate:
    rivals = deciding.candidates(lines, level.rivals)
    if by_luck := _decides_draws(state, prompt):  # One turn says nothing, so the usual answer is the one to beat.
        rivals.sort(key=lambda rival: rival.picks != lines[0].decisions[0].picks)
    if rivals[1:] and level.comparing:
        order = state.teams_of(state.in_turn_order())
        until_own_turn = order.index(state.team(prompt.seat)) or len(order)
        turns = until_own_turn + 1 if state.turn else _OPENING_ROUNDS * len(order)
        games = level.games * (1 if state.turn else OPENING_EFFORT)
        deciding.play_on(rivals, worlds, turns, games, level.comparing)
    return deciding.best(rivals, by_luck=by_luck)


def _decides_draws(state: State, prompt: Prompt) -> bool:
    """Whether it is about giving up cards for unknown ones, as with a mulligan or a scry."""
    if not (state.turn and isinstance(prompt, Choose) and prompt.harmful):
        return not state.turn
    return {option.entity for option in prompt.options} <= set(state.players[prompt.player].library)
