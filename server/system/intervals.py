"""Rates and means with their 95% confidence intervals."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Generic, Self, TypeVar

from msgspec import Struct

K = TypeVar("K", bound=Hashable)
_Z = NormalDist().inv_cdf(0.975)
_DIGITS = 4


class Rate(Struct, frozen=True):
    """`count` in `of`. Without any, there is no `rate`, and the interval runs from 0 to 1."""

    count: int
    of: int
    rate: float | None
    low: float
    high: float

    @classmethod
    def counted(cls, count: int, of: int) -> Self:
        """Wilson's interval, which also holds for few games, and for a rate near 0 or 1."""
        if not of:
            return cls(0, 0, None, 0, 1)
        middle, reach = count + _Z**2 / 2, _Z * sqrt(count * (of - count) / of + _Z**2 / 4)
        low, high = (round(abs(end) / (of + _Z**2), _DIGITS) for end in (middle - reach, middle + reach))
        return cls(count, of, round(count / of, _DIGITS), low, high)


class Rates(Generic[K]):
    """A rate for each key, in the order in which they first came."""

    def __init__(self) -> None:
        self._counts, self._totals = Counter[K](), Counter[K]()

    def add(self, key: K, counts: bool) -> None:
        self._counts[key] += counts
        self._totals[key] += 1

    def __getitem__(self, key: K) -> Rate:
        return Rate.counted(self._counts[key], self._totals[key])

    def __iter__(self) -> Iterator[K]:
        return iter(self._totals)


class Mean(Struct, frozen=True):
    """One value gives no interval."""

    mean: float
    low: float | None = None
    high: float | None = None

    @classmethod
    def around(cls, mean: float, middle: float, reach: float) -> Self:
        return cls(*(round(value, _DIGITS) for value in (mean, middle - reach, middle + reach)))


def mean_of(values: Sequence[int]) -> Mean | None:
    if len(values) < 2:
        return Mean(values[0]) if values else None
    mean = fmean(values)
    return Mean.around(mean, mean, _student(len(values) - 1) * stdev(values) / sqrt(len(values)))


def paired_difference(gained: int, lost: int, pairs: int) -> Mean | None:
    """Of two rates, from the pairs in which only one of the two counted. The interval is Agresti and Min's."""
    if not pairs:
        return None
    gap, total = gained - lost, pairs + 2
    return Mean.around(gap / pairs, gap / total, _Z * sqrt(gained + lost + 1 - gap**2 / total) / total)


def _student(freedom: int) -> float:
    """The quantile of Student's t. From three degrees of freedom on, this series is within 1% of it."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
