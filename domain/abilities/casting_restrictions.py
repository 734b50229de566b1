"""Effects on casting spells and activating abilities, and on what those cost (CR 601, 602)."""

from domain.abilities.kinds import Cost, Spell, Standing
from domain.abilities.node import Amount, Condition, Filter, Node, Quality, Selector
from domain.abilities.selectors import Source


class CantBeCountered(Quality, frozen=True):
    def flaw(self, ability: Node) -> str | None:
        late = isinstance(ability, Spell) and Standing(Source(), (self,)) in ability.walk()
        return "would begin only as the spell resolves" if late else None


class CantBeCounteredBy(Quality, frozen=True):
    by: Selector


class CantActivate(Quality, frozen=True):
    """Of the object that has the abilities."""

    except_mana_abilities: bool = False
    only_tapping: bool = False
    """Those with {T} in their costs."""


class ActivatesAsThoughHasty(Quality, frozen=True):
    pass


class CantCast(Quality, frozen=True):
    what: Selector


class CastAsThoughFlash(Quality, frozen=True):
    """Of spells."""


class CostChange(Quality, frozen=True):
    """Of spells: so much more generic mana, or less if negative (CR 601.2f)."""

    generic: Amount
    colored: str = ""
    """Symbols that are added, or taken off if `generic` is negative, that many times instead."""
    only_colored: bool = False
    """A symbol that is not there to be taken off takes off no generic mana."""


class ActivationCostChange(Quality, frozen=True):
    """Of the object that has the abilities, or only those with a keyword such as `Equip`."""

    generic: Amount
    keyword: str = ""
    leaves_one: bool = False
    """ "This effect can't reduce the mana in that cost to less than one mana"."""
    except_mana_abilities: bool = False
    targeting: Selector | None = None
    by: Selector | None = None
    """Only when one of these players activates it."""
    first: bool = False
    """Only the first such ability that the player activates each turn."""
    only_mana_abilities: bool = False
    life: int = 0
    """So much life is paid as well."""
    extra: Cost | None = None
    loyalty: int = 0
    """So many more loyalty counters are put on, or fewer removed (CR 606.5)."""


class OffersActivationCost(ActivationCostChange, frozen=True, kw_only=True):
    """Another cost that may be paid instead (CR 118.9)."""

    cost: Cost
    words: str


class OptionalCostDiscount(Quality, frozen=True):
    """Of a player: so much generic mana is taken off the additional cost of a keyword, and off nothing else."""

    keyword: str
    generic: Amount


class SpecialDiscount(Quality, frozen=True):
    """Of a player: a special action such as `plot` or `unlock` costs so much less."""

    action: str
    generic: Amount


class ExtraLands(Quality, frozen=True):
    count: Amount


class CastOnlyIf(Quality, frozen=True):
    """Of a spell."""

    condition: Condition


class CastsOnlyAsSorcery(Quality, frozen=True):
    pass


class CantPlayLands(Quality, frozen=True):
    like: tuple[Filter, ...] = ()
    """Only such cards, judged where they are."""


class CostsAtLeast(Quality, frozen=True):
    """Of spells: so much mana, after every other change (CR 601.2f)."""

    mana: int


class CantPayLife(Quality, frozen=True):
    """Of a player, to cast a spell or activate an ability."""

    except_mana_abilities: bool = False


class MustTarget(Quality, frozen=True):
    """Of a player: one of these if able, as they cast a spell or activate an ability."""

    what: Selector


class XPaidWith(Quality, frozen=True):
    """Of a spell: only mana of these colors may be spent on X."""

    colors: str


class ForetellsAnyTurn(Quality, frozen=True):
    pass


class CantActivateAny(Quality, frozen=True):
    """Of a player."""

    of: Selector | None = None
    except_mana_abilities: bool = False
    only_loyalty: bool = False
    except_loyalty: bool = False
    keyword: str = ""
