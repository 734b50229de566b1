"""What every event has."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from types import ModuleType
from typing import Any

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


def tagged_union(base: type[Struct], modules: Iterable[ModuleType]) -> Any:
    """Of each subclass in these modules that has been given a `tag`. A decoder needs it to find a class by its tag."""
    kinds = (kind for module in modules for kind in vars(module).values() if isinstance(kind, type))
    tagged = {kind for kind in kinds if issubclass(kind, base) and kind.__struct_config__.tag != kind.__name__}
    return reduce(or_, sorted(tagged, key=lambda kind: kind.__name__))
