"""Keys of the index that are not themselves a kind of node."""

from __future__ import annotations


class ManaSource:
    """The key under which activated mana abilities are indexed."""


class ManualMana:
    """A second key for those that no payment counts on, so that a player must activate them before it."""


class ReadsEvents:
    """A key for the continuous effects that have `Standing.events_read`."""


class ParticularMana:
    """A key for what makes the use of mana depend on what is being paid for."""


class TimedMana:
    """A second key for the mana abilities whose use depends on more than the board, such as on the step."""
