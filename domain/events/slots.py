"""What one use of an ability remembers: of the event that triggered it, of its costs, of its earlier instructions."""

from enum import StrEnum
from operator import attrgetter
from typing import TypeAlias

from domain.events.base import Value
from domain.events.facts import About, Fact, Unrecognized, WordChosen
from domain.events.terms import Entity


class Slot(StrEnum):
    """A place for objects or players."""

    # Of the event that triggered the ability, or that it replaces.
    IT = "it"
    OTHER = "other"
    PLAYER = "player"
    SOURCE = "source"
    REPLACED = "replaced"
    GRANTER = "granter"
    # What was done "this way".
    BEHELD = "beheld"
    BURIED = "buried"
    CAST = "cast"
    COUNTERED = "countered"
    DAMAGED = "damaged"
    DESTROYED = "destroyed"
    DISCARDED = "discarded"
    DISCOVERED = "discovered"
    DRAWN = "drawn"
    """What more may be done with: not the cards of a draw that was replaced (CR 121.6c)."""
    DRAWN_AT_ALL = "drawn at all"
    ENTERED = "entered"
    EXILED = "exiled"
    GIVEN_COUNTERS = "given counters"
    MILLED = "milled"
    PICKED = "picked"
    RETURNED = "returned"
    REVEALED = "revealed"
    SACRIFICED = "sacrificed"
    SHUFFLED = "shuffled"
    TAPPED = "tapped"
    # What an instruction created or found.
    MADE = "made"
    MADE_SO_FAR = "made so far"
    COPIES = "copies"
    CHOSEN = "chosen"
    CHOSEN_SO_FAR = "chosen so far"
    VOTED_FOR = "voted for"
    PILE = "pile"
    OTHER_PILE = "other pile"
    MOST_VOTES = "most votes"
    FIRST_GROUP = "first group"
    SECOND_GROUP = "second group"
    THIRD_GROUP = "third group"
    TAKEN = "taken"
    """Found in a search, but exiled by another effect."""
    WON_FLIP = "won flip"
    LOST_FLIP = "lost flip"
    # The players who did something.
    DID = "did"
    SEARCHED = "searched"
    VOTED_ALIKE = "voted alike"
    """For a choice that the ability's controller voted for."""
    VOTED_OTHERWISE = "voted otherwise"
    # The one member of a team that an ability means (CR 805.9, 805.10e).
    ACTIVE_PLAYER = "active player"
    DEFENDING_PLAYER = "defending player"
    # The one whose turn it is, of several that an instruction goes through.
    EACH = "each"
    EACH_SOURCE = "each source"
    EACH_IN_TURN = "each in turn"
    FACING_A_CHOICE = "facing a choice"
    TOKEN = "token"
    MADE_TO_ATTACK = "made to attack"
    # Of how a spell was cast.
    CONVOKED = "tapped to pay"
    DELVED = "exiled to pay"
    DISCOUNTING = "discounting"
    GIFT = "gift"
    PHASED_OUT = "phased out"
    OFFERED = "offered"
    SPLICED = "spliced"

    def of(self, entity: Entity) -> "Group":
        return Group((entity,), self)


class Group(About, frozen=True, tag="group"):
    public = True
    slot: Slot
    key = property(attrgetter("slot"))


class Quantity(StrEnum):
    """A place for a number."""

    AMOUNT = "amount"
    """Of the event that triggered the ability, or that it replaces."""
    RESULT = "result"
    """How much the last instruction did."""
    EXCESS = "excess"
    AS_CAST = "as cast"
    PAID_WITH_LIFE = "symbols paid with life"
    LIFE_PAID = "life paid"
    WON_FLIP = "flip"
    LOST_FLIP = "flips lost"
    ROLLED = "rolled"
    OTHER_ROLLED = "other rolled"
    # 1 for yes.
    AGAIN = "again"
    GUESSED_RIGHT = "guessed right"
    # The number of an event.
    MOMENT = "moment"
    ROLL = "roll"
    ADDED_PHASES = "phases"
    ADDED_TURN = "turn"

    def of(self, number: int) -> "Figure":
        return Figure(self, number)


class Figure(Fact, frozen=True, tag="number"):
    """It may count hidden things."""

    quantity: Quantity
    number: int
    key = property(attrgetter("quantity"))


class Numbered(Value, frozen=True):
    """The place that release 0.1.0's compiler gave to a part of an ability. Only the upcaster makes one, as only a
    compiler could find the words."""

    nth: int


Wording: TypeAlias = str | Numbered
"""Which part of an ability is meant: its words, or nothing if the ability has no other part of that kind."""


class Mentioned(About, frozen=True, tag="mentioned"):
    """What a noun phrase picked out, for a later pronoun."""

    public = True
    words: Wording = ""
    key = property(attrgetter("words"))


class VotedFor(About, frozen=True, tag="voted_for"):
    public = True
    word: str
    key = property(attrgetter("word"))


class ManaProduced(Fact, frozen=True, tag="mana_produced"):
    public = True
    letters: str


class AbilitiesGiven(Fact, frozen=True, tag="abilities_given"):
    """By a lasting effect that worked them out as it began."""

    public = True
    lines: tuple[str, ...]


class Instance(Fact, frozen=True, tag="instance"):
    """Which of several instances of an ability has triggered (CR 113.2c), as `Bindings.paid` names it."""

    public = True
    name: str


Bound: TypeAlias = (
    Group | Figure | Mentioned | WordChosen | VotedFor | ManaProduced | AbilitiesGiven | Instance | Unrecognized
)
