"""A manual step rests on the player's word, so nobody loses to one before they have had a chance to object."""

from domain.engine.choices import ask_once
from domain.engine.game import Game
from domain.engine.prompts import Choose, Option, Procedure
from domain.events.by_hand import StepTaken
from domain.events.game import Asked
from domain.events.terms import Purpose, Seat
from domain.rules.turn.state_based import why_loses
from domain.state.state import State

_WARNING = "You lose the game after a manual step. If that step was wrong, ask for a takeback or call a judge first."


def ask_to_accept(game: Game) -> Procedure[None]:
    for seat in game.state.in_turn_order():
        if _has_missed_a_step(game.state, seat) and why_loses(game, game.state.players[seat]):
            accept = (Option("Accept the loss"),)
            yield from ask_once(game, Choose(accept, seat=seat, purpose=Purpose.OPTION, text=_WARNING, default=(0,)))


def _has_missed_a_step(state: State, seat: Seat) -> bool:
    asked = next((question.n for question in reversed(state.history.this_game(Asked)) if question.player == seat), 0)
    return any(step.player != seat and not step.judge for step in state.history.since(StepTaken, asked))
