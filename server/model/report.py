"""A player's complaint about somebody, with the evidence that the server took down as it was made."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct

from server.model.aggregate import Aggregate
from server.model.records import Fact


class Person(Struct, frozen=True, omit_defaults=True):
    name: str
    """As it was shown there."""
    player: str | None = None
    """None for a client that had not identified itself."""


class Quote(Struct, frozen=True):
    at: int
    speaker: Person
    text: str


class ReportMade(Fact, frozen=True, tag="report.made"):
    at: int
    by: Person
    about: Person
    address: str | None
    """That of the person who is reported. None if it is trusted, or they have not come since the table was loaded."""
    reason: str
    table: str
    """Empty for the lobby."""
    games: tuple[str, ...]
    chat: tuple[Quote, ...]

    @property
    def players(self) -> set[str]:
        return {each.player for each in (self.by, self.about, *(quote.speaker for quote in self.chat)) if each.player}


class ReportClosed(Fact, frozen=True, tag="report.closed"):
    at: int
    by: str
    note: str


@dataclass
class Report(Aggregate):
    prefix: ClassVar[str] = "report/"
    made: ReportMade | None = None
    closed: ReportClosed | None = None

    def apply(self, fact: Fact) -> None:
        match fact:
            case ReportMade():
                self.made = fact
            case ReportClosed():
                self.closed = fact
