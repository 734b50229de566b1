"""Adventurer cards (CR 715)."""

from domain.abilities.context import Context
from domain.abilities.filters import Trait
from domain.rules.copying import copiable
from domain.state.objects import GameObject


class HasAdventure(Trait, frozen=True):
    """CR 715.2b: it goes by what the object is a copy of, if anything."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        name = copiable(ctx, obj).name
        adventurers = (card for card in ctx.state.cards.values() if "Adventure" in card.faces[-1].subtypes)
        return any(face.name == name for card in adventurers for face in card.faces)
