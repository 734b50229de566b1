"""Reads a stored move of any version as today's. The stored bytes never change, since the chain covers them."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar, cast

import msgspec
from msgspec.structs import replace

from domain.events.base import Event, Value
from domain.events.mana import MOST_LETTERS, letters, merged, total
from domain.events.move import MOVE_VERSION, Move
from domain.events.players import ManaAdded, ManaLost, ManaSpent
from domain.events.values import Note

T = TypeVar("T")
_MOST_WRITTEN_OUT = 2_000_000
"""Mana that is written out again for one fork. Version 1 would have taken gigabytes to hold more."""


class _StoredMove(Move, frozen=True):
    version: int = 1
    """Release 0.1.0 wrote none."""


_decode = msgspec.json.Decoder(_StoredMove).decode


def read_move(line: bytes) -> Move:
    """Raises msgspec.DecodeError."""
    stored = _decode(line)
    if not 1 <= stored.version <= MOVE_VERSION:
        raise msgspec.ValidationError(f"it has format version {stored.version}, and {MOVE_VERSION} is the newest known")
    events = stored.events
    if stored.version == 1:
        events = tuple(map(_counting_mana, events))
        if len(line) > MOST_LETTERS and b'"name":"mana"' in line:
            events = _with_noted_mana(events, _shortened)
    return Move(stored.number, stored.at, stored.input, events)


def _counting_mana(event: T) -> T:
    """Version 1 had an entry for each mana."""
    if isinstance(event, ManaAdded | ManaSpent | ManaLost):
        return replace(event, mana=merged(event.mana)) if len(event.mana) > 1 else event
    return event


def as_version_1(events: Sequence[Event]) -> list[Event] | None:
    """For a digest that was taken of events as version 1 wrote them. None if it cannot have held these."""
    amounts = [event.mana for event in events if isinstance(event, ManaAdded | ManaSpent | ManaLost)]
    if sum(max(0, mana.count) for entries in amounts for mana in entries) > _MOST_WRITTEN_OUT:
        return None
    words: dict[str, str] = {}
    old = []
    for event in events:
        if isinstance(event, ManaAdded | ManaSpent | ManaLost):
            event = replace(
                event, mana=tuple(one for each in event.mana for one in [replace(each, count=1)] * each.count)
            )
            if isinstance(event, ManaAdded) and total(event.mana) > MOST_LETTERS:
                word = "".join(mana.type for mana in event.mana)
                words[_shortened(word)] = word
        old.append(_with_noted_mana(event, lambda word: words.get(word, word)) if words else event)
    return old


def _shortened(word: str) -> str:
    """In version 1 a trigger noted a letter for each mana that was produced, however many there were."""
    return letters((type, len(list(run))) for type, run in groupby(word))


def _with_noted_mana(value: T, change: Callable[[str], str]) -> T:
    if isinstance(value, Note):
        return replace(value, word=change(value.word)) if value.name == "mana" else value
    if isinstance(value, Value):
        fields = {name: _with_noted_mana(getattr(value, name), change) for name in value.__struct_fields__}
        return replace(value, **fields)
    return cast(T, tuple(_with_noted_mana(each, change) for each in value)) if isinstance(value, tuple) else value
