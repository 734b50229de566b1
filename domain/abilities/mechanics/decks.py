"""What a companion can ask of the cards of a starting deck, which is laid out as a library (CR 702.139)."""

from domain.abilities.context import Context
from domain.abilities.kinds import Activated
from domain.abilities.mana_cost import mana_value, symbols
from domain.abilities.node import Filter
from domain.events.terms import Format
from domain.state.objects import GameObject


def _nonlands(ctx: Context, obj: GameObject) -> list[GameObject]:
    deck = (ctx.state.objects[id] for id in ctx.state.players[obj.owner].library if id != ctx.source)
    return [card for card in deck if not card.is_land]


class Parity(Filter, frozen=True):
    odd: bool

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return mana_value(obj) % 2 == self.odd


class NoSymbolTwice(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return len(set(cost := symbols(obj.now.mana_cost))) == len(cost)


class HasActivatedAbility(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return bool(ctx.game.abilities(obj).of(Activated))


class HasManaAbility(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(ability.is_mana_ability for ability in ctx.game.abilities(obj).of(Activated))


class OnlyOneOfItsName(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return sum(card.now.name == obj.now.name for card in _nonlands(ctx, obj)) == 1


class SharesTypeWithAll(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(all(type in card.now.types for card in _nonlands(ctx, obj)) for type in obj.now.types)


class InLargeDeck(Filter, frozen=True):
    """Of sixty cards and so many more. A Commander deck has an exact size, so it can never be one."""

    more: int

    def test(self, obj: GameObject, ctx: Context) -> bool:
        size = sum(id != ctx.source for id in ctx.state.players[obj.owner].library)
        return size >= 60 + self.more and ctx.state.format is not Format.COMMANDER
