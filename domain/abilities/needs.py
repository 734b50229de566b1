"""The terms in which a node declares where it works, what it needs and what it provides. See docs/grammar.md."""

from collections.abc import Hashable
from enum import Enum, Flag, auto
from typing import TypeAlias

from msgspec import Struct

Needs: TypeAlias = tuple[Hashable, ...]
"""Each is a `Need`, a `Link`, or the `Slot` or `Quantity` that a trigger or an instruction fills."""


class Place(Flag):
    """The kinds of place in an ability, which differ in how the rules read what stands there."""

    NOWHERE = 0
    RESOLUTION = auto()
    MANA_ABILITY = auto()
    """It resolves at once, and nothing is announced for it (CR 605.3b)."""
    REPLACEMENT = auto()
    COST = auto()
    """The rules must know beforehand whether it can be paid (CR 118.3)."""
    TRIGGER = auto()
    QUESTION_ABOUT_THE_PAST = auto()
    """An event is matched long after it happened."""
    STATIC_ABILITY = auto()
    CONTINUOUS_CHANGE = auto()
    """A static ability that the layers read (CR 613)."""
    LASTING_EFFECT = auto()
    COPY_EXCEPTION = auto()

    INSTRUCTIONS = RESOLUTION | MANA_ABILITY | REPLACEMENT
    STANDING = STATIC_ABILITY | CONTINUOUS_CHANGE | LASTING_EFFECT
    ANYWHERE = INSTRUCTIONS | STANDING | COST | TRIGGER | QUESTION_ABOUT_THE_PAST | COPY_EXCEPTION


class Need(Enum):
    """What only the surrounding nodes can give. The value is for a refusal."""

    CHOICE = "an instruction that asks a player to choose"
    GROUP = "several objects that are chosen or targeted together"
    TARGETS = "targets that are chosen once, as the ability goes on the stack"
    SCRIPT = "a resolving ability, by whose text the game can name it"
    PROCESS = "a process to repeat"
    X = "a value for X"


class Link(Struct, frozen=True):
    """Something that any part of the same card may provide (CR 607)."""

    what: Hashable


X_IN_COST, X_IN_CYCLING, X_IN_MORPH = (Link(f"X in a {kind} cost") for kind in ("casting", "cycling", "morph"))
X_OF_SPELL = Link("X in the spell that triggers it")


class Part(Struct, frozen=True):
    """Annotates a field whose nodes have other surroundings than the rest."""

    place: Place | None = None
    supplies: Needs = ()
    withholds: Needs = ()
    first: bool = False
    """It is read before the other fields, although the text says it later."""
    announced: bool = False
    """It is read before any cost is paid or instruction followed (CR 601.2c)."""
