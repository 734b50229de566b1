"""The game aggregate: a header and the moves, as stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from server.model.records import GameBegun, Record

PREFIX = "game/"


def game_record(game: str, number: int, fact: GameBegun | bytes) -> Record:
    return Record(PREFIX + game, number, fact)


@dataclass
class Game:
    id: str
    table: str
    header: bytes
    lines: list[bytes] = field(default_factory=list)

    @property
    def version(self) -> int:
        return len(self.lines)

    @staticmethod
    def project(game: "Game | None", records: Iterable[Record]) -> "Game | None":
        for record in records:
            if isinstance(fact := record.fact, GameBegun):
                game = Game(record.originator_id.removeprefix(PREFIX), fact.table, fact.header.encode())
            elif game and isinstance(fact, bytes):
                game.lines.append(fact)
        return game
