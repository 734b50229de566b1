"""Games that would not end by themselves (CR 104.4b)."""

from hashlib import sha256

from msgspec import json

from domain.engine.game import Game
from domain.engine.prompts import Choose, ChooseNumber, Prompt
from domain.events.game import Asked, LoopSuspected
from domain.events.shortcuts import LoopAdvanced
from domain.events.stack import AbilityActivated, ResolutionBegan, SpellCast
from domain.events.terms import Purpose
from domain.events.turn import StepBegan
from domain.rules.turn.leaving import end_game
from domain.state.history import History
from domain.state.state import State

FIRST_COMPARISON = 20
"""Resolutions in a row, with no decision but to pass, before positions are compared."""
ENDLESS = 20_000
"""Resolutions in a row after which a loop is a draw even if no position repeats, as when life totals only grow."""


def watch_for_a_loop(game: Game) -> None:
    """A position that comes round again with only mandatory actions in between is a draw.

    One position is kept to compare with, and replaced whenever the run has doubled in length (Brent's algorithm).
    """
    history = game.state.history
    start = _last_decision(history)
    if (run := history.count_since(ResolutionBegan, start)) >= FIRST_COMPARISON:
        outline, kept = _outline(game.state), history.since(LoopSuspected, start)[-1:]
        may_repeat = kept and kept[0].digest.startswith(outline)
        if run >= ENDLESS or (may_repeat and kept[0].digest == outline + _detail(game.state)):
            end_game(game, (), "104.4b")
        if not kept or 2 * history.count_since(ResolutionBegan, kept[0].n) >= run:
            game.emit(LoopSuspected(outline + _detail(game.state)))


def is_mandatory(history: History, prompt: Prompt) -> bool:
    """Whether, in a long run of resolutions, the question has one answer or only orders abilities that must trigger.

    A player may be asked such a question to confirm it, or to hide that they have no choice.
    """
    match prompt:
        case Choose(options, least, _, ordered):
            forced = least == len(options) and (not ordered or least < 2) and not prompt.write_in
        case ChooseNumber(least, most):
            forced = least == most
        case _:
            return False
    if not (forced or prompt.purpose is Purpose.TRIGGER_ORDER):
        return False
    return history.count_since(ResolutionBegan, _last_action(history)) >= FIRST_COMPARISON


def _last_action(history: History) -> int:
    """A shortcut answers for its player, who is then not asked."""
    kinds = (StepBegan, SpellCast, AbilityActivated, LoopAdvanced)
    return max((events[-1].n for kind in kinds if (events := history.this_game(kind))), default=0)


def _last_decision(history: History) -> int:
    start = _last_action(history)
    questions = history.since(Asked, start)
    return max((it.n for it in questions if it.purpose is not Purpose.PRIORITY and not it.mandatory), default=start)


def _outline(state: State) -> str:
    """The first half of a position's digest. It costs the same on any board, and tells most positions apart."""
    players = [(p.life, p.counters, len(p.pool), len(p.hand), len(p.library), len(p.graveyard)) for p in state.players]
    return _digest(players, len(state.stack), len(state.battlefield), state.random_position)


def _detail(state: State) -> str:
    """Without ids, which never repeat."""
    objects = (state.objects[id] for id in state.battlefield + state.exile)
    table = sorted(
        json.encode((o.zone, o.now, o.controller, o.tapped, min(o.damage, o.now.toughness or 0), o.counters))
        for o in objects
    )
    return _digest(table, [state.objects[id].now for id in state.stack])


def _digest(*parts: object) -> str:
    return sha256(json.encode(parts)).hexdigest()[:16]
