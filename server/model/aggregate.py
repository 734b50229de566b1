"""The base of tables, players' profiles and the like.

It follows the library's `MutableAggregateProtocol` and `CollectEventsProtocol`. The library's own base class needs a
timestamp in every event and a class name in the first, which stored facts do not have.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Self

from server.model.records import Blank, DomainEvent, Fact


@dataclass
class Aggregate(ABC):
    prefix: ClassVar[str]
    """Of its `originator_id`, such as `table/`."""
    id: str
    version: int = -1
    pending_events: list[DomainEvent] = field(default_factory=list, init=False, repr=False)

    @abstractmethod
    def apply(self, fact: Fact) -> None: ...

    def trigger_event(self, fact: Fact) -> None:
        """Applies a new fact, and keeps it until this object is saved. If saving fails, the object must be dropped."""
        self.version += 1
        self.apply(fact)
        self.pending_events.append(DomainEvent(self.prefix + self.id, self.version, fact))

    def collect_events(self) -> list[DomainEvent]:
        collected, self.pending_events = self.pending_events, []
        return collected

    @classmethod
    def projector(cls, aggregate: Self | None, events: Iterable[DomainEvent]) -> Self | None:
        for event in events:
            aggregate = aggregate or cls(event.originator_id.removeprefix(cls.prefix))
            assert isinstance(event.fact, Fact)
            aggregate.version = event.originator_version
            if not isinstance(event.fact, Blank):
                aggregate.apply(event.fact)
        return aggregate
