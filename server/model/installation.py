"""What a store knows of itself: which key signs for it, and whether it has gone back to an earlier copy."""

from dataclasses import dataclass
from typing import ClassVar

from server.model.aggregate import Aggregate
from server.model.records import Fact


class KeyReplaced(Fact, frozen=True, tag="installation.key_replaced"):
    key: str
    """The public half of the new one."""


class StoreRestored(Fact, frozen=True, tag="installation.restored"):
    at: int
    id: str
    """Random, as the same copy can be restored twice."""


@dataclass
class Installation(Aggregate):
    prefix: ClassVar[str] = "installation/"
    id: str = "this"
    key: str | None = None
    """None unless the first one has been replaced."""
    restore: StoreRestored | None = None
    """The latest."""

    def apply(self, fact: Fact) -> None:
        match fact:
            case KeyReplaced():
                self.key = fact.key
            case StoreRestored():
                self.restore = fact
