"""The fold: the only writer of state. It runs no rule, no card text and no random draw."""

from collections.abc import Iterable

from domain.events.base import Event
from domain.state.fold import by_hand, combat, game, objects, players, stack, table, turn  # noqa: F401 (they register their events)
from domain.state.fold.registry import FOLDS
from domain.state.state import State


def fold(state: State, event: Event) -> None:
    kind = type(event)
    state.log.append(event)
    state.history.by_kind[kind].append(event)
    FOLDS[kind](state, event)


def replay(events: Iterable[Event]) -> State:
    state = State()
    for event in events:
        fold(state, event)
    return state
