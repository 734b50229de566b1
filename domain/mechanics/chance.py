"""Coins, dice and clashes (CR 705, 706, 701.30)."""

from itertools import count

from domain.abilities.context import Context
from domain.abilities.mana_cost import mana_value
from domain.abilities.node import Amount, Condition, Effect, Match, PlayerPattern
from domain.engine.choices import choose_entities, confirm
from domain.engine.limits import MOST_X
from domain.engine.prompts import Procedure
from domain.engine.randomness import randomness
from domain.events.objects import LibraryArranged, Revealed
from domain.events.players import ActionPerformed, CoinFlipped, DieRolled
from domain.events.slots import Quantity


class FlipCoin(Effect, frozen=True):
    """A call changes nothing about a fair coin, so nobody is asked for one."""

    notes = (Quantity.WON_FLIP,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        with randomness(ctx.game) as stream:
            won = bool(stream.below(2))
        ctx.game.emit(CoinFlipped(ctx.you, won))
        ctx.bind_number(Quantity.WON_FLIP, int(won))


class WonFlip(Condition, frozen=True):
    needs = (Quantity.WON_FLIP,)

    def holds(self, ctx: Context) -> bool:
        return bool(ctx.number(Quantity.WON_FLIP))


class FlipsCoin(PlayerPattern, frozen=True):
    watches = CoinFlipped
    won: bool

    def match(self, event: CoinFlipped, ctx: Context) -> Match | None:
        return super().match(event, ctx) if event.won is self.won else None


class RollDie(Effect, frozen=True):
    """With a results table, the row that holds the result is followed (CR 706.3)."""

    supplies = (Quantity.RESULT,)
    measures = True
    sides: int
    lowest: tuple[int, ...] = ()
    rows: tuple[Effect, ...] = ()

    def resolve(self, ctx: Context) -> Procedure[None]:
        with randomness(ctx.game) as stream:
            result = 1 + stream.below(self.sides)
        ctx.game.emit(DieRolled(ctx.you, self.sides, result))
        ctx.result(result)
        for row in [row for lowest, row in zip(self.lowest, self.rows, strict=True) if lowest <= result][-1:]:
            yield from row.resolve(ctx)


class RollsDice(PlayerPattern, frozen=True):
    watches = DieRolled


class Clash(Effect, frozen=True):
    """CR 701.30. Winning is noted as for a flip."""

    notes = (Quantity.WON_FLIP,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state, you = ctx.game, ctx.state, ctx.you
        foes = yield from choose_entities(game, you, state.opponents(you), 1, 1, "Clash with whom?", ctx.source)
        libraries = ((seat, state.players[seat].library) for seat in state.in_turn_order() if seat in (you, *foes))
        tops = {seat: state.objects[library[-1]] for seat, library in libraries if library}
        for card in tops.values():
            game.emit(Revealed((card.id,)))
        others = (mana_value(card) for seat, card in tops.items() if seat != you)
        ctx.bind_number(Quantity.WON_FLIP, int(you in tops and mana_value(tops[you]) > max(others, default=-1)))
        for seat, card in tops.items():
            text = f"Put {card.now.name} on the bottom of your library?"
            if (yield from confirm(game, seat, text, ctx.source)) and state.exists(seat):
                game.emit(LibraryArranged(seat, bottom=(card.id,)))


class FlipCoins(Effect, frozen=True):
    """For heads or tails, so that nobody wins or loses them (CR 705.2). The result is the number of heads."""

    measures = True
    count: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        with randomness(ctx.game) as stream:
            heads = sum(stream.below(2) for _ in range(min(ctx.count(self.count), MOST_X)))
        ctx.game.emit(ActionPerformed(ctx.you, f"get heads {heads} time{'s' * (heads != 1)}"))
        ctx.result(heads)


class FlipUntilLost(Effect, frozen=True):
    """The result is the number of flips won."""

    measures = True

    def resolve(self, ctx: Context) -> Procedure[None]:
        for won in count():
            yield from FlipCoin().resolve(ctx)
            if not WonFlip().holds(ctx):
                ctx.result(won)
                return
