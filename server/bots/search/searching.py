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
from server.bots.search.plans import Plan, is_a_search
from server.bots.search.worlds import Worlds
from server.bots.valuing.chances import CERTAIN

_LONGEST_LINE = 8_000
"""Steps, even for a level that has fewer in all."""
_COMBINATION, _COMBINATION_EFFORT = 5, 3
"""With so many actions to take in one turn, it searches longer."""
_TRYING_CARDS, _MOST_WINNERS = 6, 2
"""How many times the steps for comparing go into trying each card that a search could find, and how many are kept."""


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
    if level.comparing and lines[0].decisions[0].others:
        order = state.teams_of(state.in_turn_order())
        until_own_turn = order.index(state.team(prompt.seat)) or len(order)
        turns = until_own_turn + 1
        if isinstance(prompt, Choose) and is_a_search(state, prompt) and len(order) == 2 and not rivals[0].line.wins:
            rivals += _winning_next_turn(lines[0], rivals[0], worlds, turns, _TRYING_CARDS * level.comparing)
        if rivals[1:]:
            deciding.play_on(rivals, worlds, turns, level.games, level.comparing)
    return deciding.best(rivals, by_luck=by_luck)


def _winning_next_turn(
    usual: Line, best: deciding.Candidate, worlds: Worlds, turns: int, steps: int
) -> list[deciding.Candidate]:
    """Cards to search for with which the player's next turn wins, if they go all in. Such a card may be worth nothing
    alone, so no line of one turn speaks for it."""
    first, winners = usual.decisions[0], list[deciding.Candidate]()
    for choice in dict.fromkeys([best.line.decisions[0].choice, first.choice, *first.others]):
        plan = Plan(choices=(choice,), later=Style.ALL_IN)
        line = worlds[0].play(plan, turns, min(steps, _LONGEST_LINE))
        if line.whole and line.leads[-1] == CERTAIN:
            winners.append(deciding.Candidate(worlds[0].play(plan, 1, _LONGEST_LINE), []))
        if (steps := steps - line.steps) <= 0 or len(winners) == _MOST_WINNERS:
            break
    return winners


def _decides_draws(state: State, prompt: Prompt) -> bool:
    """Whether it is about giving up cards for unknown ones, as with a scry."""
    if not (isinstance(prompt, Choose) and prompt.harmful):
        return False
    return {option.entity for option in prompt.options} <= set(state.players[prompt.player].library)
