"""A game's secret, and all that is derived from it."""

import hashlib
import hmac
import os
from collections.abc import Container, Iterable
from typing import Self

from domain.events.inputs import Placement, SeatSetup, Start
from domain.events.terms import Seat
from server.trust.statements import Commitment, CommittedSeat


class Secret:
    def __init__(self, value: bytes) -> None:
        self._value = value

    @classmethod
    def draw(cls) -> Self:
        return cls(os.urandom(32))

    @classmethod
    def from_hex(cls, text: str) -> Self:
        return cls(bytes.fromhex(text))

    def hex(self) -> str:
        return self._value.hex()

    def chain_key(self) -> bytes:
        return self._derive("chain")

    def stream_key(self, nonces: Iterable[str | None]) -> bytes:
        """The key of the game's random stream, which neither the host nor any seat can choose alone."""
        return self._derive("stream", *(nonce or "" for nonce in nonces))

    def commit(self, game: str, rules: str, start: Start, remote: Container[Seat]) -> Commitment:
        seats = tuple(
            CommittedSeat(setup.name, setup.life, self._deck_hash(seat, setup), seat in remote)
            for seat, setup in enumerate(start.seats)
        )
        digest = hashlib.sha256(self._value).hexdigest()
        position = None if start.position is None else self._position_hash(start.position)
        return Commitment(game, rules, digest, start.format, start.first, seats, position)

    def _position_hash(self, position: Iterable[Placement]) -> str:
        lines = (f"{p.seat} {p.zone} {int(p.tapped)} {'-' if p.face is None else p.face} {p.card}" for p in position)
        return self._derive("position", *lines).hex()

    def _deck_hash(self, seat: Seat, setup: SeatSetup) -> str:
        companion = ("", setup.companion) if setup.companion else ()
        return self._derive("deck", str(seat), *sorted(setup.deck), "", *sorted(setup.commanders), *companion).hex()

    def _derive(self, *lines: str) -> bytes:
        return hmac.digest(self._value, "\n".join(lines).encode(), "sha256")
