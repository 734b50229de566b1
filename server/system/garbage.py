"""How often a process looks for garbage."""

import atexit
import gc

_ALLOCATIONS = 250_000
"""Between young collections. The rules and the grammar are fewer objects than this, so they are not gone through."""


def collect_seldom() -> None:
    """For a command and its processes. A server then sets its own, shorter, intervals."""
    gc.set_threshold(_ALLOCATIONS)
    atexit.register(gc.freeze)  # Or Python searches the whole grammar for garbage, just before the process ends.
