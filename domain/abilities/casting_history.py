"""Questions about how a spell was cast, or about the spells that were cast before it."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.node import Amount, Condition, Filter, Match, Reads, Selector
from domain.abilities.patterns import Narrowed
from domain.events.players import ManaSpent
from domain.events.stack import AbilityActivated, SpellCast
from domain.events.terms import Entity
from domain.events.turn import StepBegan
from domain.state.objects import GameObject


class WasNthCast(Condition, frozen=True):
    """Of the spells like these that the controller has cast this turn. It may be a permanent by now."""

    what: Selector
    nth: int
    like: Selector

    def holds(self, ctx: Context) -> bool:
        casts = ctx.state.this_turn(SpellCast)
        spells = [it.spell for it in casts if it.player == ctx.controller and self.like.includes(it.spell, ctx)]
        return any({obj.id, obj.was} & set(spells[self.nth - 1 : self.nth]) for obj in ctx.about(self.what))


class LastCast(Selector, frozen=True):
    """The spell that was most recently cast this turn."""

    reads = Reads.ANYTHING

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [cast.spell for cast in ctx.state.this_turn(SpellCast)[-1:]]


class AnnouncedX(Amount, frozen=True):
    """The source's, for one of its static abilities."""

    def value(self, ctx: Context) -> int:
        return ctx.this.bindings.x


class SharedTypes(Amount, frozen=True):
    """The card types that an object has in common with any of some others."""

    what: Selector
    others: Selector

    def value(self, ctx: Context) -> int:
        mine, theirs = ({type for obj in ctx.about(it) for type in obj.now.types} for it in (self.what, self.others))
        return len(mine & theirs)


class WithItsOwner(Filter, frozen=True):
    """Its owner controls it."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.owner == obj.controller


class PaidWithMana(Narrowed, frozen=True):
    """Of casting a spell or activating any ability, even a mana ability, which is no object to ask about."""

    source: Selector | None = None
    least: int = 1

    def match(self, event: SpellCast | AbilityActivated, ctx: Context) -> Match | None:
        if (match := self.pattern.match(event, ctx)) is None:
            return None
        history, paid_for = ctx.state.history, event.spell if isinstance(event, SpellCast) else event.source
        earlier = (it.n for it in ctx.state.this_turn(AbilityActivated) if it.source == paid_for and it.n < event.n)
        made = (it for it in history.since(ManaSpent, max(earlier, default=history.this_game(StepBegan)[-1].n)))
        payments = (it for it in made if it.on == paid_for and it.n < event.n and it.cause == event.cause)
        spent = (
            mana for it in payments for mana in it.mana if not self.source or self.source.includes(mana.source, ctx)
        )
        return match if sum(mana.count for mana in spent) >= self.least else None
