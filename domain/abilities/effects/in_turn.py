"""Following instructions from start to finish for one object or player, and only then for the next (CR 608.2f)."""

from domain.abilities.context import Context
from domain.abilities.effects.flow import IN_TURN, Loop, Repeated
from domain.abilities.node import Selector
from domain.engine.choices import choose_order
from domain.engine.prompts import Procedure
from domain.engine.secrecy import in_safe_order
from domain.events.terms import Entity, Seat, Zone, is_player


class InTurn(Loop, frozen=True):
    """Players go in turn order, and objects in that of their controllers (CR 101.4)."""

    supplies = (IN_TURN.name,)
    what: Selector
    effect: Repeated
    starting_with_you: bool = False
    in_chosen_order: bool = False
    starting_after_you: bool = False
    to_the_right: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        each, outer = in_safe_order(ctx.state, self.what.select(ctx)), ctx.recall(IN_TURN.name)
        if self.what.means_players:
            seats = ctx.state.in_turn_order(ctx.controller) if self.starting_with_you else ctx.state.in_turn_order()
            if self.starting_after_you:
                seats = [*ctx.state.opponents(ctx.controller), ctx.controller]
            seats = seats[:1] + seats[:0:-1] if self.to_the_right else seats
            each = [seat for seat in seats if seat in each]
        elif self.in_chosen_order:
            text = "Choose the order in which these are dealt with."
            left, each = ctx.present(each), []
            for seat in ctx.state.in_turn_order():  # CR 608.2f
                if theirs := [entity for entity in left if _whose(entity, ctx) == seat]:
                    each += yield from choose_order(ctx.game, ctx.controller, theirs, text, ctx.source)
        else:
            seats = [*ctx.state.in_turn_order(), *(player.seat for player in ctx.state.players)]
            each = sorted(each, key=lambda id: seats.index(id if is_player(id) else ctx.state.object(id).controller))
        before = ctx.at_hand
        for entity in IN_TURN.over(each, ctx):
            ctx.at_hand = before if self.what.means_players else entity
            yield from self.effect.resolve(ctx)
        ctx.at_hand = before
        ctx.bind(IN_TURN.name, outer)


def _whose(entity: Entity, ctx: Context) -> Seat:
    """Cards elsewhere than on the battlefield are all ordered together."""
    if is_player(entity):
        return entity
    obj = ctx.state.objects[entity]
    return obj.controller if obj.zone is Zone.BATTLEFIELD else ctx.state.in_turn_order()[0]
