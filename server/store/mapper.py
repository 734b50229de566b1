"""The stored format. An event's topic is its fact's tag, and its state is the fact as JSON, or a move's own bytes."""

from functools import cache

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, StoredEvent

from server.model.records import FACTS, DomainEvent, Fact
from server.system.errors import Unusable
from server.trust.tape import parse

MOVE_TOPIC = "game.move"


class FactMapper(Mapper[str]):
    """The stock mapper cannot take structs, and would store class names."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, DomainEvent)
        fact = domain_event.fact
        topic, state = (MOVE_TOPIC, fact) if isinstance(fact, bytes) else (fact.topic(), msgspec.json.encode(fact))
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEvent:
        id, version, topic = str(stored_event.originator_id), stored_event.originator_version, stored_event.topic
        if topic == MOVE_TOPIC:
            return DomainEvent(id, version, stored_event.state)
        return DomainEvent(id, version, parse(stored_event.state, _kind(topic), f"record {version} of {id}"))


@cache
def _kind(topic: str) -> type[Fact]:
    for kind in FACTS:
        if kind.topic() == topic:
            return kind
    raise Unusable(f"the database has a record of kind {topic}, written by a newer Tapedeck")
