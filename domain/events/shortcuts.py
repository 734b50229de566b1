"""Repeating a loop (CR 732.2). Ids never repeat, so a loop names what it picks in words."""

from enum import StrEnum

from domain.events.base import Event, Value
from domain.events.terms import Purpose, Seat


class Pick(Value, frozen=True):
    label: str
    nth: int = 0
    """Among the options with that label."""


class Choice(Value, frozen=True):
    """One answer, other than a pass of priority."""

    purpose: Purpose
    picks: tuple[Pick, ...] = ()
    numbers: tuple[int, ...] = ()
    on: str = ""
    """For an action, what was on top of the stack."""


class Loop(Value, frozen=True):
    choices: tuple[Choice, ...]
    passes: tuple[str, ...] = ()
    """The others' spells and abilities that the player let resolve."""


class LoopBegan(Event, frozen=True, tag="loop_began"):
    player: Seat
    loop: Loop
    times: int


class LoopAdvanced(Event, frozen=True, tag="loop_advanced"):
    """The loop's next choice was made for its player."""


class Interruption(StrEnum):
    RESPONSE = "response"
    DIFFERENCE = "difference"
    BUDGET = "budget"


class LoopEnded(Event, frozen=True, tag="loop_ended"):
    player: Seat
    rounds: int
    interruption: Interruption | None = None
