"""Events about combat and damage."""

from domain.events.base import Event
from domain.events.terms import Entity, ObjectId, Seat


class Attacked(Event, frozen=True, tag="attacked"):
    """A creature was declared as an attacker."""

    creature: ObjectId
    player: Seat
    defender: Entity
    defending_player: Seat
    required: bool = False
    """An effect required this creature to attack (CR 508.1d)."""


class EnteredAttacking(Event, frozen=True, tag="entered_attacking"):
    """It is attacking, but it never attacked (CR 508.4)."""

    creature: ObjectId
    defender: Entity
    defending_player: Seat
    unblocked: bool = False
    """Blockers have been declared already (CR 508.4d)."""


class AttackReselected(Event, frozen=True, tag="attack_reselected"):
    """It is attacking something else now, and has not attacked again (CR 508.7a)."""

    creature: ObjectId
    defender: Entity
    defending_player: Seat


class Banded(Event, frozen=True, tag="banded"):
    """These attack as a band (CR 702.22c)."""

    creatures: tuple[ObjectId, ...]


class Blocked(Event, frozen=True, tag="blocked"):
    blocker: ObjectId
    attacker: ObjectId
    entered: bool = False
    """It was put onto the battlefield blocking, and so never blocked (CR 509.4)."""


class StoppedBlocking(Event, frozen=True, tag="stopped_blocking"):
    """These attackers stay blocked (CR 509.1h)."""

    blocker: ObjectId
    attackers: tuple[ObjectId, ...]


class BecameBlocked(Event, frozen=True, tag="became_blocked"):
    """Once for an attacker, however many creatures block it."""

    attacker: ObjectId


class WentUnblocked(Event, frozen=True, tag="went_unblocked"):
    attacker: ObjectId
    after_all: bool = False
    """It had been blocked, and an effect undid that (CR 509.1h)."""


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
    """Its share of what the permanent was dealt at that time beyond lethal damage (CR 120.10). Like
    `Attacked.required`, it is recorded only in a game whose cards speak of it."""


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
