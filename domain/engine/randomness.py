"""The game's random stream, which anyone who learns the key can redo (docs/trust.md)."""

from __future__ import annotations

import hmac
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from struct import unpack
from typing import TYPE_CHECKING, TypeVar

from domain.events.game import RandomnessUsed
from domain.events.terms import Entity, ObjectId, Seat, is_player
from domain.state.state import State

if TYPE_CHECKING:
    from domain.engine.game import Game

T = TypeVar("T")
WORDS = 2**32


class SecretWithheld(Exception):
    """A game that is run again without its key can go no further than its next random draw."""


class Stream:
    """HMAC-SHA-256 of a block number, read as 32-bit words. `position` counts the words used."""

    def __init__(self, key: bytes, position: int = 0) -> None:
        self._key = key
        self.position = position
        self._block = -1
        self._words: tuple[int, ...] = ()

    def _word(self) -> int:
        block, offset = divmod(self.position, 8)
        if block != self._block:
            self._block, self._words = block, unpack(">8I", hmac.digest(self._key, block.to_bytes(8), "sha256"))
        self.position += 1
        return self._words[offset]

    def below(self, bound: int) -> int:
        """Words from the last, incomplete run of `bound` are rejected, so that no result is likelier."""
        while (word := self._word()) >= WORDS - WORDS % bound:
            pass
        return word % bound

    def shuffle(self, items: list[T]) -> None:
        """Fisher-Yates."""
        for i in range(len(items) - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]


def canonical_order(state: State, seat: Seat) -> list[ObjectId]:
    """Where a shuffle starts, so that nobody can prepare its result."""
    return by_name(state, state.players[seat].library)


@contextmanager
def randomness(game: Game) -> Iterator[Stream]:
    if not game.key:
        raise SecretWithheld
    stream = Stream(game.key, game.state.random_position)
    yield stream
    game.emit(RandomnessUsed(stream.position))


def by_name(state: State, entities: Iterable[Entity]) -> list[Entity]:
    """An order that says nothing of where cards lie in a hand or library."""
    return sorted(entities, key=lambda entity: ("" if is_player(entity) else state.object(entity).card, entity))


def at_random(game: Game, candidates: Sequence[Entity], count: int) -> list[Entity]:
    left = by_name(game.state, candidates)
    with randomness(game) as stream:
        return [left.pop(stream.below(len(left))) for _ in range(min(count, len(left)))]
