from msgspec.structs import replace

from domain.events import players as e
from domain.state.fold.registry import folds, only_history
from domain.state.state import State

only_history(e.VotingEnded, e.ActionPerformed, e.CoinFlipped, e.DieRolled, e.DrewFromEmptyLibrary)


@folds
def life_lost(state: State, event: e.LifeLost) -> None:
    for seat in state.team(event.player):
        state.players[seat].life -= event.amount


@folds
def life_gained(state: State, event: e.LifeGained) -> None:
    for seat in state.team(event.player):
        state.players[seat].life += event.amount


@folds
def mana_added(state: State, event: e.ManaAdded) -> None:
    state.players[event.player].pool += event.mana


def _take(state: State, event: e.ManaSpent | e.ManaLost | e.ManaConverted) -> None:
    """Of mana that is alike, the oldest goes first."""
    pool = state.players[event.player].pool
    for mana in event.mana:
        owed = mana.count
        while owed > 0:
            place = next((place for place, held in enumerate(pool) if held.is_like(mana)), None)
            if place is None:
                raise ValueError(f"event {event.n} takes mana that is not in the pool")
            held = pool[place]
            pool[place : place + 1] = [replace(held, count=held.count - owed)] if held.count > owed else []
            owed -= held.count


@folds
def mana_spent(state: State, event: e.ManaSpent) -> None:
    _take(state, event)


@folds
def mana_lost(state: State, event: e.ManaLost) -> None:
    _take(state, event)


@folds
def mana_converted(state: State, event: e.ManaConverted) -> None:
    _take(state, event)
    state.players[event.player].pool += (replace(mana, type=event.type, lasts=None) for mana in event.mana)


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


@folds
def player_controlled(state: State, event: e.PlayerControlled) -> None:
    if event.by is None:
        del state.controlled[event.player]
    else:
        state.controlled[event.player] = event.by
