"""Judging one decision on what its player knew.

A glance at the other lines clears most answers. For the rest, the best rival is chosen in a few guessed games, and then
measured in others, so that being chosen does not flatter it.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean

from domain.events.terms import Purpose
from server.bots.search import deciding
from server.bots.search.lines import Line
from server.protocol.review import Estimate, Mistake, Sureness
from server.review.estimates import chance_of, estimate
from server.review.following import follow
from server.review.lethal import is_proven
from server.review.options import LONGEST_LINE, Options
from server.review.retracing import Question, Retraced
from server.review.words import worded_first

_SUSPECT = 0.12
"""How much better another line must look by the end of the turn."""
_SHOWS_LATER = (Purpose.ATTACKERS, Purpose.BLOCKERS, Purpose.MULLIGAN)
_RIVALS, _OPENING_TURNS = 2, 7
_CHOOSING_GAMES, _LEAST_GAMES, _MOST_GAMES = 2, 8, 20
_WORTH_MEASURING, _LEAST_COST = 0.025, 0.05
_LIKELY, _CLEAR = 0.02, 0.08
"""The least that the interval of the cost must stay above."""


def judge(game: Retraced, question: Question) -> Mistake | None:
    options = Options(game, question)
    if not (_is_suspect(options) or (question.purpose in _SHOWS_LATER and _best_rival(options, range(1, 2)))):
        return None
    options.look_longer()
    wins = (line for line in options.lines[1:4] if line.wins and not options.lines[0].wins)
    if lethal := next((line for line in wins if is_proven(options, line)), None):
        later = _chances(options, options.lines[0], range(1, 1 + _LEAST_GAMES))
        costs = [1 - chance for chance in later.values()]
        return _mistake(options, lethal, estimate(costs if costs[1:] else [0, 1]), len(costs), Sureness.PROVEN)
    if not (_is_suspect(options) or question.purpose in _SHOWS_LATER):
        return None
    rival = _best_rival(options, range(1, 1 + _CHOOSING_GAMES))
    return _measured(options, rival) if rival else None


def costliest(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """One for each player and turn, since a chance that is missed is often missed at several questions."""
    found: dict[tuple[int, int], Mistake] = {}
    for each in sorted(mistakes, key=lambda it: (it.sureness is not Sureness.PROVEN, -it.cost.mean)):
        found.setdefault((each.seat, each.turn), each)
    return list(found.values())


def _is_suspect(options: Options) -> bool:
    return any(line.value > options.lines[0].value + _SUSPECT for line in options.lines[1:2])


def _best_rival(options: Options, games: Sequence[int]) -> Line | None:
    if not options.lines[1:]:
        return None
    given = options.lines[0]
    rivals = [it.line for it in deciding.candidates(options.lines, 1 + _RIVALS) if it.line is not given]
    if options.question.purpose is Purpose.MULLIGAN:
        rivals = options.lines[1:]
    own = _chances(options, given, games) if rivals else {}
    gains = [fmean(_gains(own, _chances(options, rival, games)) or [0]) for rival in rivals]
    return rivals[gains.index(max(gains))] if max(gains, default=0) >= _WORTH_MEASURING else None


def _measured(options: Options, rival: Line) -> Mistake | None:
    """It stops as soon as the answer is plain."""
    costs: list[float] = []
    for first in range(1 + _CHOOSING_GAMES, 1 + _CHOOSING_GAMES + _MOST_GAMES, 4):
        games = range(first, first + 4)
        costs += _gains(_chances(options, options.lines[0], games), _chances(options, rival, games))
        if not costs[1:]:
            return None
        cost = estimate(costs)
        if (cost.mean + cost.high) / 2 < _LEAST_COST:
            return None
        if len(costs) >= _LEAST_GAMES and cost.low >= _CLEAR:
            return _mistake(options, rival, cost, len(costs), Sureness.CLEAR)
    if len(costs) >= _LEAST_GAMES and cost.mean >= _LEAST_COST and cost.low >= _LIKELY:
        return _mistake(options, rival, cost, len(costs), Sureness.LIKELY)
    return None


def _chances(options: Options, line: Line, games: Sequence[int]) -> dict[int, float]:
    """By guessed game, the player's chance over the turns until their next has ended."""
    question, order = options.question, options.engine.state.in_turn_order()
    turns = (order.index(question.seat) or len(order)) + 1 if question.turn else _OPENING_TURNS
    played = {number: options.worlds[number].play(line.as_played, turns, turns * LONGEST_LINE) for number in games}
    return {number: fmean(map(chance_of, it.leads[-2:])) for number, it in played.items() if it.whole}


def _gains(given: dict[int, float], rival: dict[int, float]) -> list[float]:
    return [rival[number] - chance for number, chance in given.items() if number in rival]


def _mistake(options: Options, better: Line, cost: Estimate, games: int, sureness: Sureness) -> Mistake:
    question, engine = options.question, options.engine
    assert engine.prompt
    return Mistake(
        question.event,
        question.turn,
        question.step,
        question.seat,
        worded_first(engine.state, engine.prompt, question.picks),
        tuple(follow(options, better).steps),
        options.lines.index(better),
        cost,
        games,
        sureness,
    )
