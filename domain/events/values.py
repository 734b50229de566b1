"""The records that events carry: characteristics, pinned cards, and abilities with their bound values.

An ability is named by its own span of rules text, with `~` for the object that has it. The compiler's tree is never
stored, so it is free to change.
"""

import re
from enum import StrEnum

from msgspec.structs import replace

from domain.events.base import Value
from domain.events.facts import find
from domain.events.slots import Bound, Figure, Group, Quantity, Slot, Wording
from domain.events.terms import CardType, Entity, ObjectId, Seat, Step

_SPELL_TYPES = frozenset({CardType.INSTANT, CardType.SORCERY})


class Characteristics(Value, frozen=True, cache_hash=True):
    """CR 109.3."""

    name: str = ""
    mana_cost: str = ""
    """As printed, such as `{2}{R}`. Empty is no mana cost, which is not `{0}`."""
    colors: str = ""
    """Letters in WUBRG order."""
    supertypes: tuple[str, ...] = ()
    types: tuple[CardType, ...] = ()
    subtypes: tuple[str, ...] = ()
    every_creature_type: bool = False
    abilities: tuple[str, ...] = ()
    power: int | None = None
    toughness: int | None = None
    loyalty: int | None = None
    defense: int | None = None
    mana_value: int | None = None
    """If it is not that of its mana cost, as on the back of a transforming card (CR 712.8e)."""

    @property
    def names(self) -> set[str]:
        """A whole split card or Room has two (CR 709.4a), and a face-down object has none (CR 201.2a)."""
        return set(self.name.split(" // ")) - {""}

    @property
    def is_instant_or_sorcery(self) -> bool:
        return not _SPELL_TYPES.isdisjoint(self.types)


class Manual(StrEnum):
    """Marks where, in one of an assisted card's abilities, the part that its controller carries out begins."""

    ANY_TIME = "[By hand] "
    AS_IT_RESOLVES = "[By hand, as it resolves] "
    AS_IT_ENTERS = "[By hand, as it enters] "


_MARK = re.compile(f"""([^"]*?)({"|".join(map(re.escape, Manual))})(.*)""", re.DOTALL)


def split_manual(line: str) -> tuple[str, Manual, str] | None:
    """What stands before and after the mark, if the line has one outside quotation marks."""
    found = _MARK.fullmatch(line) if "[" in line else None
    return (found[1], Manual(found[2]), found[3]) if found else None


def with_names(text: str, name: str) -> str:
    """Rules text as people read it: with the object's name for `~`, and no marks around that of an ability's giver."""
    return text.replace("«", "").replace("»", "").replace("~", name)


class Card(Value, frozen=True):
    """A card as a game pinned it. Later changes to card data never reach that game."""

    name: str
    faces: tuple[Characteristics, ...]
    texts: tuple[str, ...]
    """Each face's text as the card data gave it."""
    layout: str = "normal"
    color_identity: str = ""
    forms: tuple[Characteristics, ...] = ()
    """What else it can be, numbered after the faces: a split card whole, or a Room with both doors locked."""
    usual: int = 0
    """The face or form that it has outside the stack and the battlefield."""

    @property
    def assisted(self) -> bool:
        return any(split_manual(line) for face in self.faces for line in face.abilities)

    def shown(self, face: int | None) -> Characteristics:
        return (self.faces + self.forms)[self.usual if face is None else face]


class Bindings(Value, frozen=True):
    """The values bound to one use of an ability."""

    x: int = 0
    modes: tuple[int, ...] = ()
    targets: tuple[tuple[Entity, ...], ...] = ()
    """One group for each use of the word "target" in the text, empty for modes that were not chosen."""
    shares: tuple[int, ...] = ()
    """How something is divided among the targets (CR 601.2d)."""
    way: str = ""
    """The keyword of the alternative cost or permission that a spell was cast with."""
    paid: tuple[str, ...] = ()
    """The keyword of each optional cost that was paid, once for each time."""
    values: tuple[Bound, ...] = ()
    followed: tuple[ObjectId, ...] = ()
    """Objects that the ability can still find in the zone that they moved to (CR 400.7e, 400.7j)."""
    copied: Characteristics | None = None
    """The values that a copy effect gives (CR 707.2)."""
    halves: tuple[Characteristics, ...] = ()
    """All that it can give, if it copies a Room or a flip card (CR 707.3)."""
    beneath: Characteristics | None = None
    """Of a face-down or bestowed object: what it is without that form, if no card's face says so."""

    def group(self, slot: Slot) -> tuple[Entity, ...]:
        return found.entities if (found := find(self.values, Group, slot)) else ()

    def number(self, quantity: Quantity) -> int:
        return found.number if (found := find(self.values, Figure, quantity)) else 0


class Clause(Value, frozen=True):
    """An instruction in an ability's text that outlasts its resolution."""

    text: str
    words: Wording = ""


class Expiry(StrEnum):
    END_OF_TURN = "end_of_turn"
    END_OF_COMBAT = "end_of_combat"
    YOUR_NEXT_TURN = "your_next_turn"
    END_OF_YOUR_NEXT_TURN = "end_of_your_next_turn"
    NEXT_UNTAP = "next_untap"
    """Through the next untap step of the affected permanent's controller."""
    YOUR_NEXT_UNTAP = "your_next_untap"
    YOUR_NEXT_UPKEEP = "your_next_upkeep"
    END_OF_YOUR_NEXT_UPKEEP = "end_of_your_next_upkeep"
    YOUR_NEXT_END_STEP = "your_next_end_step"
    NEXT_END_STEP = "next_end_step"
    CONDITION = "condition"
    """For as long as the clause says (CR 611.2b)."""
    NEVER = "never"


class LastingEffect(Value, frozen=True):
    """A continuous effect or delayed trigger that a resolving spell or ability left behind (CR 611.2, 603.7)."""

    id: int
    clause: Clause
    source: ObjectId
    controller: Seat
    expiry: Expiry
    turn: int
    bindings: Bindings = Bindings()
    affected: tuple[Entity, ...] = ()
    """Fixed when the effect began (CR 611.2c)."""
    amounts: tuple[int, ...] = ()
    """The clause's amounts in order, fixed when the effect began (CR 608.2h)."""
    withheld: tuple[str, ...] = ()
    """Abilities that it never gives, because what it affects couldn't have them when it began (CR 113.11)."""


class Contribution(Value, frozen=True):
    """One effect's part in an object's characteristics."""

    layer: str
    source: ObjectId
    text: str
    counted: tuple[int, ...] = ()
    """The events that its amounts counted."""
    base: tuple[int, int] | None = None
    """On the last one: the base power and toughness, if one effect has set them and another modifies them."""


class Mana(Value, frozen=True):
    """So much mana that is all alike."""

    type: str
    source: ObjectId
    snow: bool = False
    restriction: str = ""
    """The text that limits what it may be spent on (CR 106.6)."""
    lasts: Expiry | None = None
    """If it stays as steps and phases end."""
    rider: str = ""
    """The text that says what happens when it is spent (CR 106.6)."""
    count: int = 1

    def is_like(self, other: "Mana") -> bool:
        return self.type == other.type and self.source == other.source and replace(other, count=self.count) == self


class Stops(Value, frozen=True, omit_defaults=False):
    """When a player wants to be asked. They are always asked about an opponent's spell or ability."""

    own_turn: tuple[Step, ...] = (Step.PRECOMBAT_MAIN, Step.DECLARE_BLOCKERS, Step.POSTCOMBAT_MAIN)
    other_turns: tuple[Step, ...] = (Step.DECLARE_ATTACKERS, Step.DECLARE_BLOCKERS, Step.END)
    hold_priority: bool = False
    """Also ask when their own spell or ability is on top of the stack."""
    pass_when_idle: bool = False
    """Pass whenever they can do nothing. The speed of that pass tells opponents something."""
    confirm_payment: bool = False
    """Ask before every payment of mana, not only before one that costs more than tapping."""
    confirm_choices: bool = False
    """Also ask when a choice of targets, objects, modes or a number has only one possible outcome."""
    spare_colors: bool = False
    """Pay so as to keep open the colors that the rest of their hand needs, which hints at what it holds."""
    pass_turn: int = 0
    """In this turn, stop at no step unless attacked. The engine sets it back to 0 when it next asks about priority."""
    pass_until: Step | None = None
    """The step at which `pass_turn` stops after all."""
    yields: tuple[str, ...] = ()
    """Do not ask while the top of the stack, written as `name: first ability`, starts with one of these."""
    order_graveyard: bool = False
    """Ask for the order of cards that go to their graveyard together, even if no card in sight goes by it."""
    rare_choices: bool = False
    """Ask wherever a card could let them reveal a miracle, splice or cast from their library, even if none does."""

    def between_games(self) -> "Stops":
        """They last from one game to the next, but for passing through one particular turn."""
        return replace(self, pass_turn=0, pass_until=None)


EVERY_STOP = Stops(own_turn=tuple(Step), other_turns=tuple(Step), hold_priority=True)
