"""Reads a stored move of any version as today's. The stored bytes never change, since the chain covers them."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import TypeVar, cast

import msgspec
from msgspec.structs import replace

from domain.events.base import Value
from domain.events.mana import MOST_LETTERS, letters, merged
from domain.events.move import MOVE_VERSION, Move
from domain.events.objects import CharacteristicsChanged, Recomputed
from domain.events.players import ManaAdded, ManaLost, ManaSpent
from domain.events.terms import ITS_COUNTERS, ObjectId
from domain.events.values import Note

T = TypeVar("T")
_COUNTER = r"([+-]\d+/[+-]\d+|[a-z ]+) counter"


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
        events = tuple(_grouping_counters(_counting_mana(event)) for event in events)
        if len(line) > MOST_LETTERS and b'"name":"mana"' in line:
            events = _with_noted_mana(events, _shortened)
    return Move(stored.number, stored.at, stored.input, events)


def _counting_mana(event: T) -> T:
    """Version 1 had an entry for each mana."""
    if isinstance(event, ManaAdded | ManaSpent | ManaLost):
        return replace(event, mana=merged(event.mana)) if len(event.mana) > 1 else event
    return event


def _grouping_counters(event: T) -> T:
    """Version 1 named each object as the source of what its counters did, so no two shared an entry."""
    if not isinstance(event, CharacteristicsChanged):
        return event
    groups: dict[Recomputed, list[ObjectId]] = {}
    for change in event.changes:
        parts = tuple(
            replace(part, source=ITS_COUNTERS) if re.fullmatch(_COUNTER, part.text) else part
            for part in change.contributions
        )
        groups.setdefault(replace(change, objects=(), contributions=parts), []).extend(change.objects)
    return replace(event, changes=tuple(replace(each, objects=tuple(sorted(ids))) for each, ids in groups.items()))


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
