"""How often either end of a socket checks that the other is there."""

from random import uniform


def ping_interval() -> float:
    """Sockets that opened together, as after a restart, would otherwise all ping at once for ever after."""
    return uniform(15, 30)
