"""Names and typed words that a game's log refers to and does not hold, so that they can be erased.

A reference is a salted hash, so a host can withhold a name but not change it, and nobody can guess one that is gone.
"""

import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Self, TypeAlias, TypeVar

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from domain.events.base import Event
from domain.events.by_hand import REFERENCE as REFERENCE
from domain.events.game import Forked, GameCreated
from domain.events.inputs import Input, Start
from domain.events.move import Move
from domain.events.terms import Seat

ERASED_WORDS = "erased"
LONGEST_WORDS = 2000
"""More than anybody can type. An archive can refer to one text very often, so it must not be long."""
_STORED_REFERENCE = re.compile(REFERENCE.pattern.encode())

Texts: TypeAlias = Mapping[str, str]
"""By reference."""
S = TypeVar("S", bound=Struct)
F = TypeVar("F", bound=Input | Event)


class Text(Struct, frozen=True, forbid_unknown_fields=True):
    salt: str
    text: Annotated[str, Meta(max_length=LONGEST_WORDS)]

    @classmethod
    def salted(cls, text: str) -> Self:
        return cls(secrets.token_hex(16), text)

    @property
    def reference(self) -> str:
        # The salt's length is hashed too, or a host could move the start of a name into it.
        return "text:" + sha256(f"{len(self.salt)}:{self.salt}{self.text}".encode()).hexdigest()


def by_reference(texts: Iterable[Text]) -> Texts:
    return {each.reference: each.text for each in texts}


def references_in(line: bytes) -> list[str]:
    found = _STORED_REFERENCE.findall(line)
    return [each.decode() for each in dict.fromkeys(found)] if found else []


def erased_name(seat: Seat) -> str:
    return f"Erased player {seat + 1}"


def shown_name(texts: Texts, name: str, seat: Seat) -> str:
    return texts.get(name, erased_name(seat)) if REFERENCE.fullmatch(name) else name


def names_in(fact: Input | Event) -> Sequence[str]:
    """One for each seat, or none."""
    if isinstance(fact, Forked):
        return fact.names
    seats = fact.seats if isinstance(fact, Start) else fact.players if isinstance(fact, GameCreated) else ()
    return [seat.name for seat in seats]


def named(texts: Texts, fact: F) -> F:
    names = names_in(fact)
    return _renamed(fact, [shown_name(texts, name, seat) for seat, name in enumerate(names)]) if names else fact


def worded(texts: Texts, value: S) -> S:
    """With the words in place of each reference, wherever in it that is."""

    def words(found: re.Match[bytes]) -> bytes:
        start = at = found.start()
        while found.string[at - 1 : at] == b"\\":
            at -= 1
        if (start - at) % 2:  # Its `t` is that of a tab, as JSON writes one.
            return found[0]
        return json.encode(texts.get(found[0].decode(), ERASED_WORDS))[1:-1]

    written, references = _STORED_REFERENCE.subn(words, json.encode(value))
    return json.decode(written, type=type(value)) if references else value


def named_move(texts: Texts, move: Move) -> Move:
    """For showing. It is not what was chained, so nothing that is hashed may come from it."""
    return worded(texts, playable_move(texts, move))


def playable_move(texts: Texts, move: Move) -> Move:
    """As its engine made it, which has the players' names, but only references to what they type."""
    if not isinstance(move.input, Start):
        return move
    return replace(move, input=named(texts, move.input), events=tuple(named(texts, each) for each in move.events))


def named_moves(texts: Texts, moves: Iterable[Move]) -> list[Move]:
    return [named_move(texts, move) for move in moves]


def first_move_to_store(move: Move, start: Start, past: Sequence[Event]) -> Move:
    """From one that was made with the names in it. `start` and a fork's `past` have the references."""
    own = (_renamed(each, names_in(start)) for each in move.events[len(past) :])
    return replace(move, input=start, events=(*past, *own))


def _renamed(fact: F, names: Sequence[str]) -> F:
    if isinstance(fact, Start):
        return replace(fact, seats=tuple(replace(s, name=n) for s, n in zip(fact.seats, names, strict=True)))
    if isinstance(fact, GameCreated):
        return replace(fact, players=tuple(replace(p, name=n) for p, n in zip(fact.players, names, strict=True)))
    return replace(fact, names=tuple(names)) if isinstance(fact, Forked) else fact
