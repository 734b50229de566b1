"""Nouns for some of a known group: the top of a library, "one of them", "each creature destroyed this way"."""

from __future__ import annotations

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.mana_cost import mana_value
from domain.abilities.needs import Need
from domain.abilities.node import Amount, Filter, Reads, Selector
from domain.engine.secrecy import reads_faces
from domain.events.terms import Entity, Zone, is_player
from domain.state.objects import is_undefined


def _for(seat: Entity, ctx: Context) -> Context:
    """Of several players who act at once, each counts for their own library."""
    return ctx.by(seat) if len(ctx.actors) > 1 and seat in ctx.actors else ctx


class TopCards(Selector, frozen=True):
    """From the top down."""

    reads = Reads.ANYTHING
    count: Amount
    whose: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        counts = ((seat, max(0, self.count.value(_for(seat, ctx)))) for seat in self.whose.select(ctx))
        if ctx.game.entering and not ctx.continuous:  # CR 614.13c
            piles = ((ctx.state.from_top(seat), count) for seat, count in counts)
            return [id for pile, count in piles for id in [id for id in pile if id not in ctx.game.entering][:count]]
        return [id for seat, count in counts for id in ctx.state.top(seat, count)]

    def available(self, ctx: Context) -> bool:
        return len(self.select(ctx)) >= self.count.value(ctx)


class TopUntil(Selector, frozen=True):
    """Cards from the top of each actor's library, down to the last of so many that fit."""

    reads = Reads.ANYTHING
    whose: Selector
    count: Amount
    filters: tuple[Filter, ...]
    by_mana_value: bool = False
    """Each card counts for its mana value instead."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        cards = []
        for seat in self.whose.select(ctx):
            wanted = self.count.value(_for(seat, ctx))
            for id in ctx.state.from_top(seat):
                if wanted <= 0:
                    break
                cards.append(id)
                card = ctx.state.objects[id]
                wanted -= mana_value(card) if self.by_mana_value else all(t.test(card, ctx) for t in self.filters)
        return cards

    def available(self, ctx: Context) -> bool:
        return True


class Among(Selector, frozen=True):
    """Those of some particular objects that fit a description and have not moved since."""

    passes_on = (Need.GROUP,)
    group: Selector
    filters: tuple[Filter, ...] = ()
    moved: bool = False
    """The instruction that named them also moved them: they are meant where that put them."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        ids = self.group.select(ctx)
        if self.moved:
            ids = [new for obj in map(ctx.state.object, ids) for new in (obj.became or obj.id, *obj.also_became)]
        objects = map(ctx.state.objects.get, ids)
        return [obj.id for obj in objects if obj and all(test.test(obj, ctx) for test in self.filters)]

    def includes(self, entity: Entity, ctx: Context) -> bool:
        if self.moved:
            return entity in self.select(ctx)
        obj = ctx.state.objects.get(entity)
        return bool(obj and self.group.includes(entity, ctx) and all(test.test(obj, ctx) for test in self.filters))

    @property
    def open_ended(self) -> bool:
        """ "From the top of your library" is about whichever card is there at the time."""
        return isinstance(self.group, TopCards) or self.group.open_ended


class Within(Selector, frozen=True):
    """ "That card from your graveyard": only while it is there."""

    what: Selector
    zone: Zone

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [id for id in ctx.present(self.what.select(ctx)) if ctx.state.objects[id].zone is self.zone]


class Formerly(Selector, frozen=True):
    """Those of some objects that fitted a description when they were last seen."""

    group: Selector
    filters: tuple[Filter, ...] = ()
    as_cards: bool = False
    """A merged or melded permanent stands for the cards that it became (CR 730.3c)."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        objects = [ctx.state.object(id) for id in self.group.select(ctx) if not is_player(id)]
        if self.as_cards:
            parts = ((obj.became, *obj.also_became) if obj.became and obj.components else (obj.id,) for obj in objects)
            objects = [ctx.state.object(id) for ids in parts for id in ids]
        if any(map(is_undefined, objects)) and any(map(reads_faces, self.filters)):
            objects = [obj for obj in objects if not is_undefined(obj)]
        return [obj.id for obj in objects if all(test.test(obj, ctx) for test in self.filters)]


class BottomCards(Selector, frozen=True):
    """Of a library, or all but those."""

    reads = Reads.ANYTHING
    count: Amount
    whose: Selector
    all_but: bool = False

    def select(self, ctx: Context) -> Sequence[Entity]:
        count = self.count.value(ctx)
        part = slice(count, None) if self.all_but else slice(count)
        return [id for seat in self.whose.select(ctx) for id in reversed(ctx.state.cards_in(Zone.LIBRARY, seat)[part])]

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (Zone.LIBRARY,)


class AttackedBy(Selector, frozen=True):
    """The player or permanent that a creature is attacking, or was as it left."""

    reads = Reads.ANYTHING
    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [obj.attacking for obj in ctx.about(self.what) if obj.attacking is not None]


class SourcesOf(Selector, frozen=True):
    """Of those that are abilities."""

    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [obj.source for obj in map(ctx.state.object, self.what.select(ctx)) if obj.source is not None]
