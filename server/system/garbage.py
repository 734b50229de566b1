"""How often a process looks for garbage."""

import gc

_ALLOCATIONS = 20_000
"""Between young collections. With Python's 700, importing the rules takes twice as long."""


def collect_seldom() -> None:
    """For a command and its processes. A server then sets its own, shorter, intervals."""
    gc.set_threshold(_ALLOCATIONS)
