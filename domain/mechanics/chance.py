"""Coins and clashes (CR 705, 701.30)."""

from collections.abc import Sequence

from domain.abilities.amounts import ONE
from domain.abilities.context import Context
from domain.abilities.mana_cost import mana_value
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Condition, Effect, Match, Picked, PlayerPattern, Quality, Selector
from domain.engine.choices import choose_entities, choose_number, choose_option, confirm
from domain.engine.game import Game
from domain.engine.limits import MOST_X
from domain.engine.prompts import Procedure
from domain.engine.randomness import randomness
from domain.events.objects import LibraryArranged, Revealed
from domain.events.players import ActionPerformed, CoinFlipped
from domain.events.slots import Quantity, Slot
from domain.events.terms import Entity, Seat


class FlipsTwice(Quality, frozen=True):
    """Of a player: for each coin that they would flip, they flip two and ignore one."""


class WinsFirstFlips(Quality, frozen=True):
    """Of a player: the first coins that they flip each turn come up heads, and they win those flips (CR 705.3)."""


class FlipCoins(Effect, frozen=True):
    """Each actor flips so many at once, or one for each of some objects or players. A call changes nothing about a
    fair coin, so nobody is asked for one. Heads are noted as flips that were won, and tails as lost."""

    works_in = Place.INSTRUCTIONS | Place.COST
    notes = (Quantity.WON_FLIP, Quantity.LOST_FLIP, Slot.WON_FLIP, Slot.LOST_FLIP)
    amount: Amount = ONE
    each: Selector | None = None
    called: bool = True
    """False if the text cares only about heads and tails, so that nobody wins or loses (CR 705.2)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, tosses = ctx.game, {}
        for seat in ctx.each_actor():
            coins = ctx.present(self.each.select(ctx)) if self.each else [seat] * min(ctx.count(self.amount), MOST_X)
            tosses[seat] = [(coin, _toss(game, seat)) for coin in coins]
        won, lost, events = list[Entity](), list[Entity](), []
        for seat, tossed in tosses.items():
            rigged = _is_rigged(game, seat)
            for coin, good in (yield from self._kept(ctx, seat, tossed)):
                (won if good else lost).append(coin)
                events.append(CoinFlipped(seat, good if self.called or rigged else None, None if self.called else good))
        with game:
            for event in events:
                game.emit(event)
        ctx.note(Quantity.WON_FLIP.of(len(won)), Quantity.LOST_FLIP.of(len(lost)))
        ctx.bind(Slot.WON_FLIP, dict.fromkeys(won))
        ctx.bind(Slot.LOST_FLIP, dict.fromkeys(lost))

    def _kept(
        self, ctx: Context, seat: Seat, tossed: list[tuple[Entity, set[bool]]]
    ) -> Procedure[list[tuple[Entity, bool]]]:
        """The player knows all the results before they choose which to ignore."""
        settled = [(coin, True in results) for coin, results in tossed if len(results) == 1]
        if not (open_ := [coin for coin, results in tossed if len(results) > 1]):
            return settled
        good, sure = "won" if self.called else "heads", sum(good for _, good in settled)
        if self.each:
            text = f"These coins fell both ways. Choose those that count as {good}."
            picked = yield from choose_entities(ctx.game, seat, open_, 0, len(open_), text, ctx.source)
            return settled + [(coin, coin in picked) for coin in open_]
        text = f"Choose which flips to ignore: how many count as {good}?"
        total = yield from choose_number(ctx.game, seat, sure, sure + len(open_), text, ctx.source)
        return settled + [(coin, sure + nth < total) for nth, coin in enumerate(open_)]


def _is_rigged(game: Game, seat: Seat) -> bool:
    return game.ruled(WinsFirstFlips, seat) and all(flip.player != seat for flip in game.state.this_turn(CoinFlipped))


def _toss(game: Game, seat: Seat) -> set[bool]:
    """The results that the player may keep for one flip."""
    if _is_rigged(game, seat):
        return {True}
    coins = min(2 ** len(list(game.rules(FlipsTwice, seat))), MOST_X)
    with randomness(game) as stream:
        return {bool(stream.below(2)) for _ in range(coins)}


class WonFlip(Condition, frozen=True):
    needs = (Quantity.WON_FLIP,)

    def holds(self, ctx: Context) -> bool:
        return bool(ctx.number(Quantity.WON_FLIP))


class CameUp(Amount, frozen=True):
    """How many coins came up heads, or else tails."""

    needs = (Quantity.LOST_FLIP,)
    heads: bool

    def value(self, ctx: Context) -> int:
        return ctx.number(Quantity.WON_FLIP if self.heads else Quantity.LOST_FLIP)


class CoinShows(Selector, frozen=True):
    """The objects or players whose coins came up heads, or else tails."""

    needs = (Quantity.LOST_FLIP,)
    heads: bool

    def select(self, ctx: Context) -> Sequence[Entity]:
        return ctx.recall(Slot.WON_FLIP if self.heads else Slot.LOST_FLIP)


class FlipsCoin(PlayerPattern, frozen=True):
    watches = CoinFlipped
    won: bool

    def match(self, event: CoinFlipped, ctx: Context) -> Match | None:
        return super().match(event, ctx) if event.won is self.won else None


class Clash(Effect, frozen=True):
    """CR 701.30. Winning is noted as for a flip."""

    notes = (Quantity.WON_FLIP,)
    rival: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state, you = ctx.game, ctx.state, ctx.you
        foes = yield from ctx.pick(self.rival)
        clashing = (seat for seat in state.in_turn_order() if seat in (you, *foes))
        tops = {seat: state.objects[id] for seat in clashing for id in state.top(seat, 1)}
        for card in tops.values():
            game.emit(Revealed((card.id,)))
        values = {seat: mana_value(card) for seat, card in tops.items()}
        best = [seat for seat, value in values.items() if value == max(values.values())]
        ctx.bind_number(Quantity.WON_FLIP, int(best == [you]))
        for seat, card in tops.items():
            text = f"Put {card.now.name} on the top or the bottom of your library."
            if (yield from choose_option(game, seat, ("Top", "Bottom"), text, ctx.source)) and state.exists(seat):
                game.emit(LibraryArranged(seat, bottom=(card.id,)))
        with game:
            for seat in filter(state.exists, (you, *foes)):
                game.emit(ActionPerformed(seat, _WINS_CLASH if best == [seat] else _CLASHES))


_CLASHES, _WINS_CLASH = "clash", "win a clash"


class Clashes(PlayerPattern, frozen=True):
    watches, gives = ActionPerformed, (Slot.PLAYER, Quantity.WON_FLIP)
    and_wins: bool = False

    def match(self, event: ActionPerformed, ctx: Context) -> Match | None:
        won = event.action == _WINS_CLASH
        fits = (won or (event.action == _CLASHES and not self.and_wins)) and self.who.includes(event.player, ctx)
        return (Slot.PLAYER.of(event.player), Quantity.WON_FLIP.of(int(won))) if fits else None


class FlipUntilLost(Effect, frozen=True):
    """Or until the player chooses to stop, if they may."""

    notes = (Quantity.WON_FLIP, Quantity.LOST_FLIP)
    may_stop: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        won = 0
        while True:
            yield from FlipCoins().resolve(ctx)
            won += ctx.number(Quantity.WON_FLIP)
            if ctx.number(Quantity.LOST_FLIP) or not ctx.state.exists(ctx.you):
                break
            if self.may_stop and not (yield from confirm(ctx.game, ctx.you, "Flip again?", ctx.source)):
                break
        ctx.bind_number(Quantity.WON_FLIP, won)
