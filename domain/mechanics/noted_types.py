"""Creature types that are noted for a permanent, each at most once."""

from domain.abilities.context import Context
from domain.abilities.effects.words import ChooseWord
from domain.abilities.node import Amount, Selector
from domain.abilities.relations import Aspect
from domain.abilities.subtypes import CREATURE_TYPES
from domain.engine.prompts import Procedure
from domain.events.facts import NotedTypes
from domain.events.objects import Noted
from domain.events.terms import Entity
from domain.state.state import State


def _noted_for(state: State, id: Entity) -> list[str]:
    return noted.words.split(", ") if (noted := state.object(id).fact(NotedTypes)) else []


class NoteNewType(ChooseWord, frozen=True):
    of: Selector | None = None
    """If it must be one that this has."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        had = (
            {word for obj in ctx.about(self.of) for word in Aspect.CREATURE_TYPE.of(obj)} if self.of else CREATURE_TYPES
        )
        earlier = _noted_for(ctx.state, ctx.source)
        if options := tuple(sorted(set(had).difference(earlier))):
            yield from ChooseWord(self.kind, options, lasting=False).resolve(ctx)
            if ctx.state.exists(ctx.source):
                ctx.game.emit(Noted(ctx.source, NotedTypes(", ".join((*earlier, ctx.chosen(self.name))))))


class TypesNoted(Amount, frozen=True):
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(len(_noted_for(ctx.state, id)) for id in self.of.select(ctx))
