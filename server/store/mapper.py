"""The stored format. An event's topic is its fact's tag, and its state is the fact as JSON, or a move's own bytes.

A long fact is compressed, and so are the moves of a finished game, many to a record.
"""

from collections.abc import Sequence
from functools import cache

import msgspec
import zstandard
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import Mapper, StoredEvent

from server.model.records import FACTS, Blank, DomainEvent, Fact
from server.system.errors import Unusable
from server.trust.tape import Corrupt, parse

MOVE_TOPIC = "game.move"
PACK_TOPIC = "game.pack"
"""Moves, one to a line. The record has the version of the last of them."""
_LONG_FACT = 1024
_FACT_LEVEL, _PACK_LEVEL = 1, 9
"""A table waits for its facts. Past 9, a pack takes four times as long and is a fiftieth smaller."""
_BLANK = msgspec.json.encode(Blank())


class FactMapper(Mapper[str]):
    """The stock mapper cannot take structs, and would store class names."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, DomainEvent)
        fact = domain_event.fact
        topic, state = (MOVE_TOPIC, fact) if isinstance(fact, bytes) else (fact.topic(), _state_of(fact))
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEvent:
        id, version, topic = str(stored_event.originator_id), stored_event.originator_version, stored_event.topic
        if topic == MOVE_TOPIC:
            return DomainEvent(id, version, stored_event.state)
        if stored_event.state == _BLANK:
            # PostgreSQL's notification log keeps the topic of a record that has been written over.
            return DomainEvent(id, version, Blank())
        kind, what = _kind(topic), f"record {version} of {id}"
        return DomainEvent(id, version, parse(expanded(stored_event.state, what), kind, what))

    def to_domain_events(self, stored_event: StoredEvent, after: int) -> list[DomainEvent]:
        """The same for a record that may be a pack, of which it gives the moves past that version."""
        if stored_event.topic != PACK_TOPIC:
            return [self.to_domain_event(stored_event)]
        id, last = str(stored_event.originator_id), stored_event.originator_version
        lines = expanded(stored_event.state, f"record {last} of {id}").split(b"\n")
        numbered = enumerate(lines, last - len(lines) + 1)
        return [DomainEvent(id, number, line) for number, line in numbered if number > after]


def pack(lines: Sequence[bytes]) -> bytes:
    """It is read back first, because it will be the only copy."""
    state = _compressed(b"\n".join(lines), _PACK_LEVEL)
    if expanded(state, "a new pack").split(b"\n") != list(lines):
        raise Corrupt("a move has more than one line")
    return state


def expanded(state: bytes, what: str) -> bytes:
    """No JSON begins as a Zstandard frame does."""
    try:
        return zstandard.decompress(state) if state.startswith(zstandard.FRAME_HEADER) else state
    except (zstandard.ZstdError, MemoryError) as error:
        raise Corrupt(f"{what} cannot be read: {error}") from error


def _state_of(fact: Fact) -> bytes:
    text = msgspec.json.encode(fact)
    return _compressed(text, _FACT_LEVEL) if len(text) > _LONG_FACT else text


def _compressed(text: bytes, level: int) -> bytes:
    return zstandard.ZstdCompressor(level, write_checksum=True).compress(text)


@cache
def _kind(topic: str) -> type[Fact]:
    for kind in FACTS:
        if kind.topic() == topic:
            return kind
    raise Unusable(f"the database has a record of kind {topic}, written by a newer Tapedeck")
