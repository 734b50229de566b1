"""Work that can be put down between its steps."""

import time
from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Steps: TypeAlias = Generator[None, None, T]
"""Yields wherever other work may come first, and returns its result."""


def advance(steps: Steps[T], seconds: float) -> tuple[T] | None:
    """Takes steps for about that long. Gives the result if there are no more."""
    end = time.monotonic() + seconds
    try:
        next(steps)
        while time.monotonic() < end:
            next(steps)
    except StopIteration as stop:
        return (stop.value,)
    return None


def at_once(steps: Steps[T]) -> T:
    """For a command, which keeps nobody else waiting."""
    outcome = advance(steps, float("inf"))
    assert outcome
    return outcome[0]
