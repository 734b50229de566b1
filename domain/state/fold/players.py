from domain.events import players as e
from domain.state.fold.registry import folds, only_history
from domain.state.state import State

only_history(e.ActionPerformed)


@folds
def life_lost(state: State, event: e.LifeLost) -> None:
    state.players[event.player].life -= event.amount


@folds
def life_gained(state: State, event: e.LifeGained) -> None:
    state.players[event.player].life += event.amount


@folds
def drew_from_empty_library(state: State, event: e.DrewFromEmptyLibrary) -> None:
    state.players[event.player].drew_from_empty_library = True


@folds
def mana_added(state: State, event: e.ManaAdded) -> None:
    state.players[event.player].pool += event.mana


def _take(state: State, event: e.ManaSpent | e.ManaLost) -> None:
    for mana in event.mana:
        state.players[event.player].pool.remove(mana)


@folds
def mana_spent(state: State, event: e.ManaSpent) -> None:
    _take(state, event)


@folds
def mana_lost(state: State, event: e.ManaLost) -> None:
    _take(state, event)
