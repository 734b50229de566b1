"""Reads what any release stored as today's types. The stored bytes never change, since the chain covers them."""

import re
from contextlib import suppress
from itertools import groupby
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from domain.events.base import Value
from domain.events.fact_names import Spelling, bound_value, object_fact
from domain.events.facts import Unrecognized
from domain.events.mana import MOST_LETTERS, letters, merged
from domain.events.move import MOVE_VERSION, Move
from domain.events.objects import CharacteristicsChanged, Recomputed
from domain.events.players import ManaAdded, ManaLost, ManaSpent
from domain.events.slots import Bound, ManaProduced, Mentioned, Numbered
from domain.events.terms import ITS_COUNTERS, ObjectId

T = TypeVar("T")
_COUNTER = r"([+-]\d+/[+-]\d+|[a-z ]+) counter"
_CURRENT = b'"version":%d}' % MOVE_VERSION


class _StoredMove(Move, frozen=True):
    version: int = 1
    """Release 0.1.0 wrote none."""


_decode = msgspec.json.Decoder(_StoredMove).decode


def read_move(line: bytes) -> Move:
    """Raises msgspec.DecodeError."""
    stored = _decode(line if line.endswith(_CURRENT) else from_version_1(line))
    if not 1 <= stored.version <= MOVE_VERSION:
        raise msgspec.ValidationError(f"it has format version {stored.version}, and {MOVE_VERSION} is the newest known")
    events = stored.events
    if stored.version == 1:
        events = tuple(_grouping_counters(_counting_mana(event)) for event in events)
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


def from_version_1(line: bytes) -> bytes:
    """A move, or a position of a `.view` file, with facts for its notes. What is damaged is left for its reader."""
    if b'"note' in line or b'"clause"' in line:
        with suppress(msgspec.DecodeError, RecursionError):
            stored = msgspec.json.decode(line)
            if isinstance(stored, dict) and stored.get("version", 1) == 1:
                return msgspec.json.encode(_typed(stored))
    return line


def _typed(value: Any, field: str = "") -> Any:
    """`field` is the one that holds the value."""
    if isinstance(value, list):
        return [_typed(each) for each in value]
    if field == "clause" and isinstance(value, int):
        return Numbered(value)
    if not isinstance(value, dict):
        return value
    typed = {name: _typed(each, name) for name, each in value.items()}
    if field == "clause":
        typed["words"] = {"nth": typed.pop("nth", 0)}
    elif field == "bindings":
        typed["values"] = [bound_in_version_1(note) or Unrecognized() for note in _notes(typed.pop("notes", []))]
    elif "notes" in typed:
        typed["facts"] = [object_fact(note) or Unrecognized() for note in _notes(typed.pop("notes"))]
    elif "note" in typed:
        typed["fact"] = object_fact(*_notes([typed.pop("note")])) or Unrecognized()
    return typed


def _notes(stored: Any) -> list[Spelling]:
    return msgspec.convert(stored, list[Spelling])


def bound_in_version_1(note: Spelling) -> Bound | None:
    """Scenarios too, as release 0.1.0 saved positions in them."""
    if numbered := re.fullmatch(r"mention (\d{1,4})", note.name):
        return Mentioned(note.entities, Numbered(int(numbered[1])))
    if note.name == "mana" and len(note.word) > MOST_LETTERS:  # It had a letter for each mana, however many.
        return ManaProduced(letters((type, len(list(run))) for type, run in groupby(note.word)))
    return bound_value(note)


def alike(one: object, other: object) -> bool:
    """Whether two events, or tuples of them, are the same, but that one has a `Numbered` where the other has words."""
    if one == other:
        return True
    if type(one) is not type(other):
        return {type(one), type(other)} == {Numbered, str}
    if isinstance(one, Value) and isinstance(other, Value):
        return alike(astuple(one), astuple(other))
    return (
        isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other) and all(map(alike, one, other))
    )
