"""Instructions that set, exchange or share out life totals (CR 119.5, 119.7-8, 701.12)."""

from collections.abc import Sequence
from itertools import permutations

from domain.abilities.amounts import Statistic
from domain.abilities.context import Context
from domain.abilities.effects.lasting import Lasting
from domain.abilities.node import Amount, Effect, Picked, Selector
from domain.engine.choices import choose_entities, choose_option
from domain.engine.prompts import Procedure
from domain.engine.proposals import perform
from domain.engine.secrecy import PUBLIC
from domain.events.slots import Slot
from domain.events.terms import Seat
from domain.rules import life


def _change(ctx: Context, seat: Seat, total: int) -> life.LifeChange:
    by = total - ctx.state.players[seat].life
    return life.GainLife(seat, by) if by > 0 else life.LoseLife(seat, -by)


def _can_become(ctx: Context, seat: Seat, total: int) -> bool:
    change = _change(ctx, seat, total)
    return not change.amount or change.stands(ctx.game)


def _become(ctx: Context, totals: dict[Seat, int]) -> Procedure[None]:
    yield from perform(ctx.game, [_change(ctx, *each) for each in totals.items()])


def _one_of_each_team(ctx: Context, seats: Sequence[Seat], chooser: Seat | None = None) -> Procedure[list[Seat]]:
    """Only one member's life total can be set. With no `chooser`, each team says whose (CR 810.9d, 810.9f)."""
    chosen, text = [], "Choose the player who gains or loses the life for their team."
    for team in ctx.state.teams_of(seats):
        members = [seat for seat in team if seat in seats]
        if members[1:]:
            seat = team[0] if chooser is None else chooser
            members = yield from choose_entities(ctx.game, seat, members, 1, 1, text, ctx.source)
        chosen += members
    return chosen


class SetLife(Effect, frozen=True):
    """The total may be negative (CR 107.1b)."""

    total: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        totals = {seat: min(0, self.total.value(ctx)) or ctx.count(self.total) for seat in ctx.each_actor()}
        affected = yield from _one_of_each_team(ctx, list(totals))
        yield from _become(ctx, {seat: totals[seat] for seat in affected})


class ExchangeLife(Effect, frozen=True):
    """All of it or none. The result is how far apart the two totals then are."""

    measures = True
    who: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        players = [ctx.state.players[seat] for seat in (yield from ctx.pick(self.who))]
        ctx.result(0)
        if len(players) == 2 and players[0].team != players[1].team:  # CR 810.9e
            totals = {players[0].seat: players[1].life, players[1].seat: players[0].life}
            if all(_can_become(ctx, *each) for each in totals.items()):
                yield from _become(ctx, totals)
            ctx.result(abs(players[0].life - players[1].life))


class ExchangeLifeAndSize(Lasting, frozen=True):
    """CR 701.12g. The effect sets the source's power or toughness to the actor's life total."""

    statistic: Statistic = Statistic.TOUGHNESS

    def resolve(self, ctx: Context) -> Procedure[None]:
        total = self.statistic.of(ctx.this)
        if ctx.state.exists(ctx.source) and ctx.this.is_creature and _can_become(ctx, ctx.you, total):
            with ctx.game.as_one_event():
                self.begin(ctx, (ctx.source,), ctx.controller)
                yield from _become(ctx, {ctx.you: total})


class RedistributeLife(Effect, frozen=True):
    """Each player gets one of the totals, which may be their own."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        seats = yield from _one_of_each_team(ctx, ctx.state.in_turn_order(), ctx.you)
        orders = dict.fromkeys(permutations(ctx.state.players[seat].life for seat in seats))
        ways = [way for way in orders if all(_can_become(ctx, *each) for each in zip(seats, way, strict=True))]
        for nth, seat in enumerate(seats):
            totals, text = list(dict.fromkeys(way[nth] for way in ways)), f"Choose {ctx.state.name(seat)}'s life total."
            pick = yield from choose_option(ctx.game, ctx.you, [*map(str, totals)], text, ctx.source, depends_on=PUBLIC)
            ways = [way for way in ways if way[nth] == totals[pick]]
        yield from _become(ctx, dict(zip(seats, ways[0], strict=True)))


class PayLifeForEach(Effect, frozen=True):
    """Each actor in turn picks any number that they can pay for, and then all pay. The picks join `Slot.PICKED`."""

    notes = (Slot.PICKED,)
    among: Selector
    life: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        owed: dict[Seat, int] = {}
        for seat in ctx.each_actor():
            able, each = self.among.select(ctx), ctx.count(self.life)
            promised = sum(owed.get(teammate, 0) for teammate in ctx.state.team(seat))  # CR 810.9b
            most = (life.payable(ctx, as_cost=False) - promised) // each if each else len(able)
            text = f"Choose any number to pay {each} life each for."
            chosen = yield from choose_entities(
                ctx.game, seat, able, 0, max(0, most), text, ctx.source, harmful=False, depends_on=PUBLIC
            )
            ctx.bind(Slot.PICKED, (*ctx.recall(Slot.PICKED), *chosen))
            owed[seat] = each * len(chosen)
        yield from life.pay_life(ctx.game, {seat: amount for seat, amount in owed.items() if ctx.state.exists(seat)})
