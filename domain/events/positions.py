"""A game that goes on from the middle of a turn, with everything as it stood."""

from msgspec.structs import replace

from domain.events.base import Event, Value
from domain.events.facts import ObjectFact, Renumbering, renumbered
from domain.events.terms import Audience, Entity, ObjectId, ObjectKind, Seat, Step
from domain.events.values import Bindings, Characteristics, LastingEffect


class Condition(Value, frozen=True):
    """All that is so of a placed object besides its card, its face and whether it is tapped."""

    kind: ObjectKind = ObjectKind.CARD
    owner: Seat | None = None
    """If not the player that it is placed for."""
    own: Characteristics | None = None
    """What it is, if not that face of a card."""
    sides: tuple[Characteristics, ...] = ()
    commander: bool = False
    face_down: bool = False
    seen_by: Audience = None
    """In exile."""
    sick: bool = False
    damage: int = 0
    counters: tuple[tuple[str, int], ...] = ()
    attached_to: Entity | None = None
    attacking: Entity | None = None
    blocked: bool = False
    blocking: tuple[ObjectId, ...] = ()
    struck_first: bool = False
    attacked: tuple[Entity, ...] = ()
    """What it has been declared to attack this turn."""
    facts: tuple[ObjectFact, ...] = ()
    bindings: Bindings = Bindings()


class CommanderRecord(Value, frozen=True):
    owner: Seat
    card: str
    casts: int = 0
    damage: tuple[tuple[Seat, int], ...] = ()


class Resumption(Value, frozen=True):
    """The rest of such a position. Here and in each `Condition`, an object goes by its first id."""

    step: Step
    from_start: bool = False
    """The step has yet to begin. Otherwise its turn-based actions and triggers are over."""
    first_turn: bool = False
    """CR 103.8a."""
    lands_played: int = 0
    night: bool | None = None
    counters: tuple[tuple[Seat, str, int], ...] = ()
    titles: tuple[tuple[Seat, str, int], ...] = ()
    life_lost: tuple[tuple[Seat, int], ...] = ()
    """This turn. A seat starts with that much more, and loses it again."""
    commanders: tuple[CommanderRecord, ...] = ()
    effects: tuple[LastingEffect, ...] = ()


class PositionResumed(Event, frozen=True, tag="position_resumed"):
    """Setting up is over. This holds what only the play before the position could have brought about."""

    sick: tuple[ObjectId, ...] = ()
    """No other permanent is summoning sick."""
    damage: tuple[tuple[ObjectId, int], ...] = ()
    lands_played: int = 0
    """By the active player, this turn."""
    commanders: tuple[CommanderRecord, ...] = ()


def renumbered_effect(effect: LastingEffect, ids: Renumbering) -> LastingEffect:
    """A source that has no id becomes 0."""
    bound = effect.bindings
    targets, values = tuple(map(ids, bound.targets)), renumbered(bound.values, ids)
    bindings = replace(bound, targets=targets, values=values, followed=ids(bound.followed))
    return replace(effect, source=next(iter(ids([effect.source])), 0), affected=ids(effect.affected), bindings=bindings)
