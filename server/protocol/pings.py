"""How often either end of a socket checks that the other is there."""

from random import uniform

from server.protocol.frames import Reply

HEARTBEAT_SECONDS = 1.5


class Heartbeat(Reply, frozen=True, tag="heartbeat"):
    """It answers no request. It is sent every 1.5 seconds to a socket that has asked for that in `identify`."""


def ping_interval() -> float:
    """Sockets that opened together, as after a restart, would otherwise all ping at once for ever after."""
    return uniform(15, 30)
