"""Activated abilities as text speaks of them: which kind they are, whose they are, and what was paid for them."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.keywords import is_instance
from domain.abilities.kinds import Activated, Triggered
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Filter, Quality, Reads, Selector
from domain.abilities.picks import Chosen
from domain.events.slots import Quantity, Slot
from domain.events.stack import ResolutionBegan
from domain.events.terms import Entity, ObjectKind, Zone
from domain.state.objects import GameObject

LOYALTY = "Loyalty"
"""Stands where a keyword could, for loyalty abilities."""


def is_of_kind(ability: Activated, keyword: str) -> bool:
    """Any ability is of no particular keyword."""
    if keyword == LOYALTY:
        return ability.loyalty
    if keyword == "Level":  # CR 716.2a
        return ": Level " in ability.text
    return is_instance(ability.keyword, keyword) or (ability.keyword or ability.text).startswith(keyword)


def being_activated(ctx: Context) -> Activated | None:
    """The ability that the context is for, if it is an activated one."""
    for line, ability in ctx.game.abilities(ctx.this).lines if ctx.text else ():
        if isinstance(ability, Activated) and ctx.text in (line, ability.text):
            return ability
    return None


def is_for_a_spell(ctx: Context) -> bool:
    """Rather than for an ability, whose source may be a spell too."""
    if ctx.this.zone is not Zone.STACK or not ctx.state.exists(ctx.source):
        return False
    return all(ability.text != ctx.text for ability in ctx.game.abilities(ctx.this).of(Triggered))


def lenders(ctx: Context, among: Selector, ability: Activated) -> int:
    """How many of these objects, other than the one that has gained it, have the ability."""
    others = (obj for obj in ctx.about(among) if obj.id != ctx.affected)
    return sum(any(each.text == ability.text for each in ctx.game.abilities(obj).of(Activated)) for obj in others)


class IsLoyaltyAbility(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        if obj.kind is not ObjectKind.ACTIVATED_ABILITY:
            return False
        ability = ctx.game.reader.resolving(obj.now.abilities[0])
        return isinstance(ability, Activated) and ability.loyalty


class HasActivated(Filter, frozen=True):
    """It has so many activated abilities of a certain sort."""

    reads = Reads.ITS_OBJECT
    only_nonmana: bool = False
    only_tapping: bool = False
    least: int = 1

    def test(self, obj: GameObject, ctx: Context) -> bool:
        abilities = ctx.game.abilities(obj).of(Activated)
        others = (
            (self.only_nonmana and it.is_mana_ability) or (self.only_tapping and not it.cost.taps) for it in abilities
        )
        return len(abilities) - sum(others) >= self.least


class ThisAbility(Selector, frozen=True):
    """The one that is resolving."""

    reads = Reads.ANYTHING
    works_in = Place.RESOLUTION

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [began.object for began in ctx.state.history.this_game(ResolutionBegan)[-1:]]


class PaidToActivate(Amount, frozen=True):
    """The life that was paid, or else the permanents that were sacrificed, as the cost of an ability on the stack."""

    ability: Selector
    life: bool

    def value(self, ctx: Context) -> int:
        noted = [obj.bindings for obj in ctx.about(self.ability) if obj.is_ability]
        return sum(each.number(Quantity.LIFE_PAID) if self.life else len(each.group(Slot.SACRIFICED)) for each in noted)


class ActivatesMore(Quality, frozen=True):
    """Of an object: its loyalty abilities, or those of a keyword that allows one activation, allow one more."""

    keyword: str
    adds_up: bool = True
    """False for "twice rather than only once"."""
    without_limit: bool = False


class LentOnceATurn(Quality, frozen=True):
    """Of an object: each ability that it has from one of these may be activated only once each turn."""

    by: Selector


class AtLeastSoMany(Chosen, frozen=True, kw_only=True):
    """ "Four or more"."""

    fewest: int

    def least(self, ctx: Context) -> int:
        return self.fewest


class SourceOf(Selector, frozen=True):
    """Of an ability on the stack (CR 113.7)."""

    reads = Reads.THE_BOARD
    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [obj.source for obj in ctx.about(self.what) if obj.source is not None]


class HeldSinceLastTurnBegan(Filter, frozen=True):
    """Its controller has controlled it continuously since their most recent turn began (CR 302.6)."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return not obj.summoning_sick
