"""A game's secret, and all that is derived from it."""

import hashlib
import hmac
import os
from collections.abc import Iterable
from typing import Self

import msgspec

from domain.events.inputs import SeatSetup, Start
from domain.events.terms import Seat
from domain.events.values import Card
from server.trust.statements import VERSION, Commitment, CommittedSeat, TableTerms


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
    def seeded(cls, seed: str) -> Self:
        """For a simulation, where nothing is hidden from whoever runs it."""
        return cls(hashlib.sha256(f"secret {seed}".encode()).digest())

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

    def public_id(self, *parts: str | int) -> str:
        return self._derive("id", *map(str, parts))[:8].hex()

    def list_hash(self, entrant: int, setup: SeatSetup) -> str:
        """Of a list that is locked for a tournament."""
        parts = setup.deck, setup.commanders, (setup.companion,), setup.sideboard
        return self._derive("list", str(entrant), *(line for part in parts for line in (*sorted(part), ""))).hex()

    def commit(self, game: str, rules: str, start: Start, cards: Iterable[Card], terms: TableTerms) -> Commitment:
        """As if the host ran every seat. A table adds its people and its match."""
        seats = tuple(
            CommittedSeat(setup.name, setup.life, self.deck_hash(seat, setup), remote=False, pledge=None)
            for seat, setup in enumerate(start.seats)
        )
        whole = self.start_hash(msgspec.json.encode(start))
        pins = self.cards_hash([] if start.fork else [msgspec.json.encode(sorted(cards, key=lambda card: card.name))])
        chain = hashlib.sha256(self.chain_key()).hexdigest()
        return Commitment(game, rules, self.digest(), start.format, seats, terms, whole, VERSION, pins, chain=chain)

    def start_hash(self, stored_input: bytes) -> str:
        return self._derive("start", stored_input).hex()

    def cards_hash(self, stored_pins: Iterable[bytes]) -> str:
        """A fork pins nothing of its own: the digest in its input covers the cards that it inherits."""
        return self._derive("cards", *stored_pins).hex()

    def deck_hash(self, seat: Seat, setup: SeatSetup) -> str:
        companion = ("", setup.companion) if setup.companion else ()
        return self._derive("deck", str(seat), *sorted(setup.deck), "", *sorted(setup.commanders), *companion).hex()

    def _derive(self, *lines: str | bytes) -> bytes:
        message = b"\n".join(line.encode() if isinstance(line, str) else line for line in lines)
        return hmac.digest(self._value, message, "sha256")
