"""The move: the unit that is stored, whole or not at all."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from domain.events import by_hand, combat, game, judging, objects, players, positions, shortcuts, stack, table, turn
from domain.events.base import Event, Value
from domain.events.inputs import Input

_KINDS = frozenset(
    kind
    for module in (by_hand, combat, game, judging, objects, players, positions, shortcuts, stack, table, turn)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind.__struct_config__.tag != kind.__name__
)
"""Each event of those modules that has been given a `tag`."""

if TYPE_CHECKING:
    AnyEvent = Event
else:  # The decoder needs a union, to find an event's class by its tag.
    AnyEvent = reduce(or_, sorted(_KINDS, key=lambda kind: kind.__name__))

MOVE_VERSION = 2


class Move(Value, frozen=True, omit_defaults=False):
    """One accepted input and every event that it led to."""

    number: int
    """From 1."""
    at: int
    """Milliseconds since 1970, UTC."""
    input: Input
    events: tuple[AnyEvent, ...]
    version: int = MOVE_VERSION
    """Of its format. Each move says so, as a game can span an upgrade. Read moves with `upcasting.read_move`."""
