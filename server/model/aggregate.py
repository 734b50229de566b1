"""What tables, players' profiles and the like have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from server.model.records import Fact, Record


@dataclass
class Aggregate(ABC):
    prefix: ClassVar[str]
    """Of its `originator_id`, such as `table/`."""
    id: str
    version: int = -1

    @abstractmethod
    def apply(self, fact: Fact) -> None: ...

    def record(self, fact: Fact) -> Record:
        """Applies a new fact and returns the record to store. If storing fails, this object must be dropped."""
        self.version += 1
        self.apply(fact)
        return Record(self.prefix + self.id, self.version, fact, self)

    @classmethod
    def project(cls, aggregate: Self | None, records: Iterable[Record]) -> Self | None:
        for record in records:
            aggregate = aggregate or cls(record.originator_id.removeprefix(cls.prefix))
            assert isinstance(record.fact, Fact)
            aggregate.version = record.originator_version
            aggregate.apply(record.fact)
        return aggregate
