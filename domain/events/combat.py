"""Events about combat and damage."""

from domain.events.base import Event
from domain.events.terms import Entity, ObjectId, Seat


class Attacked(Event, frozen=True, tag="attacked"):
    """A creature was declared as an attacker."""

    creature: ObjectId
    player: Seat
    defender: Entity
    defending_player: Seat


class EnteredAttacking(Event, frozen=True, tag="entered_attacking"):
    """It is attacking, but it never attacked (CR 508.4)."""

    creature: ObjectId
    defender: Entity
    defending_player: Seat
    unblocked: bool = False
    """Blockers have been declared already (CR 508.4d)."""


class Blocked(Event, frozen=True, tag="blocked"):
    blocker: ObjectId
    attacker: ObjectId


class BecameBlocked(Event, frozen=True, tag="became_blocked"):
    """Once for an attacker, however many creatures block it."""

    attacker: ObjectId


class WentUnblocked(Event, frozen=True, tag="went_unblocked"):
    attacker: ObjectId


class StruckFirst(Event, frozen=True, tag="struck_first"):
    """These had first strike or double strike as the first combat damage step began (CR 510.4)."""

    creatures: tuple[ObjectId, ...]


class RemovedFromCombat(Event, frozen=True, tag="removed_from_combat"):
    creatures: tuple[ObjectId, ...]


class DamageDealt(Event, frozen=True, tag="damage_dealt"):
    """Its results (life lost, counters) are events of their own, but for damage marked on a creature."""

    source: ObjectId
    to: Entity
    amount: int
    combat: bool = False
    marked: bool = False
    deathtouch: bool = False
    excess: int = 0
    """Its share of what the permanent was dealt at that time beyond lethal damage (CR 120.10)."""


class DamagePrevented(Event, frozen=True, tag="damage_prevented"):
    source: ObjectId
    to: Entity
    amount: int
    by: ObjectId


class DamageRemoved(Event, frozen=True, tag="damage_removed"):
    objects: tuple[ObjectId, ...]


class DeathtouchSurvived(Event, frozen=True, tag="deathtouch_survived"):
    """State-based actions were checked and the creature is still there, so that damage is no longer lethal."""

    object: ObjectId
