"""A game as it is stored: a header and the moves."""

from dataclasses import dataclass, field
from typing import ClassVar

from domain.events.move import Move
from server.model.records import DomainEvent, Fact
from server.trust.tape import read_moves
from server.trust.texts import Text, by_reference, named_moves


class GameBegun(Fact, frozen=True, tag="game.begun"):
    """Version 0 of a game, so that each later version is the move with that number."""

    table: str
    header: str
    """The archive's first line."""


class TextKept(Fact, frozen=True, tag="text.kept"):
    """A name or words that some game's log refers to. It is a record of its own, as forks inherit the reference."""

    prefix: ClassVar[str] = "text/"
    text: Text
    author: str | None = None
    """The player who typed it into a game. A seat's name has none, and is erased with its seat."""

    @staticmethod
    def id_of(reference: str) -> str:
        return reference.replace(":", "/")

    def event(self) -> DomainEvent:
        return DomainEvent(self.id_of(self.text.reference), 0, self)


@dataclass
class Game:
    prefix: ClassVar[str] = "game/"
    id: str
    table: str
    header: bytes
    lines: list[bytes] = field(default_factory=list)
    texts: tuple[Text, ...] = ()
    """Those that it refers to, unless they have been erased."""

    @property
    def version(self) -> int:
        return len(self.lines)

    def named_moves(self) -> list[Move]:
        return named_moves(by_reference(self.texts), read_moves(self.lines))


def game_event(game: str, number: int, fact: GameBegun | bytes) -> DomainEvent:
    return DomainEvent(Game.prefix + game, number, fact)
