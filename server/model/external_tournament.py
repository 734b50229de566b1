"""A tournament that other software pairs: which tables its organiser made, and whether their logs are withheld."""

from dataclasses import dataclass, field
from typing import ClassVar

from server.model.aggregate import Aggregate
from server.model.records import Fact
from server.system.names import folded


class TablePaired(Fact, frozen=True, tag="tournament.table_paired"):
    table: str
    round: str
    label: str
    """The organiser's own number for the table."""
    withheld: bool


class LogsReleased(Fact, frozen=True, tag="tournament.logs_released"):
    """Of every table that has been paired so far."""

    at: int


@dataclass
class ExternalTournament(Aggregate):
    """Its id is the name that the organiser gave it, as it was first spelled."""

    prefix: ClassVar[str] = "tournament/"
    tables: dict[str, TablePaired] = field(default_factory=dict)
    withheld: set[str] = field(default_factory=set)

    def of_round(self, round: str | None) -> list[TablePaired]:
        """With None, the tables of every round."""
        return [each for each in self.tables.values() if round is None or folded(each.round) == folded(round)]

    def apply(self, fact: Fact) -> None:
        match fact:
            case TablePaired():
                self.tables[fact.table] = fact
                if fact.withheld:
                    self.withheld.add(fact.table)
            case LogsReleased():
                self.withheld.clear()
