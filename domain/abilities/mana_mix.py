"""Some mana, known only by type. It takes the same room and time however much there is."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from domain.events.mana import written
from domain.events.terms import MANA_TYPES


class Mix(Struct, frozen=True, gc=False, cache_hash=True):
    """Make one with `mix` or `mix_of`."""

    runs: tuple[tuple[str, int], ...] = ()
    """Each letter with its count. They keep their order, which is the order in which mana is added and spent."""
    total: int = 0
    types: str = ""
    """Each letter once."""

    def __bool__(self) -> bool:
        return self.total > 0

    def __add__(self, other: Mix) -> Mix:
        return mix_of(self.runs + other.runs) if self.total and other.total else self if self.total else other

    def __str__(self) -> str:
        return written(self.runs)

    def count(self, letter: str) -> int:
        return sum(count for each, count in self.runs if each == letter)

    def times(self, factor: int) -> Mix:
        return mix_of((letter, count * factor) for letter, count in self.runs)

    def less(self, letter: str, amount: int = 1) -> Mix:
        """Without the first so many of a letter."""
        runs = []
        for each, count in self.runs:
            taken = min(amount, count) if each == letter else 0
            amount -= taken
            runs.append((each, count - taken))
        return mix_of(runs)

    def lower(self) -> Mix:
        return mix_of((letter.lower(), count) for letter, count in self.runs)

    def in_order(self) -> Mix:
        """As WUBRGC."""
        return self if len(self.runs) < 2 else mix_of(sorted(self.runs, key=lambda run: MANA_TYPES.index(run[0])))


NO_MANA = Mix()


def mix_of(runs: Iterable[tuple[str, int]]) -> Mix:
    return _joined(tuple(runs))


@lru_cache(2**12)
def _joined(runs: tuple[tuple[str, int], ...]) -> Mix:
    """Equal mixes are then mostly one object, which is quick to hash and compare."""
    joined: list[tuple[str, int]] = []
    total, types = 0, ""
    for letter, count in runs:
        if count > 0:
            total += count
            if joined and joined[-1][0] == letter:
                count += joined.pop()[1]
            elif letter not in types:
                types += letter
            joined.append((letter, count))
    return Mix(tuple(joined), total, types)


@lru_cache(2**10)
def mix(letters: str) -> Mix:
    """From a letter for each mana, as a card's text gives it."""
    return mix_of((letter, 1) for letter in letters)
