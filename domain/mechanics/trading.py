"""Prices that depend on other objects: a mana cost, or one card for another."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.effects.mana import Payment
from domain.abilities.effects.zones import Sacrificeable, carry_out
from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import totalled
from domain.abilities.node import Effect, Selector
from domain.engine.prompts import Procedure
from domain.events.objects import Verb
from domain.events.terms import Zone
from domain.rules.mana.payment import Bill
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import ZoneChange, can_be_made_to_sacrifice


class PayManaCost(Payment, frozen=True):
    """An object with no mana cost has an unpayable one (CR 118.6). X is 0 but on the stack (CR 107.3h)."""

    of: Selector
    less: int = 0

    def bill(self, ctx: Context) -> Bill:
        costs = [(obj.now.mana_cost, obj.bindings.x * (obj.zone is Zone.STACK)) for obj in ctx.about(self.of)]
        return Bill(ctx, Cost("".join(totalled(cost, x, -self.less) for cost, x in costs)), resolving=True)

    def is_defined(self, ctx: Context) -> bool:
        return any(obj.now.mana_cost for obj in ctx.about(self.of))

    def possible(self, ctx: Context) -> bool:
        return self.is_defined(ctx) and super().possible(ctx)


def with_mana_known(cost: Cost, ctx: Context) -> Cost:
    """An object's mana cost is part of an ability's total cost like any other mana, if there is one to pay."""
    for action in cost.actions:
        if isinstance(action, PayManaCost) and action.is_defined(ctx):
            rest = tuple(other for other in cost.actions if other is not action)
            cost = replace(cost, actions=rest) + action.bill(ctx).cost
    return cost


class SacrificeAndReturn(Effect, frozen=True):
    """Both at once, so that replacement effects see the battlefield as it was before either."""

    given: Selector
    taken: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        objects = [ctx.state.objects[id] for id in (yield from ctx.permanents(self.given))]
        able = [obj.id for obj in objects if obj.controller == ctx.you and Sacrificeable(False).test(obj, ctx)]
        if not can_be_made_to_sacrifice(ctx.game, ctx.you, ctx.controller):
            able = []
        moves = [ZoneChange(id, Zone.GRAVEYARD, Verb.SACRIFICE) for id in able]
        moves += [ZoneChange(id, Zone.BATTLEFIELD, enter=Enter(ctx.you)) for id in ctx.present(self.taken.select(ctx))]
        yield from carry_out(ctx, moves)
