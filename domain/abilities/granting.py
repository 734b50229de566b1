"""What a granted ability means by the name of the card that granted it (CR 201.5a)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.node import Reads, Selector
from domain.abilities.past import resolving_at
from domain.events.objects import ObjectCreated, ObjectMoved
from domain.events.slots import Slot
from domain.events.terms import Entity, Zone
from domain.rules.stack.granters import granters


class Granter(Selector, frozen=True):
    """The object that gave the source this ability, or else that made the source."""

    reads = Reads.THE_BOARD
    name: str

    def select(self, ctx: Context) -> Sequence[Entity]:
        if found := ctx.recall(Slot.GRANTER) or granters(ctx.game, ctx.this, ctx.text)[:1]:
            return found
        # It is asked once for each object that a description tests, and finding it reads the history.
        if (key := (self, ctx.source, len(ctx.state.log))) not in ctx.game.memo:
            ctx.game.memo[key] = self._maker(ctx)
        maker: Sequence[Entity] = ctx.game.memo[key]
        return maker

    def _maker(self, ctx: Context) -> Sequence[Entity]:
        """An emblem that a permanent makes as it enters is there just before that permanent."""
        state, history = ctx.state, ctx.state.history
        made = next((event for event in history.this_game(ObjectCreated) if event.object == ctx.source), None)
        if made is None or self.name in ctx.this.now.names:
            return (ctx.source,)
        by = resolving_at(state, made)
        if by and by.source is not None and self.name in by.now.names:
            return (by.source,)
        moves = [move.became for move in history.since(ObjectMoved, made.n) if move.zone is Zone.BATTLEFIELD]
        tokens = [event.object for event in history.since(ObjectCreated, made.n)]
        named = [id for id in sorted(moves + tokens) if self.name in state.object(id).own.names]
        return named[:1] or ([by.source or by.id] if by else [])
