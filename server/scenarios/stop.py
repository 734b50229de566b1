"""Finds the point in the log at which a scenario stops. No player is asked there, so the game runs on past it."""

from collections.abc import Iterable

from domain.events.base import Event
from domain.events.objects import EffectEnded
from domain.events.terms import Step
from domain.events.turn import PhaseBegan, StepBegan, TurnBegan
from domain.rules.turn.structure import STEPS
from server.scenarios.schema import Moment

_ORDER = list(Step)
_AS_THE_NEXT_TURN_BEGINS = ("611.2a", "800.4m")


class StopWatch:
    def __init__(self, stop: Moment) -> None:
        self._stop = stop
        member = Step.COMBAT_DAMAGE if stop.step is Step.FIRST_STRIKE_DAMAGE else stop.step
        first = next((steps[0] for steps in STEPS.values() if member in steps), stop.step)
        self._leading = _ORDER[_ORDER.index(first) : _ORDER.index(stop.step) + 1]
        """The steps of its phase up to and including it, since it may itself be skipped."""
        self._turn = 0
        self._reached: Step | None = None

    def first_event_after(self, events: Iterable[Event]) -> int | None:
        """Give it every move's events. Returns the number of the first one that is past the stop."""
        for event in events:
            if self._reached and self._ends_it(event):
                return event.n
            if isinstance(event, TurnBegan):
                self._turn = event.turn
            elif isinstance(event, StepBegan) and self._turn >= self._stop.turn and event.step in self._leading:
                self._reached = event.step
        return None

    def _ends_it(self, event: Event) -> bool:
        if isinstance(event, StepBegan):
            return self._reached is self._stop.step or event.step not in self._leading
        if isinstance(event, EffectEnded):
            return self._reached is Step.CLEANUP and event.rule in _AS_THE_NEXT_TURN_BEGINS
        return isinstance(event, PhaseBegan | TurnBegan)
