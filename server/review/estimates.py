"""Chances from played lines, with their intervals."""

from collections.abc import Sequence
from math import tanh
from statistics import fmean, stdev

from server.protocol.review import Estimate

_NORMAL = 1.96


def chance_of(lead: float) -> float:
    return (1 + tanh(lead / 2)) / 2


def estimate(values: Sequence[float], extremes: Sequence[float] = ()) -> Estimate:
    """Of at least two values, with any `extremes`. Those widen the interval as if they had been seen, so that a run of
    wins does not look certain (Agresti and Coull), and are its limits."""
    padded = [*values, *extremes]
    # Student's t, to within a tenth from five values on.
    width = (_NORMAL + 3 / (len(padded) - 1)) * stdev(padded) / len(padded) ** 0.5
    mean, middle = fmean(values), fmean(padded)
    low, high = max(middle - width, min(extremes, default=-1)), min(middle + width, max(extremes, default=1))
    return Estimate(mean, min(low, mean), max(high, mean))
