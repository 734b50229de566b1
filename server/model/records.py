"""The stored format around the moves. A record's topic is its fact's tag, and its state is the fact as JSON."""

from functools import cache
from typing import Any

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, StoredEvent

from server.system.errors import Unusable
from server.trust.tape import parse

MOVE_TOPIC = "game.move"


class Fact(msgspec.Struct, frozen=True, omit_defaults=True):
    """A stored fact of any aggregate. Defining a subclass with a `tag` is all that it takes to store it."""

    def __init_subclass__(cls) -> None:
        _KINDS.append(cls)


_KINDS: list[type[Fact]] = []


@cache
def _kind(topic: str) -> type[Fact]:
    for kind in _KINDS:
        if kind.__struct_config__.tag == topic:
            return kind
    raise Unusable(f"the database has a record of kind {topic}, written by a newer Tapedeck")


class GameBegun(Fact, frozen=True, tag="game.begun"):
    """Version 0 of a game, so that each later version is the move with that number."""

    table: str
    header: str
    """The archive's first line."""


class Record(msgspec.Struct, frozen=True, gc=False):
    """The library's domain event. A move is carried as its bytes, which are encoded once and then chained."""

    originator_id: str
    originator_version: int
    fact: Fact | bytes
    aggregate: object = None
    """What it was applied to, if it is new. The directory is written from that."""


class RecordMapper(Mapper[str]):
    """The stock mapper cannot take structs, and would store class names."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Record)
        fact = domain_event.fact
        if isinstance(fact, bytes):
            topic, state = MOVE_TOPIC, fact
        else:
            topic, state = str(fact.__struct_config__.tag), msgspec.json.encode(fact)
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        id, version, topic = str(stored_event.originator_id), stored_event.originator_version, stored_event.topic
        if topic == MOVE_TOPIC:
            return Record(id, version, stored_event.state)
        return Record(id, version, parse(stored_event.state, _kind(topic), f"record {version} of {id}"))
