"""The move: the unit that is stored, whole or not at all."""

from typing import TYPE_CHECKING

from domain.events import by_hand, combat, game, judging, objects, players, positions, shortcuts, stack, table, turn
from domain.events.base import Event, Value, tagged_union
from domain.events.inputs import Input

_MODULES = (by_hand, combat, game, judging, objects, players, positions, shortcuts, stack, table, turn)

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = tagged_union(Event, _MODULES)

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
