"""Costs that something else helps with: an offering (CR 702.48), or another player's assistance (CR 702.132)."""

from functools import partial

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.casting_restrictions import CostChange
from domain.abilities.context import Context
from domain.abilities.effects.zones import Sacrifice
from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import hybrid_ways, printed_value, spelled, symbols
from domain.abilities.node import Selector
from domain.abilities.selectors import Recalled
from domain.engine.choices import ask, choose_entities
from domain.engine.prompts import ChooseNumber, Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.slots import Slot
from domain.events.terms import MANA_TYPES, ObjectId, Purpose, Seat
from domain.rules.casting.values_of_x import greatest
from domain.rules.mana.payment import Bill

_SACRIFICE = Cost(actions=(Sacrifice(Recalled(Slot.OFFERED), as_cost=True),))


class Offering(AlternativeCost, frozen=True, kw_only=True):
    """It is an additional cost, but like another way to cast the spell it changes when that may be done."""

    among: Selector


def with_offering(bill: Bill, way: Offering) -> Bill:
    """For the permanent that has been chosen, or else for one with which it can be paid."""
    ctx = bill.ctx
    if chosen := ctx.recall(Slot.OFFERED):
        bills = _reduced_by(bill, chosen[0])
    else:
        bills = [each for id in way.among.select(ctx) for each in _reduced_by(_supposing(bill, id), id)]
    return next(filter(Bill.payable, bills), None) or replace(bill, cost=bill.cost + _SACRIFICE)


def _supposing(bill: Bill, id: ObjectId) -> Bill:
    ctx = replace(bill.ctx)
    ctx.bind(Slot.OFFERED, (id,))
    return replace(bill, ctx=ctx)


def _reduced_by(bill: Bill, id: ObjectId) -> list[Bill]:
    """The cheapest first, of the ways to read hybrid symbols (CR 118.7e-f, 702.48c)."""
    bills = []
    for mana in hybrid_ways(bill.ctx.state.object(id).now.mana_cost.replace("/P", "")):
        colored = spelled(symbol for symbol in symbols(mana) if symbol in tuple(MANA_TYPES))
        less = (*bill.colored_less, (CostChange(Number(-1), colored), 1))
        change = bill.generic_change - printed_value(mana) + printed_value(colored)
        bills.append(replace(bill, cost=bill.cost + _SACRIFICE, generic_change=change, colored_less=less))
    return sorted(bills, key=lambda each: printed_value(each.mana))


def announce_offering(ctx: Context, way: Offering) -> Procedure[None]:
    """CR 702.48b."""
    able, text = way.among.select(ctx), "Choose what to sacrifice. Its mana cost is taken off the cost."
    chosen = yield from choose_entities(
        ctx.game, ctx.you, able, 1, 1, text, ctx.source, harmful=True, depends_on=PUBLIC
    )
    ctx.bind(Slot.OFFERED, chosen)


def _share(ctx: Context, seat: Seat, amount: int) -> Bill:
    return Bill(ctx.by(seat), Cost(f"{{{amount}}}"))


def _most_from(ctx: Context, seat: Seat) -> int:
    return greatest(lambda amount: _share(ctx, seat, amount).payable())


def most_assistance(ctx: Context) -> int:
    return max((_most_from(ctx, seat) for seat in ctx.state.other_players(ctx.you)), default=0)


def ask_for_assistance(bill: Bill) -> Procedure[int]:
    """Returns how much another player has paid."""
    ctx, game = bill.ctx, bill.ctx.game
    generic = sum(int(symbol) for symbol in symbols(replace(bill, assisted=0).mana) if symbol.isdigit())
    others = [seat for seat in ctx.state.other_players(ctx.you) if generic and _most_from(ctx, seat)]
    text = "Assist: you may ask another player to help pay."
    for seat in (yield from choose_entities(game, ctx.you, others, 0, 1, text, ctx.source, depends_on=PUBLIC)):
        most, text = min(generic, _most_from(ctx, seat)), "Assist: how much of the cost do you pay?"
        prompt = ChooseNumber(0, most, seat=seat, purpose=Purpose.NUMBER, text=text, source=ctx.source, default=(0,))
        _, (amount,) = yield from ask(game, partial(replace, prompt))
        if amount:
            yield from _share(ctx, seat, amount).pay()
        return amount
    return 0
