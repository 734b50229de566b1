"""Effects on attacking, blocking and combat damage (CR 508.1, 509.1, 510.1)."""

from domain.abilities.amounts import Period
from domain.abilities.context import Context
from domain.abilities.kinds import Cost
from domain.abilities.node import Amount, Condition, Filter, Quality, Selector
from domain.events.combat import Attacked, Blocked
from domain.events.slots import Slot
from domain.events.terms import Entity
from domain.rules.combat.defenders import defending_player
from domain.state.objects import GameObject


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


class Tax(Quality, frozen=True):
    """So much generic mana, and the cost, for each of these creatures that is declared against one of `whom`."""

    whom: Selector | None
    generic: Amount
    cost: Cost = Cost()


class AttackTax(Tax, frozen=True):
    """CR 508.1h."""


class CantAttackAlone(Quality, frozen=True):
    pass


class CantBlockAlone(Quality, frozen=True):
    pass


class MayExert(Quality, frozen=True):
    """As it attacks (CR 701.43d)."""


class BlocksMore(Quality, frozen=True):
    count: int
    for_each: Amount | None = None

    def value(self, ctx: Context) -> int:
        return self.count * (self.for_each.value(ctx) if self.for_each else 1)


class MustBeBlocked(Quality, frozen=True):
    by_all: bool = False


class IgnoresDefender(Quality, frozen=True):
    whom: Selector | None = None
    """If only to attack these."""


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
    everyone: bool = False
    """All that the defending player controls."""


class AssignsDamageByToughness(Quality, frozen=True):
    pass


class AssignsNoCombatDamage(Quality, frozen=True):
    pass


class MayAssignAsUnblocked(Quality, frozen=True):
    must: bool = False


class CrewsBetter(Quality, frozen=True):
    """It crews Vehicles, and perhaps saddles Mounts, with so much more power, or else with its toughness."""

    more: int | None
    saddles: str
    """The creature type, or nothing."""


class CantCrew(Quality, frozen=True):
    pass


class Enlists(Quality, frozen=True):
    """CR 702.154."""


class BlockTax(Tax, frozen=True):
    """CR 509.1d."""


class InCombatAlready(Filter, frozen=True):
    """In a cost to attack or block: it has been declared this combat, or is being declared."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        attacks, blocks = (Period.THIS_COMBAT.events(ctx.state, kind) for kind in (Attacked, Blocked))
        declared = [each.creature for each in attacks if isinstance(each, Attacked)]
        declared += [each.blocker for each in blocks if isinstance(each, Blocked) and not each.entered]
        return obj.id in declared or obj.id in ctx.recall(Slot.CHOSEN)


class BandsWithOther(Quality, frozen=True):
    """CR 702.22c."""

    quality: Selector


class BlocksAsThough(Quality, frozen=True):
    """It can block these as though it had a keyword, or else as though they didn't."""

    what: Selector | None
    keyword: str
    has_it: bool = False


class BlocksWhileTapped(Quality, frozen=True):
    pass


class AttackersChosenByYou(Quality, frozen=True):
    """Of a player: the effect's controller says which of their creatures attack."""


class AttacksOnly(CantAttack, frozen=True):
    """Nothing but `whom`, unless that names nobody."""

    @property
    def key(self) -> type:
        return CantAttack

    def forbids(self, defender: Entity, ctx: Context) -> bool:
        return bool(self.whom and self.whom.select(ctx)) and not super().forbids(defender, ctx)


class BlocksChosenBy(Quality, frozen=True):
    """Of a defending player: another player declares their blockers."""

    who: Selector


class AttacksAsThoughHasty(Quality, frozen=True):
    whom: Selector | None = None
    """If only to attack these."""


class AttacksUntapped(Quality, frozen=True):
    """Attacking doesn't cause it to tap."""


class MayAssignTo(Quality, frozen=True):
    """Its combat damage, to one of these or divided among them, rather than as usual."""

    among: Selector
    divided: bool


class DividesAttackersDamage(Quality, frozen=True):
    """Of a player: they assign the combat damage of the creatures that attack them."""


class NoLongerGoaded(Quality, frozen=True):
    """By any earlier effect (CR 613.11)."""

    @property
    def fixes_subject(self) -> bool:
        return True
