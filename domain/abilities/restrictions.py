"""Effects that change the rules (CR 613.11). Each is looked up, by its type, in the procedure that it bears on."""

from domain.abilities.context import Context
from domain.abilities.node import Amount, Condition, Pattern, Quality, Selector
from domain.events.terms import Entity
from domain.rules.defenders import defending_player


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


class DoesntUntap(Quality, frozen=True):
    pass


class CantBeTargeted(Quality, frozen=True):
    by_opponents_only: bool
    by: Selector | None = None


class Protection(Quality, frozen=True):
    """CR 702.16."""

    against: Selector


class CantBeCountered(Quality, frozen=True):
    pass


class CantBeRegenerated(Quality, frozen=True):
    pass


class CantActivate(Quality, frozen=True):
    """Of the object that has the abilities."""

    except_mana_abilities: bool = False


class ActivatesAsThoughHasty(Quality, frozen=True):
    pass


class CantCast(Quality, frozen=True):
    what: Selector


class CantGainLife(Quality, frozen=True):
    pass


class CastAsThoughFlash(Quality, frozen=True):
    """Of spells."""


class CostChange(Quality, frozen=True):
    """Of spells: so much more generic mana, or less if negative (CR 601.2f)."""

    generic: Amount
    colored: str = ""
    """Symbols that are added, or taken off if `generic` is negative, that many times instead."""


class ActivationCostChange(Quality, frozen=True):
    """Of the object that has the abilities, or only those with a keyword such as `Equip`."""

    generic: Amount
    keyword: str = ""
    leaves_one: bool = False
    """ "This effect can't reduce the mana in that cost to less than one mana"."""
    except_mana_abilities: bool = False
    targeting: Selector | None = None


class SpecialDiscount(Quality, frozen=True):
    """Of a player: a special action such as `plot` or `unlock` costs so much less."""

    action: str
    generic: Amount


class Skips(Quality, frozen=True):
    """Of a player: a step, `combat` or `turn` (CR 614.10)."""

    what: str
    once: bool = False

    @property
    def is_shield(self) -> bool:
        return self.once


class ExtraLands(Quality, frozen=True):
    count: Amount


class NoMaximumHandSize(Quality, frozen=True):
    pass


class KeepsMana(Quality, frozen=True):
    types: str


class CastOnlyIf(Quality, frozen=True):
    """Of a spell."""

    condition: Condition


class CantLose(Quality, frozen=True):
    pass


class AssignsDamageByToughness(Quality, frozen=True):
    pass


class CantWin(Quality, frozen=True):
    pass


class Unpreventable(Quality, frozen=True):
    """Of a source: its damage can't be prevented (CR 615.12)."""

    only_combat: bool = False


class CantEnter(Quality, frozen=True):
    """Of cards, as they are in the zone that they would come from."""


class CastsOnlyAsSorcery(Quality, frozen=True):
    pass


class CantPlayLands(Quality, frozen=True):
    pass


class DrawsAtMost(Quality, frozen=True):
    """Each turn."""

    count: int


class MaximumHandSize(Quality, frozen=True):
    """Sets it, or if `relative` changes it by so much."""

    size: Amount
    relative: bool = False


class CostsAtLeast(Quality, frozen=True):
    """Of spells: so much mana, after every other change (CR 601.2f)."""

    mana: int


class AssignsNoCombatDamage(Quality, frozen=True):
    pass


class MayAssignAsUnblocked(Quality, frozen=True):
    pass


class IgnoresLegendRule(Quality, frozen=True):
    pass


class CantGetCounters(Quality, frozen=True):
    kind: str | None = None


class CantLoseLife(Quality, frozen=True):
    pass


class LifeFloor(Quality, frozen=True):
    """Of a player: damage can't take their life total below this."""

    life: int


class CantSearch(Quality, frozen=True):
    """Of a player: any library, or only their own and because of their own spells and abilities."""

    only_own: bool = False


class SearchesOnlyTop(Quality, frozen=True):
    """Of a player: so many cards, whenever they would search a library."""

    count: int


class CantBeSacrificed(Quality, frozen=True):
    as_cost: bool = False
    """Only not to cast a spell or activate an ability."""


class CantTurn(Quality, frozen=True):
    """It can't be turned face up, or can't transform."""

    face_up: bool


class AsItTurns(Quality, frozen=True):
    """Something is done as it is turned face up, or else as it transforms into this face."""

    face_up: bool
    instructions: str


class DrawsMore(Quality, frozen=True):
    """Of a player: so many more cards, each time that they are told to draw any (CR 121.2a)."""

    count: int


class UntapsWithOthers(Quality, frozen=True):
    """During each other player's untap step."""


class CrewsBetter(Quality, frozen=True):
    """It crews Vehicles, and perhaps saddles Mounts, with so much more power, or else with its toughness."""

    more: int | None
    saddles: bool


class CantCrew(Quality, frozen=True):
    pass


class Enlists(Quality, frozen=True):
    """CR 702.154."""


class TriggersAgain(Quality, frozen=True):
    """Of the source of a triggered ability (CR 603.2d)."""

    causes: tuple[Pattern, ...] = ()
    """None at all is any."""


class TriggersNothing(Quality, frozen=True):
    """Of the source of a triggered ability: these happenings don't cause it to trigger."""

    causes: tuple[Pattern, ...]
    keyword: str = ""
    """Only the abilities with this one, such as `Ward`."""


class IgnoresHexproof(Quality, frozen=True):
    """It can be targeted as though it didn't have hexproof, by anyone or by these players."""

    by: Selector | None = None


class CantPayLife(Quality, frozen=True):
    """Of a player, to cast a spell or activate an ability."""


class MustTarget(Quality, frozen=True):
    """Of a player: one of these if able, as they cast a spell or activate an ability."""

    what: Selector


class BlockTax(Quality, frozen=True):
    """So much generic mana for each of these creatures that blocks (CR 509.1d)."""

    generic: Amount


class UntapsAtMost(Quality, frozen=True):
    """Of a player: so many of these in their untap step."""

    count: int
    what: Selector


class StaysAttached(Quality, frozen=True):
    """Of an Aura: the protection that it gives does not remove it (CR 702.16n)."""

    line: str


class XPaidWith(Quality, frozen=True):
    """Of a spell: only mana of these colors may be spent on X."""

    colors: str


class LethalByPower(Quality, frozen=True):
    """Its power rather than its toughness says what damage is lethal to it."""


class CantBeMadeToSacrifice(Quality, frozen=True):
    """Of a player, by their opponents' spells and abilities."""


class SurvivesNoLife(Quality, frozen=True):
    """Of a player: they don't lose the game for having 0 or less life."""


class CantActivateAny(Quality, frozen=True):
    """Of a player."""

    of: Selector | None = None
    except_mana_abilities: bool = False
    only_loyalty: bool = False


class AttacksAsThoughHasty(Quality, frozen=True):
    pass
