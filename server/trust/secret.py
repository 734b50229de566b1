"""A game's secret, and all that is derived from it."""

import hashlib
import hmac
import os
from collections.abc import Iterable, Mapping
from typing import Self

import msgspec

from domain.events.inputs import SeatSetup, Start
from domain.events.terms import Seat
from server.trust.statements import Commitment, CommittedSeat, TableTerms


def pledge_of(nonce: str) -> str:
    """A seat gives this before the commitment, so that not even the host's own seat can choose its nonce last."""
    return hashlib.sha256(nonce.encode()).hexdigest()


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

    def digest(self) -> str:
        return hashlib.sha256(self._value).hexdigest()

    def chain_key(self) -> bytes:
        return self._derive("chain")

    def stream_key(self, nonces: Iterable[str | None]) -> bytes:
        """The key of the game's random stream, which neither the host nor any seat can choose alone."""
        return self._derive("stream", *(nonce or "" for nonce in nonces))

    def commit(
        self,
        game: str,
        rules: str,
        start: Start,
        pledges: Mapping[Seat, str | None],
        terms: TableTerms,
        stored: bytes | None = None,
    ) -> Commitment:
        """`pledges` has each remote seat. `stored` is the input as an archive has it, in that version's bytes."""
        seats = tuple(
            CommittedSeat(setup.name, setup.life, self._deck_hash(seat, setup), seat in pledges, pledges.get(seat))
            for seat, setup in enumerate(start.seats)
        )
        whole = self._derive("start", (stored or msgspec.json.encode(start)).decode()).hex()
        return Commitment(game, rules, self.digest(), start.format, seats, terms, whole)

    def _deck_hash(self, seat: Seat, setup: SeatSetup) -> str:
        companion = ("", setup.companion) if setup.companion else ()
        return self._derive("deck", str(seat), *sorted(setup.deck), "", *sorted(setup.commanders), *companion).hex()

    def _derive(self, *lines: str) -> bytes:
        return hmac.digest(self._value, "\n".join(lines).encode(), "sha256")
