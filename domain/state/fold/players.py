from domain.events import players as e
from domain.state.fold.registry import folds, only_history
from domain.state.state import State

only_history(e.ActionPerformed, e.CoinFlipped, e.DieRolled, e.DrewFromEmptyLibrary)


@folds
def life_lost(state: State, event: e.LifeLost) -> None:
    state.players[event.player].life -= event.amount


@folds
def life_gained(state: State, event: e.LifeGained) -> None:
    state.players[event.player].life += event.amount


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


@folds
def designated(state: State, event: e.Designated) -> None:
    titles = state.players[event.player].titles
    titles[event.title] = event.level
    if not event.level:
        del titles[event.title]


@folds
def top_card_shown(state: State, event: e.TopCardShown) -> None:
    state.players[event.player].top_shown = None if event.card is None else event


@folds
def sideboard_set(state: State, event: e.SideboardSet) -> None:
    state.players[event.player].sideboard = event.cards
