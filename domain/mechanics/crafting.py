"""Craft (CR 702.167)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.node import Reads, Selector
from domain.abilities.past import resolving_at
from domain.events.objects import ObjectMoved
from domain.events.slots import Slot
from domain.events.terms import Entity, Zone


class Materials(Selector, frozen=True):
    """The cards still in exile that paid for the craft ability which put the source onto the battlefield
    (CR 702.167c)."""

    reads = Reads.THE_BOARD

    def select(self, ctx: Context) -> Sequence[Entity]:
        state = ctx.state
        arrival = next((move for move in state.history.this_game(ObjectMoved) if move.became == ctx.source), None)
        by = resolving_at(state, arrival) if arrival else None
        if by is None or not by.is_ability or not by.now.abilities[0].startswith("Craft"):
            return ()
        cards = (state.objects.get(state.object(id).became or 0) for id in by.bindings.group(Slot.EXILED))
        return [card.id for card in cards if card and card.zone is Zone.EXILE]
