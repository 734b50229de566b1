"""What restricted mana may be spent on (CR 106.6)."""

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.activations import being_activated, is_of_kind
from domain.abilities.context import Context
from domain.abilities.mana_cost import tally
from domain.abilities.mana_mix import NO_MANA, Mix, mix_of
from domain.abilities.node import Filter, Passive, Selector
from domain.events.facts import Relation
from domain.events.terms import ObjectId, Zone


class Purchase(Struct, frozen=True):
    """What a payment is for, beyond its context, whose source is the spell, the ability's source or the like."""

    resolving: bool = False
    """It is neither a spell's cost nor an activated ability's."""
    written: str = ""
    """The mana of its costs, with X still in it."""
    total: str = ""
    action: str = ""
    """The kind of special action."""


class ManaUse(Passive, frozen=True):
    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        """`source` produced the mana."""
        raise NotImplementedError


class AnyUse(ManaUse, frozen=True):
    uses: tuple[ManaUse, ...]

    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        return any(use.allows(ctx, purchase, source) for use in self.uses)


class AnythingBut(ManaUse, frozen=True):
    use: ManaUse

    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        return not self.use.allows(ctx, purchase, source)


class ToCast(ManaUse, frozen=True):
    what: Selector

    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        is_cast = not purchase.resolving and ctx.this.zone is Zone.STACK
        return is_cast and self.what.includes(ctx.source, replace(ctx, source=source))


class ToActivate(ManaUse, frozen=True):
    of: Selector
    keyword: str = ""

    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        if purchase.resolving or ctx.this.zone is Zone.STACK:
            return False
        if self.keyword and not ((ability := being_activated(ctx)) and is_of_kind(ability, self.keyword)):
            return False
        return self.of.includes(ctx.source, replace(ctx, source=source))


class ToTakeAction(ManaUse, frozen=True):
    """A special action of one of these kinds (CR 116.2)."""

    kinds: tuple[str, ...]
    like: tuple[Filter, ...] = ()

    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        return purchase.action in self.kinds and all(test.test(ctx.this, ctx) for test in self.like)


class OnCostWith(ManaUse, frozen=True):
    """Any part of a cost that contains the symbol."""

    symbol: str

    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        return self.symbol in purchase.written


class OnUpkeep(ManaUse, frozen=True):
    """Cumulative upkeep, which is known by the age counter of its definition (CR 702.24a)."""

    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        return purchase.resolving and "put an age counter on ~" in ctx.text


class NotAsGeneric(ManaUse, frozen=True):
    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        return True

    @staticmethod
    def usable(mana: Mix, cost: str) -> Mix:
        """As much of it as the cost has symbols for. Whatever a payment then does with that much, it could as well
        have spent it on those symbols."""
        taken = NO_MANA
        for symbol, count in sorted(tally(cost).items(), key=lambda each: len(each[0])):
            for letter in mana.types:
                share = min(count, mana.count(letter)) if letter.upper() in symbol.split("/") else 0
                mana, taken, count = mana.less(letter, share), taken + mix_of([(letter, share)]), count - share
        return taken


class ToCastLastExiled(ManaUse, frozen=True):
    """The last card that was exiled with the mana's source."""

    def allows(self, ctx: Context, purchase: Purchase, source: ObjectId) -> bool:
        last = max(ctx.state.object(source).linked(Relation.EXILED), default=None)
        return (
            not purchase.resolving
            and ctx.this.zone is Zone.STACK
            and last is not None
            and last in (ctx.this.id, ctx.this.was)
        )
