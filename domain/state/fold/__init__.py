"""The fold: the only writer of state. It runs no rule, no card text and no random draw."""

from collections.abc import Iterable

from domain.events.base import Event
from domain.state.fold import by_hand, combat, game, objects, players, returns, stack, table, turn  # noqa: F401 (they register their events)
from domain.state.fold.registry import FOLDS
from domain.state.sharing import share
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


def as_of(state: State, number: int) -> State:
    """A copy of the state as it was after that event, folded from the last snapshot before it."""
    snapshots = state.snapshots_up_to(number)
    if not snapshots:
        return replay(state.log[:number])
    at, past = snapshots[-1].at, snapshots[-1].state.position()
    past.log, past.history, past.snapshots = share(state.log, at), state.history.copy(until=at), snapshots
    for event in state.log[at:number]:
        fold(past, event)
    return past
