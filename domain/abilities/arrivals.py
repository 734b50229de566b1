"""Who or what put a card where it is."""

from domain.abilities.context import Context
from domain.abilities.node import Filter, Reads, Selector
from domain.abilities.past import resolving_at
from domain.events.objects import ObjectMoved, Revealed
from domain.events.players import ActionPerformed
from domain.state.objects import GameObject


class PutThereBy(Filter, frozen=True):
    """By a resolving spell or ability that one of these players controlled."""

    reads = Reads.THE_BOARD
    who: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        move = next((move for move in ctx.state.history.this_game(ObjectMoved) if move.became == obj.id), None)
        by = resolving_at(ctx.state, move) if move else None
        return by is not None and self.who.includes(by.controller, ctx)


class Surveilled(Filter, frozen=True):
    """The controller put it there this turn as they surveilled (CR 701.25a)."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        looks = [look for look in ctx.state.this_turn(Revealed) if look.to == (ctx.controller,)]
        surveils = (
            it for it in ctx.state.this_turn(ActionPerformed) if (it.player, it.action) == (ctx.controller, "surveil")
        )
        for done in surveils:
            last = next((look for look in reversed(looks) if look.n < done.n), None)
            if last and obj.was in last.objects and obj.timestamp < done.n:
                return True
        return False
