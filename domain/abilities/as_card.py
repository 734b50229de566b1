"""Where the text says "card" of a permanent that has left, it means the card that this became (CR 109.2, 400.7e)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.filters import AllOf
from domain.abilities.node import Selector
from domain.events.terms import Entity, Zone
from domain.state.objects import GameObject
from domain.state.state import State


def _card(state: State, obj: GameObject) -> GameObject:
    return state.object(obj.became) if obj.zone is Zone.BATTLEFIELD and obj.became else obj


class CardOf(Selector, frozen=True):
    """ "A copy of that card"."""

    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [_card(ctx.state, ctx.state.object(id)).id for id in self.what.select(ctx)]


class CardLike(AllOf, frozen=True):
    """ "If it's a Samurai card"."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return super().test(_card(ctx.state, obj), ctx)
