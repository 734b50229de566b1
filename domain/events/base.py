"""What every event has."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """An immutable part of an event."""


class Event(Value, frozen=True, kw_only=True, tag_field="e"):
    """One fact, in the past tense."""

    n: int = 0
    """Its number in the game, from 1."""
    cause: int = 0
    """The earlier event that led to it; 0 if a player's input or the passing of the turn did."""
    batch: int = 0
    """For simultaneous events, the number of the first of them; 0 for that first one and for one that stands alone."""
    rule: str = ""
    """The CR rule that did it, when no card did."""


class Irrevocable(Event, frozen=True):
    """An event that stands even when the game returns to a point before it."""
