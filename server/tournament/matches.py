"""Who was paired with whom, and how it ended."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import permutations
from typing import TypeAlias

from msgspec import Struct

Entrant: TypeAlias = int
"""Counts from 0, in the order of entering."""
Group: TypeAlias = tuple[Entrant, ...]
"""The players of one table, by seat. One alone has a bye."""


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class Result(Struct, frozen=True):
    outcomes: tuple[Outcome, ...]
    """By seat, like `wins`."""
    wins: tuple[int, ...]
    """Games."""
    draws: int = 0

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws


BYE = Result((Outcome.WIN,), (2,))


class Pairing(Struct):
    number: int
    """Of its table, from 1."""
    players: Group
    result: Result | None = None

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1


Round: TypeAlias = Sequence[Pairing]


def meetings(rounds: Iterable[Round]) -> Counter[Group]:
    """How often each two have met, in either order, and how often each one alone has had a bye."""
    met = Counter[Group]()
    for pairings in rounds:
        for pairing in pairings:
            met.update([pairing.players] if pairing.is_bye else permutations(pairing.players, 2))
    return met
