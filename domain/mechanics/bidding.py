"""Bidding life."""

from domain.abilities.context import Context
from domain.abilities.node import Effect, Selector
from domain.engine.choices import ask
from domain.engine.limits import MOST_X
from domain.engine.prompts import ChooseNumber, Procedure
from domain.events.players import ActionPerformed
from domain.events.slots import Slot
from domain.events.terms import Purpose, Seat


class BidLife(Effect, frozen=True):
    """The controller opens, and the others top the bid in turn order until it stands. The high bid is the result, and
    the high bidder is `Slot.PICKED`."""

    measures, notes = True, (Slot.PICKED,)
    who: Selector
    opening: int | None
    """None is any number."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        leader = seat = ctx.controller
        bid = (
            (yield from _offer(ctx, seat, 0, "Open the bidding with how much life?"))
            if self.opening is None
            else self.opening
        )
        ctx.game.emit(ActionPerformed(leader, f"bid {bid} life"))
        bidders, seats = self.who.select(ctx), len(ctx.state.players)
        while (seat := (seat + 1) % seats) != leader and bid < MOST_X:
            text = f"The high bid is {bid} life. Top it, or answer {bid} to pass."
            if (
                seat in bidders
                and ctx.state.exists(seat)
                and (offer := (yield from _offer(ctx, seat, bid, text))) > bid
            ):
                leader, bid = seat, offer
                ctx.game.emit(ActionPerformed(leader, f"bid {bid} life"))
        ctx.bind(Slot.PICKED, (leader,))
        ctx.result(bid)


def _offer(ctx: Context, seat: Seat, least: int, text: str) -> Procedure[int]:
    prompt = ChooseNumber(
        least, MOST_X, seat=seat, purpose=Purpose.NUMBER, text=text, source=ctx.source, default=(least,)
    )
    _, picks = yield from ask(ctx.game, lambda: prompt)
    return picks[0]
