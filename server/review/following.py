"""A line, played in the real game to the end of its turn, so that it can be read and stepped through."""

from msgspec import Struct

from domain.engine.engine import Engine
from domain.engine.prompts import Picks
from domain.events.inputs import Answer
from domain.events.move import Move
from domain.events.terms import Purpose
from server.bots import playout
from server.bots.playout import Style
from server.bots.search.lines import REVERSED, Line
from server.bots.search.plans import Choice, Plan, next_planned
from server.review.options import Options
from server.review.words import worded, worded_first

_MOST_MOVES = 400
_UNSPOKEN = (Purpose.PAYMENT, Purpose.MANA, Purpose.TRIGGER_ORDER, Purpose.REPLACEMENT, Purpose.COMBAT_DAMAGE)


class Followed(Struct):
    moves: list[Move]
    """They come in place of the question's answer and all after it."""
    steps: list[str]
    """The player's, in words."""


def by_plan(engine: Engine, plan: Plan, planned: list[Choice]) -> Picks:
    """The next of the `planned` choices, which is used up, or else the rules of thumb."""
    assert engine.prompt
    picks = next_planned(engine.state, engine.prompt, planned)
    return playout.answer(engine.game, engine.prompt, plan.style, plan.avoided) if picks is None else picks


def follow(options: Options, line: Line) -> Followed:
    """The others answer as they did in the search: they block, and cast no instants."""
    question, engine, plan = options.question, options.engine.branch(), line.as_played
    state, planned, followed = engine.state, list(plan.choices), Followed([], [])
    stops = options.worlds[0].engine.state.players[question.seat].stops
    while (prompt := engine.prompt) and state.turn == question.turn and len(followed.moves) < _MOST_MOVES:
        is_first, is_own = not followed.moves, prompt.seat == question.seat
        picks = by_plan(engine, plan, planned) if is_own else playout.answer(engine.game, prompt, Style.OPPOSING)
        if is_first or (is_own and _is_worth_saying(prompt.purpose, picks)):
            followed.steps.append((worded_first if is_first else worded)(state, prompt, picks))
        answer = Answer(prompt.seat, state.questions[prompt.seat], picks, stops=stops if is_first else None)
        followed.moves.append(Move(question.moves + len(followed.moves) + 1, 0, answer, events := engine.apply(answer)))
        if any(event.rule == REVERSED for event in events):
            break
    return followed


def _is_worth_saying(purpose: Purpose, picks: Picks) -> bool:
    return purpose not in _UNSPOKEN and (bool(picks) or purpose in (Purpose.ATTACKERS, Purpose.BLOCKERS))
