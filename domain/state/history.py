"""The log, indexed for questions about the past."""

from bisect import bisect_left
from collections import defaultdict
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct, field

from domain.events.base import Event
from domain.events.turn import TurnBegan

E = TypeVar("E", bound=Event)
_NUMBER = attrgetter("n")


class History(Struct):
    """The events that stand, by kind. Undone events are not here."""

    by_kind: defaultdict[type[Event], list[Any]] = field(default_factory=lambda: defaultdict(list))

    def this_game(self, kind: type[E]) -> list[E]:
        return self.by_kind.get(kind) or []

    def since(self, kind: type[E], number: int) -> list[E]:
        events = self.this_game(kind)
        return events[bisect_left(events, number, key=_NUMBER) :]

    def count_since(self, kind: type[Event], number: int) -> int:
        events = self.this_game(kind)
        return len(events) - bisect_left(events, number, key=_NUMBER)

    def this_turn(self, kind: type[E]) -> list[E]:
        turns = self.this_game(TurnBegan)
        return self.since(kind, turns[-1].n) if turns else []

    def during(self, kind: type[E], turn: int) -> list[E]:
        """The events of one turn, counted from 1."""
        turns, events = self.this_game(TurnBegan), self.this_game(kind)
        if not 1 <= turn <= len(turns) or not events or events[-1].n < turns[turn - 1].n:
            return []
        end = bisect_left(events, turns[turn].n, key=_NUMBER) if turn < len(turns) else len(events)
        return events[bisect_left(events, turns[turn - 1].n, key=_NUMBER) : end]
