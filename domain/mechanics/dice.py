"""Dice (CR 706)."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from domain.abilities.amounts import ONE, ZERO, Number
from domain.abilities.context import Context
from domain.abilities.effects.flow import May
from domain.abilities.needs import Part, Place
from domain.abilities.node import Amount, Condition, Effect, Match, Pattern, Quality, Selector
from domain.engine.choices import choose_number, choose_option
from domain.engine.game import Game
from domain.engine.limits import MOST_X
from domain.engine.prompts import Procedure
from domain.engine.randomness import randomness
from domain.engine.secrecy import PUBLIC
from domain.events.facts import StoredResults
from domain.events.objects import EffectEnded, Noted
from domain.events.players import ActionPerformed, DieRolled
from domain.events.slots import Quantity, Slot
from domain.events.terms import Seat
from domain.state.objects import GameObject
from domain.state.state import State


class RollsExtraDie(Quality, frozen=True):
    """Of a player: they roll one more die than they would, and the lowest roll is ignored (CR 706.6)."""

    once: bool = False
    picked: bool = False
    """The effect's controller picks the roll to ignore."""

    @property
    def is_shield(self) -> bool:
        return self.once


class AdjustsRolls(Quality, frozen=True):
    """Of a player: after they roll a die, they may pay a price to increase or decrease the result by 1 (CR 706.2)."""

    price: Annotated[May, Part(Place.INSTRUCTIONS)]


def _adjustment(game: Game, seat: Seat, result: int) -> Procedure[int]:
    change = 0
    for entry in list(game.index[AdjustsRolls]):
        if entry.covers(seat, ctx := entry.context(game)):
            question = f"{entry.node.price.words} to change your roll of {result + change}"
            yield from replace(entry.node.price, words=question).resolve(ctx)
            if ctx.recall(Slot.DID):
                labels = [str(result + change + step) for step in (1, -1)]
                change += 1 - 2 * (yield from choose_option(game, seat, labels, "Change the result to:", ctx.source))
    return change


class RollDice(Effect, frozen=True):
    """The total of the results is noted as `rolled`, and the first of their events as `roll`."""

    works_in = Place.INSTRUCTIONS | Place.COST
    measures, notes = True, (Quantity.ROLLED, Quantity.ROLL)
    sides: int
    count: Amount = ONE
    modifier: Amount = ZERO
    only_highest: bool = False
    """The other rolls are ignored."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        rolls = []
        for seat in ctx.each_actor():
            modifier, naturals = self.modifier.value(ctx), (yield from self._roll(ctx, seat))
            for natural in naturals:
                change = modifier + (yield from _adjustment(ctx.game, seat, natural + modifier))
                rolls.append(DieRolled(seat, self.sides, natural + change, change))
        with ctx.game:
            numbers = [ctx.game.emit(roll) for roll in rolls]
        total = sum(roll.result for roll in rolls)
        ctx.note(Quantity.ROLL.of(min(numbers, default=0)), Quantity.ROLLED.of(total), Quantity.RESULT.of(total))

    def _roll(self, ctx: Context, seat: Seat) -> Procedure[list[int]]:
        """The natural results that are not ignored."""
        game = ctx.game
        if not (count := min(ctx.count(self.count), MOST_X)):
            return []
        extras = [entry for entry in game.index[RollsExtraDie] if entry.covers(seat, entry.context(game))]
        with randomness(game) as stream:
            naturals = [1 + stream.below(self.sides) for _ in range(count + len(extras))]
        for entry in extras:
            if entry.node.once:
                game.emit(EffectEnded(entry.owner))
            ignored, labels = min(naturals), sorted(set(naturals))
            if entry.node.picked:
                picker, text = entry.context(game).controller, "Choose the roll to ignore."
                ignored = labels[(yield from choose_option(game, picker, [*map(str, labels)], text, depends_on=PUBLIC))]
            naturals.remove(ignored)
            game.emit(ActionPerformed(seat, f"ignore a roll of {ignored}", rule="706.6"))
        return [max(naturals)] if self.only_highest else naturals


def _together(state: State, number: int) -> list[DieRolled]:
    """The dice that were rolled at the same time as the one of that event, by anybody."""
    if not number:
        return []
    first = state.log[number - 1].batch or number
    return [roll for roll in state.history.since(DieRolled, first) if (roll.batch or roll.n) == first]


def _results(state: State, number: int) -> list[int]:
    """Of those, the same player's."""
    rolls = _together(state, number)
    players = {roll.player for roll in rolls if roll.n == number}
    return [roll.result for roll in rolls if roll.player in players]


class ChooseResult(Effect, frozen=True):
    """One result is `rolled` from then on, and the total of the rest is `other rolled`."""

    needs, notes = (Quantity.ROLL,), (Quantity.OTHER_ROLLED,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        results = _results(ctx.state, ctx.number(Quantity.ROLL))
        values = sorted(set(results), reverse=True) or [0]
        pick = yield from choose_option(
            ctx.game, ctx.you, [*map(str, values)], f"Choose one result: {ctx.text}", ctx.source, depends_on=PUBLIC
        )
        ctx.note(Quantity.ROLLED.of(values[pick]), Quantity.OTHER_ROLLED.of(sum(results) - values[pick]))


class Results(Amount, frozen=True):
    """How many of the latest roll's results there are of which something is true, each in turn being `rolled`."""

    needs = (Quantity.ROLL,)
    such: Condition | None = None
    different: bool = False

    def value(self, ctx: Context) -> int:
        results, each = _results(ctx.state, ctx.number(Quantity.ROLL)), ctx.by(*ctx.actors)
        count = 0
        for result in dict.fromkeys(results) if self.different else results:
            each.bind_number(Quantity.ROLLED, result)
            count += self.such is None or self.such.holds(each)
        return count


class RolledHighest(Condition, frozen=True):
    """No other player who rolled at that time had a higher result than the actor."""

    needs = (Quantity.ROLL,)

    def holds(self, ctx: Context) -> bool:
        rolls = _together(ctx.state, ctx.number(Quantity.ROLL))
        return any(roll.player == ctx.you and roll.result == max(r.result for r in rolls) for roll in rolls)


def _stored(obj: GameObject) -> tuple[tuple[int, int], ...]:
    return stored.rolls if (stored := obj.fact(StoredResults)) else ()


def _store(ctx: Context, kept: Iterable[tuple[int, int]]) -> None:
    """Along with the latest roll's results."""
    rolls = [(roll.sides, roll.result) for roll in _together(ctx.state, ctx.number(Quantity.ROLL))]
    if ctx.state.exists(ctx.source):
        ctx.game.emit(Noted(ctx.source, StoredResults(tuple(sorted((*kept, *rolls))))))


class StoreResults(Effect, frozen=True):
    """On the source (CR 706.8a)."""

    needs = (Quantity.ROLL,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        _store(ctx, _stored(ctx.this))


class RerollStored(Effect, frozen=True):
    """Any number of the source's (CR 706.8b)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for sides in dict.fromkeys(sides for sides, _ in _stored(ctx.this)):
            kept, count = Counter(_stored(ctx.this)), 0
            for roll in [roll for roll in kept if roll[0] == sides]:
                text = f"Reroll how many results of {roll[1]}?"
                again = yield from choose_number(ctx.game, ctx.you, 0, kept[roll], text, ctx.source, depends_on=PUBLIC)
                kept[roll], count = kept[roll] - again, count + again
            yield from RollDice(sides, Number(count)).resolve(ctx)
            _store(ctx, kept.elements())


class MostAlikeStored(Amount, frozen=True):
    """The greatest number of the source's stored results that have the same value."""

    def value(self, ctx: Context) -> int:
        return max(Counter(result for _, result in _stored(ctx.this)).values(), default=0)


class RollsDice(Pattern, frozen=True):
    """Once for all the dice that a player rolls at one time."""

    watches, gives = DieRolled, (Slot.PLAYER, Quantity.ROLL, Quantity.ROLLED)
    who: Selector

    def match(self, event: DieRolled, ctx: Context) -> Match | None:
        if not self.who.includes(event.player, ctx):
            return None
        theirs = [roll for roll in _together(ctx.state, event.n) if roll.player == event.player]
        total = Quantity.ROLLED.of(sum(roll.result for roll in theirs))
        return (Slot.PLAYER.of(event.player), Quantity.ROLL.of(event.n), total) if theirs[0].n == event.n else None


class RollsDie(Pattern, frozen=True):
    """Once for each die whose result is within these bounds."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = DieRolled, (Slot.PLAYER, Quantity.AMOUNT, Quantity.ROLLED)
    who: Selector
    least: int | None = None
    most: int | None = None
    natural: bool = False
    """The bounds are for the result before its modifier (CR 706.2). With none, it must be the die's highest."""

    def match(self, event: DieRolled, ctx: Context) -> Match | None:
        result = event.result - event.modifier * self.natural
        least = event.sides if self.natural and self.least is None else self.least
        if (least is not None and result < least) or (self.most is not None and result > self.most):
            return None
        found = Slot.PLAYER.of(event.player), Quantity.AMOUNT.of(event.result), Quantity.ROLLED.of(event.result)
        return found if self.who.includes(event.player, ctx) else None
