"""For tests that meet a server's default bot. It searches and sideboards as it always does, but in far fewer steps.

`python -m tests.quick_bots` is the `tapedeck` command with such bots.
"""

from server.bots import levels, sideboarding
from server.cli import main

_QUICK = levels.FAST.scaled(0.2)


def think_less(change=setattr):
    """Levels and steps travel with each job, so the thinkers' processes need no change."""
    change(levels, "NORMAL", _QUICK)
    change(sideboarding, "STEPS", 12_000)


if __name__ == "__main__":
    think_less()
    main()
