"""Collections whose copies share what they hold so far, so that a copy costs the same however much that is."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Self, TypeAlias, TypeVar, overload

T = TypeVar("T")
SHORT = 256
"""A list this short is quicker to copy than to share."""


class SharedList(Sequence[T]):
    """The start of a list that belongs to somebody else, who may only append to it, and then items of its own."""

    __slots__ = ("_base", "_own", "_start", "append")

    def __init__(self, base: list[T], length: int, own: list[T]) -> None:
        self._base, self._start, self._own = base, length, own
        self.append = own.append

    def __len__(self) -> int:
        return self._start + len(self._own)

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> list[T]: ...
    def __getitem__(self, at: int | slice) -> T | list[T]:
        start, own = self._start, self._own
        if isinstance(at, slice):
            first, end, step = at.indices(start + len(own))
            if step != 1:
                return [self[each] for each in range(first, end, step)]
            return self._base[first : min(end, start)] + own[max(first - start, 0) : max(end - start, 0)]
        if at < 0 and (at := at + start + len(own)) < 0:
            raise IndexError(at)
        return self._base[at] if at < start else own[at - start]

    def __iter__(self) -> Iterator[T]:
        return chain(islice(self._base, self._start), self._own)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | SharedList) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


Growing: TypeAlias = list[T] | SharedList[T]
"""A list that is only appended to."""


def share(items: Growing[T], length: int) -> Growing[T]:
    """A copy of the first so many items. Those that a `SharedList` has of its own are copied one by one."""
    if length <= SHORT:
        return items[:length]
    if isinstance(items, list):
        return SharedList(items, length, [])
    return SharedList(items._base, min(length, items._start), items[items._start : length])


class SharedDict(ChainMap[int, T]):
    """It writes to the first of its `maps`, and shares the others with its copies."""

    maps: list[dict[int, T]]  # type: ignore[assignment]

    def __contains__(self, key: object) -> bool:
        for entries in self.maps:  # noqa: SIM110 (four times as quick as `any`)
            if key in entries:
                return True
        return False

    def __getitem__(self, key: int) -> T:
        for entries in self.maps:
            if key in entries:
                return entries[key]
        raise KeyError(key)

    def share(self, private: Iterable[int] = ()) -> Self:
        """A copy without the `private` entries, which this one may then still change or delete."""
        newest, *shared = self.maps
        kept: dict[int, Any] = {key: newest.pop(key) for key in private}
        if newest:
            # Each map is over twice as large as the one before it, so there are few, and an entry is seldom moved.
            while shared and len(shared[0]) <= 2 * len(newest):
                newest = shared.pop(0) | newest
            shared.insert(0, newest)
        self.maps = [kept, *shared]
        return type(self)({}, *shared)
