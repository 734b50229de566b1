"""Events about spells and abilities. A spell reaches the stack by `ObjectMoved`."""

from domain.events.base import Event
from domain.events.slots import Wording
from domain.events.terms import Entity, ObjectId, Seat, Zone
from domain.events.values import Bindings


class AbilityAnnounced(Event, frozen=True, tag="ability_announced"):
    """An activated ability went on the stack, with its choices and costs still to come (CR 602.2a)."""

    object: ObjectId
    source: ObjectId
    player: Seat
    text: str


class ChoicesMade(Event, frozen=True, tag="choices_made"):
    """The modes, X, targets and costs of a spell or ability on the stack, as far as they are chosen."""

    object: ObjectId
    bindings: Bindings


class Targeted(Event, frozen=True, tag="targeted"):
    target: Entity
    by: ObjectId


class SpellCast(Event, frozen=True, tag="spell_cast"):
    """Casting is complete (CR 601.2i). The state keeps `spell` as it was on the stack."""

    spell: ObjectId
    player: Seat
    origin: Zone


class AbilityActivated(Event, frozen=True, tag="ability_activated"):
    """Activation is complete (CR 602.2b)."""

    source: ObjectId
    player: Seat
    text: str
    object: ObjectId | None = None
    """The ability on the stack; None for a mana ability."""
    keyword: str = ""


class AbilityTriggered(Event, frozen=True, tag="ability_triggered"):
    """It waits to be put on the stack, where it will be `object`. Its cause is the event that triggered it."""

    object: ObjectId
    source: ObjectId
    player: Seat
    text: str
    bindings: Bindings = Bindings()
    clause: Wording | None = None
    """For a delayed or reflexive trigger, which of the text's lasting clauses it is."""


class TriggerStacked(Event, frozen=True, tag="trigger_stacked"):
    object: ObjectId


class TriggerDropped(Event, frozen=True, tag="trigger_dropped"):
    """A waiting trigger will not use the stack: it is a mana ability, or its controller has left."""

    object: ObjectId


class ResolutionBegan(Event, frozen=True, tag="resolution_began"):
    object: ObjectId


class Fizzled(Event, frozen=True, tag="fizzled"):
    """It did not resolve: its targets were all illegal, or its "if" no longer held."""

    object: ObjectId


class Countered(Event, frozen=True, tag="countered"):
    object: ObjectId


class HistoryCounted(Event, frozen=True, tag="history_counted"):
    """A resolving spell or ability worked out an amount from these earlier events."""

    amount: int
    events: tuple[int, ...]
