"""Casting spells (CR 601)."""

from collections.abc import Iterator
from itertools import product
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.amounts import X
from domain.abilities.context import Context
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import AdditionalCost, AlternativeCost, Cost
from domain.abilities.node import Quality
from domain.abilities.restrictions import CantCast, CastAsThoughFlash, CastOnlyIf, CostChange
from domain.events.objects import ObjectMoved, Verb
from domain.events.stack import SpellCast
from domain.events.terms import CardType, ObjectId, Purpose, Seat, Zone
from domain.events.values import Bindings, Characteristics
from domain.rules.choices import choose_option, confirm
from domain.rules.game import Game
from domain.rules.payment import Bill
from domain.rules.prompts import Action, ActionKind, Procedure
from domain.rules.resolution import script_of
from domain.rules.reversal import Reversal
from domain.rules.targets import announce_modes, announce_targets, become_targets, has_targets, record_choices
from domain.state.objects import GameObject

Q = TypeVar("Q", bound=Quality)
FREE = AlternativeCost("free", Cost(), "Without paying its mana cost")
_INSTANT, _FLASH, _STACK = CardType.INSTANT, Keyword.FLASH, Zone.STACK


def playable_faces(game: Game, obj: GameObject) -> list[tuple[int | None, Characteristics]]:
    """What a card can be played as, with the index of the face if that is not its usual self."""
    return [(None, obj.own)]


class Casting(Struct, frozen=True):
    """One way to cast one card."""

    seat: Seat
    card: ObjectId
    face: int | None
    printed: Characteristics
    way: AlternativeCost | None = None

    @property
    def action(self) -> Action:
        way = self.way
        return Action(ActionKind.CAST, self.card, way.label if way else "", way.keyword if way else "", self.face)

    def proposed(self, game: Game) -> Context:
        """The card as the spell that it would be (CR 601.3e)."""
        face, seat = self.printed, self.seat
        bindings = Bindings(way=self.way.keyword if self.way else "")
        spell = replace(
            game.state.objects[self.card], zone=_STACK, own=face, now=face, controller=seat, bindings=bindings
        )
        return Context(game, game.supposing(spell), self.card, seat, (seat,), bindings)

    def is_instant_speed(self, game: Game) -> bool:
        if _INSTANT in self.printed.types or _FLASH in self.printed.abilities:
            return True
        return CastAsThoughFlash in game.index.keys and any(_about_spell(self.proposed(game), CastAsThoughFlash))

    def is_possible(self, game: Game) -> bool:
        """Timing aside: nothing forbids it, and it can be given targets and be paid for."""
        if not self.printed.mana_cost and (self.way is None or self.way.cost is None):
            return False  # CR 118.6
        ctx = self.proposed(game)
        if self.way and self.way.only_if and not self.way.only_if.holds(ctx):
            return False
        mandatory = [extra.options for extra in game.abilities(ctx.this).of(AdditionalCost) if not extra.keyword]
        bills = (self._bill(ctx, sum(extras, Cost())) for extras in product(*mandatory))
        bill = next((bill for bill in bills if bill.payable()), None)
        if bill is None or _is_forbidden(ctx):
            return False
        _, script = script_of(game, ctx.this)
        if script is None or has_targets(ctx, script, self.card):
            return True
        return any(t.contains(X) for t in script.targets) and any(
            has_targets(ctx.with_x(x), script, self.card) for x in range(1, bill.most_x() + 1)
        )

    def _bill(self, ctx: Context, extra: Cost) -> Bill:
        """CR 601.2f."""
        way, game = self.way, ctx.game
        base = way.cost if way and way.cost is not None else Cost(self.printed.mana_cost, way.extra if way else ())
        change = sum(rule.generic.value(theirs) for rule, theirs in _about_spell(ctx, CostChange))
        origin = game.state.object(self.card)
        if origin.zone is Zone.COMMAND:  # CR 903.8
            earlier = (cast for cast in game.state.history.this_game(SpellCast) if cast.origin is Zone.COMMAND)
            spells = [game.state.object(cast.spell) for cast in earlier if cast.player == self.seat]
            change += 2 * sum(spell.card == origin.card for spell in spells)
        return Bill(ctx, base + extra, change)

    def take(self, game: Game) -> Procedure[None]:
        """CR 601.2."""
        state, seat = game.state, self.seat
        origin, spell = state.objects[self.card].zone, state.next_id
        bindings = Bindings(way=self.way.keyword) if self.way else None
        moved = ObjectMoved(self.card, spell, origin, _STACK, seat, Verb.CAST, face=self.face, bindings=bindings)
        with game.because(game.emit(moved)):
            text, script = script_of(game, state.objects[spell])
            ctx = game.context(spell, seat, state.objects[spell].bindings, text)
            if script:
                yield from announce_modes(ctx, script, spell)
            extra = yield from self._announce_additional_costs(ctx)
            yield from self._bill(ctx, extra).announce_x()
            if not record_choices(ctx, spell) or (script and not (yield from announce_targets(ctx, script, spell))):
                raise Reversal
            if _is_forbidden(ctx):
                raise Reversal  # CR 601.2e
            yield from self._bill(ctx, extra).pay()
            if not record_choices(ctx, spell):
                raise Reversal
            with game:
                game.emit(SpellCast(spell, seat, origin))
                if script:
                    become_targets(ctx, script, spell)

    def _announce_additional_costs(self, ctx: Context) -> Procedure[Cost]:
        """Mandatory ones first, so that an optional one is offered only if it can be paid on top of them."""
        game, total = ctx.game, Cost()
        for extra in sorted(game.abilities(ctx.this).of(AdditionalCost), key=lambda extra: bool(extra.keyword)):
            while able := [i for i, cost in enumerate(extra.options) if self._bill(ctx, total + cost).payable()]:
                labels = [extra.labels[i] for i in able]
                if extra.keyword and not (yield from confirm(game, self.seat, f"{' or '.join(labels)}?", ctx.source)):
                    break
                pick = yield from choose_option(game, self.seat, labels, "Choose the additional cost.", ctx.source)
                total += extra.options[able[pick]]
                if extra.keyword:
                    ctx.bindings = replace(ctx.bindings, paid=(*ctx.bindings.paid, extra.keyword))
                if not extra.repeatable:
                    break
            else:
                if not extra.keyword:
                    raise Reversal
        return total


def _about_spell(ctx: Context, kind: type[Q]) -> Iterator[tuple[Q, Context]]:
    """The effects of a kind on a spell that may be only proposed, its own among them."""
    game, spell = ctx.game, ctx.this
    if kind in game.index.keys or kind in game.abilities(spell).keys:
        others = [entry for entry in game.index[kind] if entry.source != spell.id]
        for entry in others + game.own(spell, kind):
            if entry.covers(spell.id, theirs := entry.context(game, ctx.state)):
                yield entry.node, theirs


def _is_forbidden(ctx: Context) -> bool:
    """CR 601.3."""
    bans = ctx.game.rules(CantCast, ctx.controller, ctx.state)
    if any(ban.what.includes(ctx.source, theirs) for ban, theirs in bans):
        return True
    return any(not rule.condition.holds(ctx) for rule, _ in _about_spell(ctx, CastOnlyIf))


def ways_to_cast(game: Game, seat: Seat, obj: GameObject, *, permitted: bool) -> Iterator[Casting]:
    """If `permitted` to cast it from where it is, its usual ways; and any way that is a permission of its own."""
    for face, printed in playable_faces(game, obj):
        if CardType.LAND in printed.types:
            continue
        if permitted:
            yield Casting(seat, obj.id, face, printed)
            # These function on the stack, where the card has its abilities again (CR 113.6d).
            for way in game.reader.abilities(printed.abilities).of(AlternativeCost):
                if way.zone is None:
                    yield Casting(seat, obj.id, face, printed, way)
        if obj.owner == seat:
            for way in game.abilities(obj).of(AlternativeCost):
                if way.zone is obj.zone:
                    yield Casting(seat, obj.id, face, printed, way)


def castings_during_resolution(game: Game, seat: Seat, id: ObjectId, *, free: bool) -> list[Casting]:
    """CR 608.2g. Only one alternative cost can apply (CR 118.9a), and without a cost to pay X is 0 (CR 107.3b)."""
    obj = game.state.objects[id]
    ways = [way for way in ways_to_cast(game, seat, obj, permitted=True) if not way.way or not way.way.zone]
    if free:
        ways = [replace(casting, way=FREE) for casting in ways if casting.way is None]
    return [casting for casting in ways if casting.is_possible(game)]


def choose_casting(game: Game, castings: list[Casting]) -> Procedure[Casting]:
    labels = [f"{c.printed.name}: {c.way.label}" if c.way else c.printed.name for c in castings]
    first = castings[0]
    return castings[
        (yield from choose_option(game, first.seat, labels, "Cast it how?", first.card, Purpose.WAY_TO_CAST))
    ]
