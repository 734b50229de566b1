"""A game as it is stored: a header and the moves."""

from dataclasses import dataclass, field
from typing import ClassVar

from server.model.records import DomainEvent, Fact


class GameBegun(Fact, frozen=True, tag="game.begun"):
    """Version 0 of a game, so that each later version is the move with that number."""

    table: str
    header: str
    """The archive's first line."""


@dataclass
class Game:
    prefix: ClassVar[str] = "game/"
    id: str
    table: str
    header: bytes
    lines: list[bytes] = field(default_factory=list)

    @property
    def version(self) -> int:
        return len(self.lines)


def game_event(game: str, number: int, fact: GameBegun | bytes) -> DomainEvent:
    return DomainEvent(Game.prefix + game, number, fact)
