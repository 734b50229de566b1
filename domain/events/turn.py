"""Events about turns, phases, steps and priority."""

from domain.events.base import Event
from domain.events.terms import Phase, Seat, Step


class TurnBegan(Event, frozen=True, tag="turn_began"):
    turn: int
    player: Seat
    """Of a team, its primary player. So it is in `ExtraTurnAdded` and `TurnSkipped`."""
    phases: tuple[Phase, ...]
    extra: bool = False


class ExtraTurnAdded(Event, frozen=True, tag="extra_turn_added"):
    player: Seat


class TurnSkipped(Event, frozen=True, tag="turn_skipped"):
    player: Seat
    extra: bool = False


class TurnOrderReversed(Event, frozen=True, tag="turn_order_reversed"):
    pass


class DayOrNightBegan(Event, frozen=True, tag="day_or_night_began"):
    night: bool


class PhasesSkipped(Event, frozen=True, tag="phases_skipped"):
    """These of the turn's remaining phases, counted from 0, will not happen."""

    positions: tuple[int, ...]


class PhaseBegan(Event, frozen=True, tag="phase_began"):
    """The next of the turn's remaining phases began."""

    phase: Phase
    steps: tuple[Step, ...]


class PhasesAdded(Event, frozen=True, tag="phases_added"):
    """These come directly after the current phase (CR 500.8)."""

    phases: tuple[Phase, ...]
    only: Step | None = None
    """Their other steps are skipped (CR 500.10)."""
    promised: int = 0
    """The event by which an effect began that adds them only now."""


class StepBegan(Event, frozen=True, tag="step_began"):
    """The next of the phase's remaining steps began."""

    step: Step


class StepsChanged(Event, frozen=True, tag="steps_changed"):
    """These are now the phase's remaining steps."""

    steps: tuple[Step, ...]


class PriorityGained(Event, frozen=True, tag="priority_gained"):
    """A new round of priority began: nobody has passed yet."""

    player: Seat


class PriorityPassed(Event, frozen=True, tag="priority_passed"):
    player: Seat
    to: Seat | None = None
    """None once all have passed in succession."""
