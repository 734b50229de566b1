"""Which signature spell goes with which commander."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class HasIdentity(Protocol):
    @property
    def color_identity(self) -> str: ...


C = TypeVar("C", bound=HasIdentity)


def paired(leaders: Sequence[C], spells: Sequence[C]) -> list[tuple[C, C]]:
    """In the order listed, unless only the other way round keeps each spell within its commander's colors."""
    listed, swapped = (list(zip(leaders, each, strict=False)) for each in (spells, spells[::-1]))
    return next((pairs for pairs in (listed, swapped) if all(fits(*pair) for pair in pairs)), listed)


def fits(leader: HasIdentity, spell: HasIdentity) -> bool:
    return set(spell.color_identity) <= set(leader.color_identity)
