"""The latest events, and what follows from them whoever is looking. All of a game's viewers share one."""

from domain.events.changed_objects import CHANGED_OBJECTS
from domain.events.terms import Entity
from domain.state.state import State
from projections.view import Status


class RecentEvents:
    __slots__ = ("events", "kinds", "state", "status", "touched")

    def __init__(self, state: State, after: int) -> None:
        """All that `state` has folded after that many events."""
        self.state, self.events = state, state.log[after:]
        self.kinds = set(map(type, self.events))
        self.touched: set[Entity] = set()
        """What may look different."""
        for event in self.events:
            if touches := CHANGED_OBJECTS.get(type(event)):
                self.touched.update(touches(event))
        waiting = state.waiting.player if state.waiting else None
        earlier = state.history.turns_before_restart(len(state.log)) if state.history.restarted else 0
        size = state.rules.team_size
        self.status = Status(state.turn, state.active, state.step, waiting, state.winners, state.night, earlier, size)
