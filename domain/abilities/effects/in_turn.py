"""Following instructions from start to finish for one object or player, and only then for the next (CR 608.2f)."""

from domain.abilities.context import Context
from domain.abilities.effects.flow import IN_TURN, Loop, Repeated
from domain.abilities.node import Selector
from domain.engine.choices import choose_option, choose_order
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
    in_their_order: bool = False
    """Each controller says which of theirs comes next, even of objects that have left."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        each, outer = in_safe_order(ctx.state, self.what.select(ctx)), ctx.recall(IN_TURN.name)
        if self.what.means_players:
            seats = ctx.state.in_turn_order(ctx.controller) if self.starting_with_you else ctx.state.in_turn_order()
            if self.starting_after_you:
                seats = ctx.state.in_turn_order(next(iter(ctx.state.opponents(ctx.controller)), ctx.controller))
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
        each = list(each)
        for position in range(len(each)):
            if self.in_their_order:
                yield from _bring_forward(each, position, ctx)
            ctx.note(IN_TURN.name.of(each[position]))
            ctx.at_hand = before if self.what.means_players else each[position]
            yield from self.effect.resolve(ctx)
        ctx.at_hand = before
        ctx.bind(IN_TURN.name, outer)


def _bring_forward(each: list[Entity], position: int, ctx: Context) -> Procedure[None]:
    seat = ctx.state.object(each[position]).controller
    theirs = [id for id in each[position:] if ctx.state.object(id).controller == seat]
    if len(theirs) > 1 and ctx.state.exists(seat):
        names = [ctx.state.name(id) for id in theirs]
        nth = yield from choose_option(ctx.game, seat, names, "Choose which is dealt with next.", ctx.source)
        each.insert(position, each.pop(position + nth))


def _whose(entity: Entity, ctx: Context) -> Seat:
    """Cards elsewhere than on the battlefield are all ordered together."""
    if is_player(entity):
        return entity
    obj = ctx.state.objects[entity]
    return obj.controller if obj.zone is Zone.BATTLEFIELD else ctx.state.in_turn_order()[0]
