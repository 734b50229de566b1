"""The latest events, and what follows from them whoever is looking. All of a game's viewers share one."""

from domain.events.changed_objects import CHANGED_OBJECTS
from domain.events.game import Asked
from domain.events.terms import Entity
from domain.events.turn import PhaseBegan, PriorityGained, PriorityPassed, StepBegan
from domain.state.state import State
from projections.history import tellable
from projections.view import Status

_CHANGE_ONLY_STATUS = frozenset({PriorityPassed, PriorityGained, PhaseBegan, StepBegan, Asked})
"""Most passes lead to nothing else."""


class RecentEvents:
    __slots__ = ("events", "kinds", "only_status", "state", "status", "tellable", "touched")

    def __init__(self, state: State, after: int) -> None:
        """All that `state` has folded after that many events."""
        self.state, self.events = state, state.log[after:]
        self.kinds = set(map(type, self.events))
        self.touched: set[Entity] = set()
        """What may look different."""
        self.only_status = self.kinds <= _CHANGE_ONLY_STATUS
        self.tellable = [] if self.only_status else tellable(state, self.events)
        for event in () if self.only_status else self.events:
            if touches := CHANGED_OBJECTS.get(type(event)):
                self.touched.update(touches(event))
        waiting = state.waiting.player if state.waiting else None
        earlier = state.history.turns_before_restart(len(state.log)) if state.history.restarted else 0
        size = state.rules.team_size
        self.status = Status(state.turn, state.active, state.step, waiting, state.winners, state.night, earlier, size)
