"""Permanents whose owners choose an end of the library for each."""

from domain.abilities.context import Context
from domain.abilities.effects.zones import Moving, carry_out
from domain.engine.choices import choose_entities, choose_order
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC, in_safe_order
from domain.events.objects import LibraryArranged
from domain.events.terms import ObjectId, Seat, Zone
from domain.rules.zones.zone_changes import BOTTOM, ZoneChange


class PutAtEitherEnd(Moving, frozen=True):
    """The owners choose in turn order, and then all move at once (CR 101.4, 401.4)."""

    harmful = True

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state, objects = ctx.game, ctx.state, (yield from ctx.permanents(self.what))
        piles: dict[Seat, list[list[ObjectId]]] = {}
        for owner in state.in_turn_order():
            if theirs := [id for id in objects if state.objects[id].owner == owner]:
                text = "Choose those that go on top of your library. The rest go on the bottom."
                top = yield from choose_entities(
                    game, owner, theirs, 0, len(theirs), text, ctx.source, depends_on=PUBLIC
                )
                piles[owner] = [list(top), [id for id in theirs if id not in top]]
        for owner, ends in piles.items():
            for pile in (pile for pile in ends if len(pile) > 1):
                pile[:] = yield from choose_order(game, owner, pile, "Order the cards, from the top down.", ctx.source)
        low = {id for _, bottom in piles.values() for id in bottom}
        moves = [
            ZoneChange(id, Zone.LIBRARY, depth=BOTTOM * (id in low)) for id in in_safe_order(state, sorted(objects))
        ]
        yield from carry_out(ctx, moves)
        for owner, ends in piles.items():
            first, last = (
                tuple(id for id in ctx.present(pile) if state.objects[id].zone is Zone.LIBRARY) for pile in ends
            )
            if first or last:
                game.emit(LibraryArranged(owner, first, last))
