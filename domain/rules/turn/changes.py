"""Effects that add to the turn-based actions, or limit them."""

from domain.abilities.node import Quality
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.terms import CardType, ObjectId, Phase
from domain.events.turn import PhaseBegan, PhasesAdded
from domain.state.state import State


class DrawsWithOthers(Quality, frozen=True):
    """Of a player: a card in each opponent's draw step, after that player's."""


class UntapsOneType(Quality, frozen=True):
    """Of a player: in their untap step they choose one of these, and can untap nothing else."""

    types: tuple[CardType, ...]


class PhasesToCome(Quality, frozen=True):
    """They follow the turn's second main phase."""

    phases: tuple[Phase, ...]


def of_chosen_types(game: Game, due: list[ObjectId]) -> Procedure[list[ObjectId]]:
    state = game.state
    for seat in state.active_team:
        for rule, ctx in list(game.rules(UntapsOneType, seat)):
            labels, text = list(map(str, rule.types)), "Choose the type that you untap."
            type = rule.types[(yield from choose_option(game, seat, labels, text, ctx.source))]
            left = filter(None, map(state.objects.get, due))
            due = [obj.id for obj in left if obj.controller != seat or type in obj.now.types]
    return due


def main_phases(state: State) -> int:
    """So far this turn."""
    return sum(began.phase is Phase.MAIN for began in state.this_turn(PhaseBegan))


def add_phases_to_come(game: Game) -> None:
    """As a main phase begins. The latest to be created come first (CR 500.8)."""
    for entry in list(game.index[PhasesToCome]) if main_phases(game.state) == 2 else ():
        if entry.effect:
            game.emit(
                PhasesAdded(entry.node.phases, promised=game.state.effect_timestamps[entry.effect.id], rule="500.8")
            )
