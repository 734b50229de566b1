"""The log, indexed for questions about the past."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from domain.events.base import Event
from domain.events.game import GameRestarted
from domain.events.turn import TurnBegan
from domain.state.sharing import Growing, share

E = TypeVar("E", bound=Event)
_NUMBER = attrgetter("n")


class History:
    """The events that stand, by kind. Undone events are not here."""

    __slots__ = ("_shared", "by_kind")

    def __init__(self) -> None:
        self.by_kind: defaultdict[type[Event], Growing[Any]] = defaultdict(list)
        self._shared: set[type[Event]] = set()
        """The kinds whose lists a copy may be reading."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and self.by_kind == other.by_kind

    __hash__ = None  # type: ignore[assignment]

    def copy(self, until: int | None = None) -> "History":
        """Of all the events, or of those up to that number."""
        self._shared, copy = set(self.by_kind), History()
        for kind, events in self.by_kind.items():
            if length := len(events) if until is None else bisect_right(events, until, key=_NUMBER):
                copy.by_kind[kind] = share(events, length)
        return copy

    def forget(self, counts: Mapping[type[Event], int]) -> None:
        """The last so many events of each kind."""
        for kind, count in counts.items():
            events = self.by_kind[kind]
            if count == len(events):
                del self.by_kind[kind]
            elif not isinstance(events, list):
                self.by_kind[kind] = share(events, len(events) - count)
            elif kind in self._shared:
                self._shared.remove(kind)
                self.by_kind[kind] = events[:-count]
            else:
                del events[-count:]

    def this_game(self, kind: type[E]) -> Sequence[E]:
        return self.by_kind.get(kind) or []

    def since_start(self, kind: type[E]) -> Sequence[E]:
        """What a card means by "this game": a restart began a new one (CR 727.1)."""
        return self.since(kind, self.restarted) if GameRestarted in self.by_kind else self.by_kind.get(kind) or []

    @property
    def restarted(self) -> int:
        """The number of the latest restart, or 0."""
        restarts = self.by_kind.get(GameRestarted)
        return restarts[-1].n if restarts else 0

    def turns_before_restart(self, event: int) -> int:
        """The turns of the games that had been restarted by the time of that event."""
        restarts = [restart.n for restart in self.this_game(GameRestarted) if restart.n <= event]
        return bisect_left(self.this_game(TurnBegan), restarts[-1], key=_NUMBER) if restarts else 0

    def since(self, kind: type[E], number: int) -> list[E]:
        events = self.by_kind.get(kind)
        return events[bisect_left(events, number, key=_NUMBER) :] if events and events[-1].n >= number else []

    def count_since(self, kind: type[Event], number: int) -> int:
        events = self.this_game(kind)
        return len(events) - bisect_left(events, number, key=_NUMBER)

    def this_turn(self, kind: type[E]) -> list[E]:
        turns = self.by_kind.get(TurnBegan)
        if GameRestarted in self.by_kind and turns:
            return self.since(kind, max(turns[-1].n, self.restarted))
        return self.since(kind, turns[-1].n) if turns else []

    def during(self, kind: type[E], turn: int) -> list[E]:
        """The events of one turn, counted from 1."""
        turns, events = self.this_game(TurnBegan), self.by_kind.get(kind)
        if not 1 <= turn <= len(turns) or not events or events[-1].n < turns[turn - 1].n:
            return []
        end = bisect_left(events, turns[turn].n, key=_NUMBER) if turn < len(turns) else len(events)
        return events[bisect_left(events, turns[turn - 1].n, key=_NUMBER) : end]
