"""Who holds a name. It is an aggregate for each way that a name can look, so two claims at once conflict."""

from dataclasses import dataclass
from hashlib import sha256
from typing import ClassVar

from server.model.aggregate import Aggregate
from server.model.records import Fact
from server.system.names import looks


class HolderChanged(Fact, frozen=True, tag="name.holder_changed"):
    player: str | None = None


@dataclass
class NameClaim(Aggregate):
    prefix: ClassVar[str] = "name/"
    player: str | None = None

    @staticmethod
    def ids(name: str) -> list[str]:
        return sorted(sha256(look.encode()).hexdigest()[:32] for look in looks(name))

    def give_to(self, player: str | None) -> None:
        if player != self.player:
            self.trigger_event(HolderChanged(player))

    def apply(self, fact: Fact) -> None:
        assert isinstance(fact, HolderChanged)
        self.player = fact.player
