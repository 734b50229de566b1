"""A game played in this process, with no store and no clock, that can be written as an archive."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256

import msgspec

from domain.engine.engine import Engine
from domain.events.base import Event
from domain.events.inputs import ByHand, Input, Start
from domain.events.move import Move
from domain.events.values import Card
from server.trust.chain import Chain
from server.trust.rules_version import RULES_VERSION
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.statements import TableTerms
from server.trust.tape import Tape, header_line


class Recording:
    """The secret and the signing key come from the seed: the same seed gives the same bytes, and no host's word."""

    def __init__(
        self,
        game: str,
        seed: str,
        start: Start,
        cards: Iterable[Card] = (),
        past: Sequence[Event] = (),
        key: Callable[[bytes], bytes] | None = None,
    ) -> None:
        """`key` makes another of the random stream's key. Such a game would fail an audit."""
        self.game = game
        self.moves: list[Move] = []
        self._seed = seed
        self._start, self._cards = start, tuple(cards)
        self._by_hand = False
        self._secret = Secret.seeded(seed)
        self._nonces = (None,) * len(start.seats)
        stream_key = self._secret.stream_key(self._nonces)
        self.engine = Engine(key(stream_key) if key else stream_key, self._cards, past=past)
        self.apply(start)

    def apply(self, input: Input) -> None:
        self._by_hand |= isinstance(input, ByHand)
        self.moves.append(Move(len(self.moves) + 1, 0, input, self.engine.apply(input)))

    def tape(self) -> Tape:
        signer = Signer(sha256(f"key {self._seed}".encode()).digest())
        commitment = self._secret.commit(self.game, RULES_VERSION, self._start, self._cards, TableTerms(self._by_hand))
        header = header_line(self.game, signer.sign(commitment), self._nonces)
        lines = [msgspec.json.encode(move) for move in self.moves]
        seal = Chain(self._secret, header, lines).seal(self.game, (RULES_VERSION,), self._secret)
        return Tape(header, lines, msgspec.json.encode(signer.sign(seal)))
