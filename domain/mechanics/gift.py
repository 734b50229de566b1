"""Promising a gift (CR 702.174)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.needs import Place
from domain.abilities.node import Effect, Filter
from domain.abilities.selectors import PlayerSelector
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.events.slots import Slot
from domain.state.objects import GameObject


class PromiseGift(Effect, frozen=True):
    """CR 702.174a."""

    works_in = Place.INSTRUCTIONS | Place.COST

    def resolve(self, ctx: Context) -> Procedure[None]:
        opponents, text = ctx.state.opponents(ctx.you), "Promise the gift to an opponent."
        ctx.bind(Slot.GIFT, (yield from choose_entities(ctx.game, ctx.you, opponents, 1, 1, text, ctx.source)))


class Promised(PlayerSelector, frozen=True):
    def select(self, ctx: Context) -> Sequence[int]:
        return ctx.this.bindings.group(Slot.GIFT)


class GivesGift(Filter, frozen=True):
    """Of a spell or ability (CR 702.174c)."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        if not obj.is_ability:
            return obj.now.is_instant_or_sorcery and "gift" in obj.bindings.paid
        return obj.clause is None and ctx.game.reader.resolving(obj.now.abilities[0]).contains(Promised)
