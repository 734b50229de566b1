"""Events about objects: where they are, what they are, and what is on them."""

from enum import StrEnum

from domain.events.base import Event, Value
from domain.events.facts import ObjectFact
from domain.events.slots import Wording
from domain.events.terms import Audience, Entity, ObjectId, ObjectKind, Seat, Zone
from domain.events.values import Bindings, Characteristics, Contribution, LastingEffect


class CardsCreated(Event, frozen=True, tag="cards_created"):
    """Pinned cards entered the game, with consecutive ids. In a library the last is on top."""

    owner: Seat
    zone: Zone
    first: ObjectId
    cards: tuple[str, ...]
    seen_by: Audience = None
    commanders: bool = False


class ObjectCreated(Event, frozen=True, tag="object_created"):
    """A token, emblem or copy came into being."""

    object: ObjectId
    kind: ObjectKind
    owner: Seat
    zone: Zone
    characteristics: Characteristics
    tapped: bool = False
    facts: tuple[ObjectFact, ...] = ()
    bindings: Bindings | None = None
    source: ObjectId | None = None
    """For a copy of an ability, with `clause` as in `AbilityTriggered`."""
    clause: Wording | None = None
    controller: Seat | None = None
    """If not its owner."""
    sides: tuple[Characteristics, ...] = ()
    """The faces and forms of a double-faced token or a copy of a Room. `characteristics` is number `face` of them."""
    face: int | None = None


class Verb(StrEnum):
    """The action that moved an object, for the cards and the history that care."""

    PUT = "put"
    SET_UP = "set_up"
    """Placed before the game, when it starts from a position."""
    DRAW = "draw"
    DISCARD = "discard"
    MILL = "mill"
    DESTROY = "destroy"
    SACRIFICE = "sacrifice"
    PLAY = "play"
    CAST = "cast"
    RESOLVE = "resolve"
    COUNTER = "counter"


class ObjectMoved(Event, frozen=True, tag="object_moved"):
    """`object` left its zone and `became` a new object (CR 400.7). The state keeps the old one as it last was."""

    object: ObjectId
    became: ObjectId
    origin: Zone
    zone: Zone
    controller: Seat
    """The new object's controller on the battlefield or stack; elsewhere its owner."""
    verb: Verb = Verb.PUT
    seen_by: Audience = None
    depth: int = 0
    """In a library, the number of cards above it."""
    tapped: bool = False
    face: int | None = None
    """The face that is up or the half being cast; None for the card's usual characteristics."""
    facts: tuple[ObjectFact, ...] = ()
    """Choices made as it entered."""
    bindings: Bindings | None = None
    """For a permanent, how the spell that became it was cast (CR 400.7d)."""
    own: Characteristics | None = None
    """What it is instead of that face: a copy, face down, bestowed or a prototype."""
    face_down: bool = False
    sides: tuple[Characteristics, ...] = ()
    """The faces and forms that it has by copying a Room."""
    component: int = 0
    """Of a merged or melded permanent, each component moves in an event of its own. With the first of those events,
    the permanent leaves (CR 730.3)."""
    keeps_counters: bool = False
    default_controller: Seat | None = None
    """Who cast the spell that became this permanent, if an effect gave it to another player (CR 110.2b)."""


class Merged(Event, frozen=True, tag="merged"):
    """`part` left its zone and is now a component of `object`, which is still the same permanent (CR 730.2)."""

    object: ObjectId
    part: ObjectId
    on_top: bool = False
    melded: bool = False
    """`object` has just entered with the combined back face of the two (CR 701.42a). Otherwise it mutated."""


class ObjectCeased(Event, frozen=True, tag="object_ceased"):
    """It ceased to exist, or left the game with its owner."""

    object: ObjectId


class Shuffled(Event, frozen=True, tag="shuffled"):
    player: Seat
    order: tuple[ObjectId, ...]
    """The whole library, bottom first."""
    position: int
    """Where in the random stream the shuffle began."""


class LibraryArranged(Event, frozen=True, tag="library_arranged"):
    """Cards of a library were put on its top or bottom. Both lists run from the top down."""

    player: Seat
    top: tuple[ObjectId, ...] = ()
    bottom: tuple[ObjectId, ...] = ()


class Revealed(Event, frozen=True, tag="revealed"):
    """Hidden cards were shown for a moment, to everyone or to those who looked at them."""

    objects: tuple[ObjectId, ...]
    to: Audience = None


class RevealedAsDrawn(Event, frozen=True, tag="revealed_as_drawn"):
    """For an ability of `by` (CR 121.9). It follows the `Revealed` that shows the card."""

    object: ObjectId
    by: ObjectId


class RevealBegan(Event, frozen=True, tag="reveal_began"):
    """A card in a hand stays revealed while a spell or ability is on the stack (CR 701.20a)."""

    object: ObjectId
    by: ObjectId
    """The card itself, if it is for as long as its owner plays with their hand revealed."""
    through_upkeep: bool = False
    """And until a step other than an upkeep begins (CR 702.57b)."""


class RevealEnded(Event, frozen=True, tag="reveal_ended"):
    """Only its owner sees it again."""

    object: ObjectId


class LookAllowed(Event, frozen=True, tag="look_allowed"):
    """These may now look at a card that was exiled face down (CR 406.3). For everyone, it has been turned face up."""

    object: ObjectId
    seen_by: Audience = None


class DrawnCardSeen(Event, frozen=True, tag="drawn_card_seen"):
    """A card that was drawn face down, with no characteristics, is now like the others in its hand (CR 121.8)."""

    object: ObjectId


class Tapped(Event, frozen=True, tag="tapped"):
    object: ObjectId
    by: Seat | None = None
    """Who tapped it, unless its controller did."""


class Untapped(Event, frozen=True, tag="untapped"):
    object: ObjectId


class Transformed(Event, frozen=True, tag="transformed"):
    object: ObjectId
    face: int
    components: tuple[int, ...] = ()
    """Of a merged permanent, these turn to their other faces or halves instead (CR 730.2h-i)."""


class TurnedFaceDown(Event, frozen=True, tag="turned_face_down"):
    object: ObjectId
    own: Characteristics


class TurnedFaceUp(Event, frozen=True, tag="turned_face_up"):
    object: ObjectId


class BestowEnded(Event, frozen=True, tag="bestow_ended"):
    """It is no longer an Aura, and has its card's characteristics again (CR 702.103e-f)."""

    object: ObjectId


class PhasedOut(Event, frozen=True, tag="phased_out"):
    """Until it phases in, the state keeps it among the objects that do not exist (CR 702.26b)."""

    object: ObjectId
    along_with: ObjectId | None = None


class PhasedIn(Event, frozen=True, tag="phased_in"):
    object: ObjectId


class Attached(Event, frozen=True, tag="attached"):
    object: ObjectId
    to: Entity | None
    """None if it became unattached."""


class CountersAdded(Event, frozen=True, tag="counters_added"):
    to: Entity
    kind: str
    amount: int
    by: Seat | None = None
    """Who put them, if not the player who has them or controls what has them."""


class CountersRemoved(Event, frozen=True, tag="counters_removed"):
    of: Entity
    kind: str
    amount: int


class Noted(Event, frozen=True, tag="noted"):
    """An object now remembers this, for a linked ability (CR 607) or as a designation."""

    object: ObjectId
    fact: ObjectFact


class ControlChanged(Event, frozen=True, tag="control_changed"):
    object: ObjectId
    controller: Seat


class Recomputed(Value, frozen=True):
    objects: tuple[ObjectId, ...]
    characteristics: Characteristics | None = None
    """None if they are back to their own."""
    contributions: tuple[Contribution, ...] = ()


class CharacteristicsChanged(Event, frozen=True, tag="characteristics_changed"):
    """The layer system (CR 613) ran and these objects came out different. They may be in hidden zones."""

    changes: tuple[Recomputed, ...]


class EffectBegan(Event, frozen=True, tag="effect_began"):
    effect: LastingEffect


class EffectUsed(Event, frozen=True, tag="effect_used"):
    """A prevention shield was partly used up (CR 615.7); these are its amounts now."""

    effect: int
    amounts: tuple[int, ...]


class EffectEnded(Event, frozen=True, tag="effect_ended"):
    effect: int
