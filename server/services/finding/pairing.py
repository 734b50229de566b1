"""Who in a queue plays whom."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import islice
from math import inf
from typing import NamedTuple

from server.work.slices import Steps

FIRST_REACH = 100
REACH_A_SECOND = 10
ANYBODY_AFTER_SECONDS = 60
MOST_CONSIDERED = 600
"""For each player, the nearest in rating. It is more than they can have blocked."""


class Waiting(NamedTuple):
    rating: int
    player: str
    seconds: float
    blocked: frozenset[str] = frozenset()

    @property
    def reach(self) -> float:
        """How far from their own an opponent's rating may be."""
        return inf if self.seconds >= ANYBODY_AFTER_SECONDS else FIRST_REACH + REACH_A_SECOND * self.seconds

    def accepts(self, other: "Waiting") -> bool:
        return abs(self.rating - other.rating) <= self.reach and other.player not in self.blocked


def grouping(queue: Sequence[Waiting], seats: int) -> Steps[list[list[str]]]:
    """Whoever has waited longest gets the nearest in rating. Everybody in a group accepts everybody else."""
    left, groups = sorted(queue), []
    for first in sorted(queue, key=lambda each: -each.seconds):
        at, group = bisect_left(left, first), [first]
        if left[at : at + 1] != group:
            continue
        for other in islice(_nearest(left, at), MOST_CONSIDERED):
            if len(group) == seats or abs(other.rating - first.rating) > first.reach:
                break
            if all(each.accepts(other) and other.accepts(each) for each in group):
                group.append(other)
        if len(group) == seats:
            groups.append([each.player for each in group])
            for each in group:
                del left[bisect_left(left, each)]
        yield
    return groups


def _nearest(by_rating: list[Waiting], at: int) -> Iterator[Waiting]:
    below = (by_rating[index] for index in range(at - 1, -1, -1))
    above = (by_rating[index] for index in range(at + 1, len(by_rating)))
    return merge(below, above, key=lambda each: abs(each.rating - by_rating[at].rating))
