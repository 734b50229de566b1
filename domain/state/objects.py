"""Objects and players as the events have left them."""

from collections.abc import Hashable

from msgspec import Struct, field

from domain.events.facts import F, LinkedTo, ObjectFact, Relation, find
from domain.events.players import TopCardShown
from domain.events.slots import Wording
from domain.events.terms import Audience, CardType, Entity, ObjectId, ObjectKind, Seat, Zone
from domain.events.values import Bindings, Characteristics, Contribution, Mana, Stops
from domain.state.copying import Copying

NO_BINDINGS = Bindings()
_CREATURE, _LAND = CardType.CREATURE, CardType.LAND


class Component(Struct, frozen=True, gc=False):
    """One of the cards or tokens that represent a merged or melded permanent (CR 730.2)."""

    kind: ObjectKind
    card: str
    up: Characteristics
    """What it gives while it is face up. Of two melded cards, the first gives everything."""
    down: Characteristics | None = None
    """What it is instead, if it is face down."""
    face: int | None = None
    sides: tuple[Characteristics, ...] = ()
    """If it can transform or flip."""
    flips: bool = False
    commander: bool = False
    since: int = 0
    """The event by which it joined the others."""

    @property
    def own(self) -> Characteristics:
        return self.down or self.up


class GameObject(Struct, gc=False):
    """CR 109. Once it has left its zone it never changes again, and serves as last known information."""

    id: ObjectId
    kind: ObjectKind
    card: str
    """The pinned card's name; empty for anything but a card."""
    owner: Seat
    zone: Zone
    own: Characteristics
    """Before any continuous effect."""
    now: Characteristics
    """After the layers."""
    controller: Seat
    """Outside the battlefield and the stack, the owner (CR 108.4a)."""
    default_controller: Seat
    timestamp: int
    """An event number (CR 613.7)."""
    seen_by: Audience = None
    face: int | None = None
    sides: tuple[Characteristics, ...] = ()
    """Faces and forms that are not its card's: see `State.sides`."""
    face_down: bool = False
    """Then `own` and `now` are what everybody sees, and `card` is its controller's secret (CR 708.5)."""
    commander: bool = False
    contributions: tuple[Contribution, ...] = ()
    copying: Copying | None = None
    """If a copy effect has ever applied to it."""
    tapped: bool = False
    summoning_sick: bool = True
    """It has not been under its controller's control since their most recent turn began (CR 302.6)."""
    damage: int = 0
    deathtouched: bool = False
    counters: dict[str, int] = field(default_factory=dict)
    attached_to: Entity | None = None
    attacking: Entity | None = None
    defending_player: Seat | None = None
    blocked: bool | None = None
    """None until blockers are declared."""
    blocking: tuple[ObjectId, ...] = ()
    band: tuple[ObjectId, ...] = ()
    """The band that it attacks in, as that was announced."""
    struck_first: bool = False
    facts: tuple[ObjectFact, ...] = ()
    bindings: Bindings = NO_BINDINGS
    source: ObjectId | None = None
    """For an ability on the stack, which has its source's name and its own text as its one ability."""
    clause: Wording | None = None
    was: ObjectId | None = None
    became: ObjectId | None = None
    components: tuple[Component, ...] = ()
    """If it is merged or melded, from the top down. Its `kind`, `card` and `face` are then those of the first."""
    also_became: tuple[ObjectId, ...] = ()
    """What its other components became as it left (CR 730.3)."""

    @property
    def commander_card(self) -> str:
        """The card that makes it a commander (CR 903.3b-c)."""
        return next((part.card for part in self.components if part.commander), self.card)

    @property
    def is_creature(self) -> bool:
        return _CREATURE in self.now.types

    @property
    def is_land(self) -> bool:
        return _LAND in self.now.types

    @property
    def is_ability(self) -> bool:
        return self.source is not None

    def fact(self, kind: type[F], key: Hashable = None) -> F | None:
        return find(self.facts, kind, key)

    def linked(self, relation: Relation) -> tuple[Entity, ...]:
        return link.entities if (link := find(self.facts, LinkedTo, relation)) else ()


class Player(Struct):
    seat: Seat
    name: str
    life: int
    """Their team's (CR 810.9a). Each member likewise has all the team's poison among their `counters`."""
    team: tuple[Seat, ...]
    library: list[ObjectId] = field(default_factory=list)
    """Bottom first, like the graveyard."""
    hand: list[ObjectId] = field(default_factory=list)
    graveyard: list[ObjectId] = field(default_factory=list)
    pool: list[Mana] = field(default_factory=list)
    counters: dict[str, int] = field(default_factory=dict)
    commanders: tuple[str, ...] = ()
    titles: dict[str, int] = field(default_factory=dict)
    sideboard: tuple[str, ...] = ()
    top_shown: TopCardShown | None = None
    stops: Stops = Stops()
    mulligans: int = 0
    conceded: bool = False
    lost: bool = False

    @property
    def open_top(self) -> TopCardShown | None:
        """The top card of their library with who may see it, if anybody may."""
        shown = self.top_shown
        return shown if shown and self.library[-1:] == [shown.card] else None


def is_undefined(card: GameObject) -> bool:
    """Of a card as it last was: it was discarded into a hidden zone without being revealed (CR 701.9c)."""
    return card.zone is Zone.HAND and not card.now.types
