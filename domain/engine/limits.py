"""The limits that the rules do not have and a server needs. Each is far above what a game is won with."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

MOST_X = 10_000
"""The greatest X that can be announced."""
MOST_PERMANENTS = 5_000
"""No token is created while the battlefield holds so many. The history says how many were left out."""
MOST_REPEATS = 1_000
"""How often one shortcut repeats a loop."""
LONGEST_LOOP = 100
"""Decisions in one round of a repeated loop."""
MOST_BY_HAND = 1_000
"""Any number in one manual step, and how many objects it names."""
MOST_YIELDS = 32
"""Spells and abilities that a player always yields to."""
LONGEST_TEXT = 200
"""Characters in any text of a manual step or a yield."""
LONG_MOVE = 15_000
"""Once a move has recorded so much, the player with priority is asked whatever their stops say, which ends it."""
MOST_TRIGGERS = 20_000
"""That trigger at once."""
MOST_ALIKE = 100_000
"""Copies, instances of an ability or parts of a cost that one amount calls for."""


class Overrun(Exception):
    """A move would go past a limit. It is dropped, like one on which the engine has failed.

    Everybody is told its text, so that names no card.
    """


def so_many_times(items: Sequence[T], times: int) -> tuple[T, ...]:
    """For a number that a game can make as large as it likes. No budget can stop a multiplication once it has begun."""
    if len(items) * times > MOST_ALIKE:
        raise Overrun(f"more than {MOST_ALIKE:,} copies, abilities or costs would be made at once")
    return tuple(items) * times if items else ()
