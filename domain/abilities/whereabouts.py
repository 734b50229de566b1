"""Qualifiers and choices for cards in libraries, hands, graveyards and exile."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.needs import Link, Need, Part
from domain.abilities.node import Amount, Condition, Filter, Reads, Selector
from domain.abilities.past import resolving_at
from domain.abilities.selectors import Recalled
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.engine.secrecy import cards_read
from domain.events.facts import Later, MayBeCast, Relation
from domain.events.objects import ObjectMoved
from domain.events.slots import Slot
from domain.events.stack import SpellCast
from domain.events.terms import Entity, ObjectKind, Zone
from domain.state.objects import GameObject

SO_FAR = Recalled(Slot.CHOSEN_SO_FAR)


class Enough(Selector, frozen=True):
    """Any number of objects that together reach a total. The actor is asked again until they do."""

    needs = (Need.CHOICE,)
    among: Selector
    total: Annotated[Amount, Part(supplies=(SO_FAR.name,))]
    """Of `SO_FAR`. An object makes it less only if its own total is negative."""
    least: Amount
    words: str = ""
    one_or_more: bool = False

    def _total_of(self, chosen: Sequence[Entity], ctx: Context) -> int:
        trial = replace(ctx)
        trial.bind(Slot.CHOSEN_SO_FAR, chosen)
        return self.total.value(trial)

    def _suffices(self, chosen: Sequence[Entity], ctx: Context) -> bool:
        return (bool(chosen) or not self.one_or_more) and self._total_of(chosen, ctx) >= self.least.value(ctx)

    def _without_negatives(self, ids: Sequence[Entity], ctx: Context) -> list[Entity]:
        return [id for id in ids if self._total_of((id,), ctx) >= 0]

    def available(self, ctx: Context) -> bool:
        return self._suffices(self._without_negatives(ctx.present(self.among.select(ctx)), ctx), ctx)

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        chosen: list[Entity] = []
        while not self._suffices(chosen, ctx):
            if not (left := [id for id in ctx.present(self.among.select(ctx)) if id not in chosen]):
                return self._without_negatives(chosen, ctx)
            text = f"{'That is not enough. Choose more' if chosen else 'Choose any number'}, {self.words}."
            read = cards_read(self, ctx)
            chosen += yield from choose_entities(
                ctx.game, ctx.you, left, 1, len(left), text, ctx.source, harmful=True, depends_on=read
            )
        return chosen

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.among.zones


class Exactly(Enough, frozen=True):
    """The same, but they may not exceed it. Each object adds its own amount, which is never negative."""

    def _ways_on(self, chosen: Sequence[Entity], ctx: Context) -> list[Entity]:
        """Those with which the total can still be met."""
        missing = self.least.value(ctx) - self._total_of(chosen, ctx)
        left = {id: self._total_of((id,), ctx) for id in ctx.present(self.among.select(ctx)) if id not in chosen}
        possible = {value for value in set(left.values()) if _completes(value, list(left.values()), missing)}
        return [id for id, value in left.items() if value in possible]

    def available(self, ctx: Context) -> bool:
        return self._suffices((), ctx) or bool(self._ways_on((), ctx))

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        chosen: list[Entity] = []
        while left := self._ways_on(chosen, ctx):
            least, text = int(not self._suffices(chosen, ctx)), f"Choose one at a time, {self.words}."
            picked = yield from choose_entities(
                ctx.game, ctx.you, left, least, 1, text, ctx.source, harmful=True, depends_on=cards_read(self, ctx)
            )
            if not picked:
                break
            chosen += picked
        return chosen


def _completes(value: int, values: list[int], total: int) -> bool:
    """Whether some of the values, this one among them, add up to the total."""
    values.remove(value)
    sums = {value}
    for other in values:
        sums |= {found + other for found in sums if found + other <= total}
    return total in sums


class TimesExiledWithSource(Amount, frozen=True):
    """The cards that have ever been exiled with it, even those that have left exile since."""

    needs = (Link(Relation.EXILED),)

    def value(self, ctx: Context) -> int:
        return sum(ctx.state.object(id).kind is ObjectKind.CARD for id in ctx.linked(Relation.EXILED))


class BroughtByThisAbility(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        moves = reversed(ctx.state.history.this_game(ObjectMoved))
        arrival = next((move for move in moves if move.became == obj.id), None)
        by = resolving_at(ctx.state, arrival) if arrival else None
        return by is not None and (by.source, by.now.abilities) == (ctx.source, (ctx.text,))


class DoubleFaced(Filter, frozen=True):
    """CR 712.1."""

    reads = Reads.ITS_OBJECT

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return bool(obj.card) and ctx.state.cards[obj.card].layout in ("transform", "modal_dfc", "meld")


class ExiledFor(Filter, frozen=True):
    """It is foretold or warped (CR 702.143c, 702.185b)."""

    reads_faces = False
    keyword: Later

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.fact(MayBeCast, self.keyword) is not None


class WasExiledWithSource(Filter, frozen=True):
    """Of a card that has just been played."""

    needs = (Link(Relation.EXILED),)

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.was in ctx.linked(Relation.EXILED)


class SplicedOnto(Selector, frozen=True):
    """CR 702.47."""

    spell: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [card for spell in ctx.about(self.spell) for card in spell.bindings.group(Slot.SPLICED)]


class Newest(Selector, frozen=True):
    """The one that came last to where it is."""

    among: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return sorted(self.among.select(ctx))[-1:]


class CastOutOfExile(Condition, frozen=True):
    """The source, which this ability's cost exiled, has been cast from there."""

    def holds(self, ctx: Context) -> bool:
        spell = ctx.state.object(ctx.this.became or ctx.source).became
        return spell is not None and any(cast.spell == spell for cast in ctx.state.history.this_game(SpellCast))
