"""Facts spelled as a name with entities, a number and a word, as in a scenario's `remembers` and in 0.1.0's logs."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from domain.events import facts as f
from domain.events import slots as s
from domain.events.base import Value
from domain.events.terms import MAX_PLAYERS, CardType, Entity

F = TypeVar("F", bound=f.Fact)
_VOTES, _MENTION, _GIVEN = "votes for ", "mention", "abilities given"
_STORED = "stored results"


class Spelling(Value, frozen=True):
    name: str
    entities: tuple[Entity, ...] = ()
    number: int = 0
    word: str = ""


# Each name has a blank fact. Its first field that is 0 takes the number, and its first that is "" takes the word.
_WORDS = {kind.value: f.WordChosen(kind, "") for kind in f.WordKind}
ON_OBJECTS: dict[str, f.ObjectFact] = {
    **_WORDS,
    **{kind.value: f.HasDesignation(kind, 0) for kind in f.Designation},
    "saddled": f.HasDesignation(f.Designation.SADDLED, turn=0),
    **{relation.value: f.LinkedTo((), relation) for relation in f.Relation},
    **{keyword.value: f.MayBeCast((), keyword, 0) for keyword in f.Later},
    **{f"permitted a {kind}": f.PermissionUsed(str(kind), 0) for kind in ("land", "spell", *CardType)},
    "done": f.DoneOnce(0),
    "paired": f.PairedWith(()),
    "phased out until it leaves": f.HoldsOut(()),
    "room": f.InRoom("", 0),
    "last room": f.InLastRoom(),
    "manifested": f.Manifested(),
    "copy of a flip card": f.CopiesFlipCard(),
    "flipped": f.Flipped(),
    "unlocked doors": f.DoorsUnlocked(0),
    "devoured": f.HasDevoured(0),
    "noted types": f.NotedTypes(""),
    "x": f.XPaid(0),
    "result": f.LifePaid(0),
    _STORED: f.StoredResults(()),
}
IN_BINDINGS: dict[str, s.Bound] = {
    **_WORDS,
    **{f"{name} of {seat}": replace(each, player=seat) for name, each in _WORDS.items() for seat in range(MAX_PLAYERS)},
    **{slot.value: s.Group((), slot) for slot in s.Slot},
    **{quantity.value: s.Figure(quantity, 0) for quantity in s.Quantity},
    _MENTION: s.Mentioned(()),
    "mana": s.ManaProduced(""),
    "instance": s.Instance(""),
    _GIVEN: s.AbilitiesGiven(()),
}
_NAMES: dict[object, tuple[str, f.Fact]] = {
    (type(blank), blank.key): (name, blank) for name, blank in (*ON_OBJECTS.items(), *IN_BINDINGS.items())
}


def object_fact(spelled: Spelling) -> f.ObjectFact | None:
    """None if there is no such name."""
    if spelled.name == f.Designation.PREPARED and spelled.entities:  # Release 0.1.0 had one name for both.
        return f.LinkedTo(spelled.entities, f.Relation.PREPARER)
    if spelled.name == _STORED:
        return f.StoredResults(tuple((int(d), int(n)) for d, n in re.findall(r"d(\d{1,3}):(\d{1,3})", spelled.word)))
    return _filled(ON_OBJECTS.get(spelled.name), spelled)


def bound_value(spelled: Spelling) -> s.Bound | None:
    """None if there is no such name."""
    name = spelled.name
    if name.startswith(_VOTES):
        return s.VotedFor(spelled.entities, name.removeprefix(_VOTES))
    if name == _GIVEN:
        return s.AbilitiesGiven(tuple(spelled.word.splitlines()))
    return _filled(IN_BINDINGS.get(name), spelled)


def spelling(fact: f.Fact) -> Spelling:
    entities = fact.entities if isinstance(fact, f.About) else ()
    match fact:
        case s.VotedFor(_, word):
            return Spelling(_VOTES + word, entities)
        case f.StoredResults(rolls):
            return Spelling(_STORED, word=" ".join(f"d{sides}:{result}" for sides, result in rolls))
        case s.AbilitiesGiven(lines):
            return Spelling(_GIVEN, word="\n".join(lines))
        case s.Mentioned(_, s.Numbered(nth)):
            return Spelling(f"{_MENTION} {nth}", entities)
        case s.Mentioned(_, str(words)):
            return Spelling(_MENTION, entities, word=words)
    name, blank = _NAMES[type(fact), fact.key]
    values: dict[str, Any] = {part: getattr(fact, field) for field, part in _open_fields(blank)}
    return Spelling(name, entities, int(values.get("number", 0)), values.get("word", ""))


def _filled(blank: F | None, spelled: Spelling) -> F | None:
    if blank is None:
        return None
    fields = {field: type(getattr(blank, field))(getattr(spelled, part)) for field, part in _open_fields(blank)}
    return replace(blank, **fields)


def _open_fields(blank: f.Fact) -> Iterator[tuple[str, str]]:
    """Each with the part of a spelling that fills it."""
    for part, empty in (("entities", ()), ("number", 0), ("word", "")):
        yield from [(field, part) for field, value in asdict(blank).items() if value == empty][:1]
