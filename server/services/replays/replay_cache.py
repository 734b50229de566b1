"""The replays and files that are in memory, for everybody who is looking back. None of it is ever stored."""

import asyncio
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from projections.replay.builder import ReplayBuilder
from projections.replay.replay import Replay
from server.work.loop import free_in_slices


class Weighed(Protocol):
    @property
    def weight(self) -> int: ...


T = TypeVar("T", bound=Weighed)


class ReplayCache(Generic[T]):
    """What was used longest ago makes room. Things grow while they are here, and the newest stays however large."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._held: dict[Hashable, tuple[T, int]] = {}
        self._weight = 0

    def get(self, key: Hashable) -> T | None:
        return self.put(key, self._held[key][0]) if key in self._held else None

    def put(self, key: Hashable, thing: T) -> T:
        self.drop(key)
        self._held[key] = thing, thing.weight
        self._weight += thing.weight
        while self._weight > self._capacity and len(self._held) > 1:
            self.drop(next(iter(self._held)))
        return thing

    def drop(self, key: Hashable) -> None:
        if held := self._held.pop(key, None):
            self._weight -= held[1]


@dataclass
class CachedReplay:
    """Whoever reads the replay must hold this, as the replay is emptied when this is gone."""

    replay: Replay
    events: Sequence[int] = ()
    """As `ReplayBuilder.events`."""
    builder: ReplayBuilder | None = None
    """While there may be more to come."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    packed: tuple[int, bytes] = (0, b"")
    """The latest `.view` made of it, after how many positions that has."""
    size: int = 0
    """The bytes of JSON that it was made from, which its memory follows."""

    def __post_init__(self) -> None:
        free_in_slices(self, self.replay.positions)

    @property
    def weight(self) -> int:
        return self.size
