"""Effects on attacking, blocking and combat damage (CR 508.1, 509.1, 510.1)."""

from domain.abilities.context import Context
from domain.abilities.node import Amount, Condition, Quality, Selector
from domain.events.terms import Entity
from domain.rules.combat.defenders import defending_player


class CantAttack(Quality, frozen=True):
    """Of a creature, or of a player's creatures."""

    whom: Selector | None = None
    unless_defender: Condition | None = None
    """About the defending player, as the actor."""

    def forbids(self, defender: Entity, ctx: Context) -> bool:
        if self.unless_defender:
            return not self.unless_defender.holds(ctx.by(defending_player(ctx.state, defender)))
        return self.whom is None or self.whom.includes(defender, ctx)


class MustAttack(Quality, frozen=True):
    whom: Selector | None = None


class Goaded(Quality, frozen=True):
    """By the effect's controller (CR 701.15)."""


class AttackTax(Quality, frozen=True):
    """So much generic mana for each of these creatures that attacks one of `whom` (CR 508.1h)."""

    whom: Selector | None
    generic: Amount


class CantAttackAlone(Quality, frozen=True):
    pass


class CantBlockAlone(Quality, frozen=True):
    pass


class MayExert(Quality, frozen=True):
    """As it attacks (CR 701.43d)."""


class BlocksMore(Quality, frozen=True):
    count: int


class MustBeBlocked(Quality, frozen=True):
    by_all: bool = False


class IgnoresDefender(Quality, frozen=True):
    pass


class CantBlock(Quality, frozen=True):
    what: Selector | None = None


class MustBlock(Quality, frozen=True):
    what: Selector | None = None


class CantBeBlocked(Quality, frozen=True):
    by: Selector | None = None


class BlockedOnlyBy(Quality, frozen=True):
    """A number of creatures."""

    least: int = 1
    most: int | None = None


class AssignsDamageByToughness(Quality, frozen=True):
    pass


class AssignsNoCombatDamage(Quality, frozen=True):
    pass


class MayAssignAsUnblocked(Quality, frozen=True):
    pass


class CrewsBetter(Quality, frozen=True):
    """It crews Vehicles, and perhaps saddles Mounts, with so much more power, or else with its toughness."""

    more: int | None
    saddles: bool


class CantCrew(Quality, frozen=True):
    pass


class Enlists(Quality, frozen=True):
    """CR 702.154."""


class BlockTax(Quality, frozen=True):
    """So much generic mana for each of these creatures that blocks (CR 509.1d)."""

    generic: Amount


class AttacksAsThoughHasty(Quality, frozen=True):
    pass
