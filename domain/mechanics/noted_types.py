"""Creature types that are noted for a permanent, each at most once."""

from domain.abilities.context import Context
from domain.abilities.effects.words import ChooseWord
from domain.abilities.node import Amount, Selector
from domain.abilities.relations import Aspect
from domain.abilities.subtypes import CREATURE_TYPES
from domain.engine.prompts import Procedure
from domain.events.facts import WordChosen, WordKind
from domain.events.objects import Noted
from domain.events.terms import Entity
from domain.state.state import State


def _noted_for(state: State, id: Entity) -> set[str]:
    facts = (event.fact for event in state.history.this_game(Noted) if event.object == id)
    return {fact.word for fact in facts if isinstance(fact, WordChosen) and fact.kind is WordKind.TYPE}


class NoteNewType(ChooseWord, frozen=True):
    of: Selector | None = None
    """If it must be one that this has."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        had = (
            {word for obj in ctx.about(self.of) for word in Aspect.CREATURE_TYPE.of(obj)} if self.of else CREATURE_TYPES
        )
        if options := tuple(sorted(set(had) - _noted_for(ctx.state, ctx.source))):
            yield from ChooseWord(self.kind, options).resolve(ctx)


class TypesNoted(Amount, frozen=True):
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(len(_noted_for(ctx.state, id)) for id in self.of.select(ctx))
