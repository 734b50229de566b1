"""Reads a stored move of any version as today's. The stored bytes never change, since the chain covers them."""

import msgspec

from domain.events.move import MOVE_VERSION, Move


class _StoredMove(Move, frozen=True):
    version: int = 1
    """Release 0.1.0 wrote none."""


_decode = msgspec.json.Decoder(_StoredMove).decode


def read_move(line: bytes) -> Move:
    """Raises msgspec.DecodeError."""
    stored = _decode(line)
    if not 1 <= stored.version <= MOVE_VERSION:
        raise msgspec.ValidationError(f"it has format version {stored.version}, and {MOVE_VERSION} is the newest known")
    return Move(stored.number, stored.at, stored.input, stored.events)
