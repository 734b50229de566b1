"""The players whom one player has blocked."""

from dataclasses import dataclass, field
from typing import ClassVar

from server.model.aggregate import Aggregate
from server.model.records import Fact


class PlayerBlocked(Fact, frozen=True, tag="blocks.blocked"):
    at: int
    player: str


class PlayerUnblocked(Fact, frozen=True, tag="blocks.unblocked"):
    player: str


@dataclass
class Blocks(Aggregate):
    prefix: ClassVar[str] = "blocks/"
    players: dict[str, int] = field(default_factory=dict)
    """Each with the time when they were blocked."""

    def apply(self, fact: Fact) -> None:
        match fact:
            case PlayerBlocked():
                self.players[fact.player] = fact.at
            case PlayerUnblocked():
                self.players.pop(fact.player, None)
