"""Coins and dice (CR 705, 706)."""

from domain.abilities.context import Context
from domain.abilities.node import Condition, Effect, Match, Pattern, Selector
from domain.events.players import CoinFlipped, DieRolled
from domain.events.values import Note
from domain.rules.prompts import Procedure
from domain.rules.randomness import randomness


class FlipCoin(Effect, frozen=True):
    """A call changes nothing about a fair coin, so nobody is asked for one."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        with randomness(ctx.game) as stream:
            won = bool(stream.below(2))
        ctx.game.emit(CoinFlipped(ctx.you, won))
        ctx.note(Note("flip", number=int(won)))


class WonFlip(Condition, frozen=True):
    def holds(self, ctx: Context) -> bool:
        return bool(ctx.recall("flip").number)


class FlipsCoin(Pattern, frozen=True):
    watches, gives = CoinFlipped, ("player",)
    who: Selector
    won: bool

    def match(self, event: CoinFlipped, ctx: Context) -> Match | None:
        return (
            (Note("player", (event.player,)),)
            if event.won is self.won and self.who.includes(event.player, ctx)
            else None
        )


class RollDie(Effect, frozen=True):
    """With a results table, the row that holds the result is followed (CR 706.3)."""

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


class RollsDice(Pattern, frozen=True):
    watches, gives = DieRolled, ("player",)
    who: Selector

    def match(self, event: DieRolled, ctx: Context) -> Match | None:
        return (Note("player", (event.player,)),) if self.who.includes(event.player, ctx) else None
