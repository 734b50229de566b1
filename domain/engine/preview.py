"""What an action would tap, by the plan that would pay for it."""

from msgspec import Struct

from domain.abilities.casting_abilities import AdditionalCost
from domain.engine.game import Game
from domain.events.terms import ObjectId, Seat
from domain.rules.casting.activating import Activation
from domain.rules.casting.spells import Casting
from domain.rules.mana.available import helpers
from domain.rules.turn.actions import legal_actions, mana_actions
from domain.rules.turn.special_actions import SpecialAction


class Preview(Struct, frozen=True):
    cost: str = ""
    taps: tuple[ObjectId, ...] = ()
    asks: bool = False
    """The player has choices to make first, or must agree to more than tapping, so the payment may differ."""


def preview(game: Game, seat: Seat, index: int) -> Preview:
    """Of one action of the open question of priority."""
    action = (legal_actions(game, seat) + mana_actions(game, seat))[index]
    if not isinstance(action, Casting | Activation | SpecialAction):
        return Preview()
    bill = action.bill(game)
    ctx, cost, mana, cheapest = bill.ctx, bill.cost, bill.mana, bill.cheapest()
    plan = bill.plan(cheapest) if cheapest else None
    has_options = isinstance(action, Casting) and bool(game.abilities(ctx.this).of(AdditionalCost) or helpers(ctx))
    taps = [ctx.source] * cost.taps + [use.source for use in (plan.uses if plan else ())]
    return Preview(
        mana if "/P" in mana else cheapest,
        tuple(taps),
        bill.has_x or has_options or "/P" in mana or bool(plan and plan.costly),
    )
