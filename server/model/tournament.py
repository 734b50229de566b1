"""The tournament aggregate: which tables an organiser made, and whether their logs are withheld."""

from dataclasses import dataclass, field
from typing import ClassVar, Self

from server.model.aggregate import Aggregate
from server.model.records import Fact
from server.model.table import Table
from server.store.store import Store
from server.system.errors import Unusable
from server.system.names import folded, given_name, stored_spelling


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
class Tournament(Aggregate):
    """Its id is the name that the organiser gave it, as it was first spelled."""

    prefix: ClassVar[str] = "tournament/"
    tables: dict[str, TablePaired] = field(default_factory=dict)
    withheld: set[str] = field(default_factory=set)

    @classmethod
    def named(cls, store: Store, name: str, *, create: bool = False) -> Self:
        name = given_name(name, "a tournament's name")
        name = stored_spelling(name, store.directory.ids(cls.prefix)) or name
        if (stored := store.get(cls, name)) is None and not create:
            raise Unusable(f"there is no tournament called {name!r}")
        return stored or cls(name)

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


def is_withheld(store: Store, table: Table) -> bool:
    """Whether its players must still wait for the organiser to release the full logs."""
    tournament = store.get(Tournament, table.tournament) if table.tournament else None
    return tournament is not None and table.id in tournament.withheld
