"""Going back. The fold keeps a snapshot now and then, and a return folds only what has survived since the last one."""

from collections import Counter

from domain.events.base import Irrevocable
from domain.events.game import Asked, Returned
from domain.state.fold.registry import FOLDS, folds
from domain.state.state import NEVER_GO_BACK, SNAPSHOT_EVERY, Snapshot, State

EVENTS_PER_OBJECT = 8
"""A large board has its snapshots further apart, so that taking them stays a small share of the fold."""


@folds
def asked(state: State, event: Asked) -> None:
    state.waiting = event
    if event.number > state.questions[event.player]:  # It is not being folded again.
        state.questions[event.player] = event.number
        if event.n >= state.snapshot_due:
            _take_snapshot(state)


@folds
def returned(state: State, event: Returned) -> None:
    """Into the same State, whose objects and players are new ones afterwards."""
    later = state.log[event.to : -1]
    undone = [each for each in later if not isinstance(each, Irrevocable) and each.n not in state.undone]
    state.undone.update((each.n, event.n) for each in undone)
    state.history.forget(Counter(map(type, (*undone, event))))
    state.history.by_kind[Returned].append(event)

    state.snapshots = state.snapshots_up_to(event.to)
    at, earlier = (state.snapshots[-1].at, state.snapshots[-1].state.position()) if state.snapshots else (0, State())
    for name in State.__struct_fields__:
        if name not in NEVER_GO_BACK:
            setattr(state, name, getattr(earlier, name))
    for survivor in state.log[at:]:
        if type(survivor) is not Returned and survivor.n not in state.undone:
            FOLDS[type(survivor)](state, survivor)
    _take_snapshot(state)


def _take_snapshot(state: State) -> None:
    """It replaces one that a return took before it was due."""
    now, kept = len(state.log), state.snapshots
    if kept and kept[-1].early:
        kept = kept[:-1]
    if not (early := now < state.snapshot_due):
        state.snapshot_due = now + max(SNAPSHOT_EVERY, EVENTS_PER_OBJECT * len(state.objects))
    state.snapshots = (*kept, Snapshot(now, early, state.position()))
