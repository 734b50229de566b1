"""Instructions that add or pay mana, and the ways that cards say which mana."""

from functools import cached_property
from itertools import combinations_with_replacement, product

from msgspec.structs import replace

from domain.abilities.amounts import ANY_NUMBER, ONE, Devotion, Number, X
from domain.abilities.context import Context
from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import hybrid_ways, repeated, symbols
from domain.abilities.mana_mix import NO_MANA, Mix, mix, mix_of
from domain.abilities.needs import Link, Need, Place
from domain.abilities.node import Amount, Effect, Filter, Passive, Reads, Selector
from domain.abilities.scripts import ManaEffect
from domain.engine.choices import choose_number, divide
from domain.engine.limits import so_many_times
from domain.engine.prompts import Option, Procedure
from domain.engine.reversal import attempt
from domain.engine.secrecy import PUBLIC
from domain.events.facts import WordKind, find
from domain.events.mana import total
from domain.events.players import ManaSpent
from domain.events.slots import ManaProduced, Slot
from domain.events.terms import COLOR_NAMES, COLORS, MANA_TYPES
from domain.rules.casting.values_of_x import greatest
from domain.rules.mana.payment import Bill
from domain.rules.mana.producing import ManaReplacement, could_produce, outcomes, produce
from domain.state.objects import GameObject

MOST_MIXED = 6
"""A forecast of mana in any combination varies this many, and keeps the rest of one color."""


class ManaKind(Passive, frozen=True):
    def options(self, ctx: Context) -> list[str]:
        """What one helping of it can be. None at all, if its type is undefined."""
        raise NotImplementedError


class Spelled(ManaKind, frozen=True):
    """ "{G}{G}", "{W} or {U}", "of any color"."""

    choices: tuple[str, ...]

    def options(self, ctx: Context) -> list[str]:
        return list(self.choices)


class ChosenColor(ManaKind, frozen=True):
    needs = (Link(WordKind.COLOR),)
    besides: str = ""

    def options(self, ctx: Context) -> list[str]:
        return list(dict.fromkeys(self.besides + ctx.chosen(WordKind.COLOR)))


class ColorsOf(ManaKind, frozen=True):
    what: Selector

    def options(self, ctx: Context) -> list[str]:
        return [color for color in COLORS if any(color in obj.now.colors for obj in ctx.about(self.what))]


class CostOf(ManaKind, frozen=True):
    """Its mana cost, as mana (CR 106.8-11)."""

    what: Selector
    only_colored: bool = False

    def options(self, ctx: Context) -> list[str]:
        costs = [obj.now.mana_cost.replace("/P", "").replace("{X}", "") for obj in ctx.about(self.what)]
        if self.only_colored:
            each = ([[it for it in symbol if it in COLORS] for symbol in symbols(cost)] for cost in costs)
            return list(filter(None, ("".join(way) for colors in each for way in product(*filter(None, colors)))))
        ways = (symbols(way.replace("{S}", "{C}")) for cost in costs for way in hybrid_ways(cost))
        return list(filter(None, ("".join("C" * int(s) if s.isdigit() else s for s in way) for way in ways)))


class CouldProduce(ManaKind, frozen=True):
    what: Selector
    types: str = MANA_TYPES

    def options(self, ctx: Context) -> list[str]:
        found = "".join(could_produce(ctx.game, id) for id in self.what.select(ctx))
        return [type for type in self.types if type in found]


class CommanderIdentity(ManaKind, frozen=True):
    """CR 903.4f: undefined for a player with no commander."""

    def options(self, ctx: Context) -> list[str]:
        return ctx.state.color_identity(ctx.controller)


class Produced(ManaKind, frozen=True):
    """ "Of any type that land produced"."""

    def options(self, ctx: Context) -> list[str]:
        produced = find(ctx.bindings.values, ManaProduced)
        return [type for type in MANA_TYPES if produced and type in produced.letters]


class AddMana(ManaEffect, frozen=True):
    harmful = False
    kind: ManaKind
    amount: Amount = ONE
    mixed: bool = False
    """ "In any combination": each helping is chosen by itself."""

    @property
    def is_fixed(self) -> bool:
        return isinstance(self.kind, Spelled | ChosenColor | CommanderIdentity) and isinstance(self.amount, Number)

    def _options(self, ctx: Context, amount: int) -> list[Mix]:
        kinds = [mix(kind) for kind in self.kind.options(ctx)]
        if not self.mixed:
            return kinds if amount == 1 else list(dict.fromkeys(kind.times(amount).in_order() for kind in kinds))
        varied = [sum(some, NO_MANA) for some in combinations_with_replacement(kinds, min(amount, MOST_MIXED))]
        rests = [kind.times(amount - MOST_MIXED) for kind in kinds]
        return list(dict.fromkeys((some + rest).in_order() for some in varied for rest in rests))

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            amount, kinds = ctx.count(self.amount), self.kind.options(ctx)
            if self.mixed and amount and kinds and not ctx.wishes:
                colors = tuple(Option(COLOR_NAMES[kind]) for kind in kinds)
                shares = yield from divide(ctx.game, seat, colors, amount, 0, f"Add {amount} mana.", ctx.source)
                options = [mix_of(zip(kinds, shares, strict=True))]
            else:
                options = self._options(ctx, amount)
            yield from produce(ctx, seat, options, self)

    @cached_property
    def _fixed_ways(self) -> list[tuple[Mix, ...]]:
        """Most lands always offer the same, and they are asked at every priority."""
        if isinstance(self.kind, Spelled) and self.amount == ONE and not self.mixed:
            return [(mix(choice),) for choice in self.kind.choices]
        return []

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        if ctx.beneficiary not in ctx.actors:
            return [()]
        if self._fixed_ways and ManaReplacement not in ctx.game.index.keys:
            return self._fixed_ways
        return [(mana,) for mana in outcomes(ctx, self._options(ctx, max(0, self.amount.value(ctx)))) or [NO_MANA]]


class Payment(Effect, frozen=True):
    """During a resolution, once the player has chosen to pay (CR 608.2g). To cancel is not to pay after all."""

    works_in = Place.INSTRUCTIONS | Place.COST
    is_payment = True

    def bill(self, ctx: Context) -> Bill:
        raise NotImplementedError

    def possible(self, ctx: Context) -> bool:
        return self.bill(ctx).payable()

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            if not (yield from attempt(ctx.game, seat, self.bill(ctx).pay())):
                ctx.bind(Slot.DID, (other for other in ctx.recall(Slot.DID) if other != seat))


class PayMana(Payment, frozen=True):
    mana: str
    amount: Amount = ONE

    def bill(self, ctx: Context) -> Bill:
        is_x = self == PayMana("{1}", X())  # Some mana is only for costs that contain {X}.
        return Bill(ctx, Cost("{X}" if is_x else repeated(self.mana, max(0, self.amount.value(ctx)))), resolving=True)


class PayCost(Payment, frozen=True):
    """A cost of several parts, paid in full or not at all."""

    cost: Cost
    amount: Amount = ONE
    """How many times over."""

    def bill(self, ctx: Context) -> Bill:
        cost, times = self.cost, max(0, self.amount.value(ctx))
        whole = replace(cost, mana=repeated(cost.mana, times), actions=so_many_times(cost.actions, times))
        return Bill(ctx, whole, resolving=True)


class PayAnyAmount(Effect, frozen=True):
    """ "Pay any amount of {R}"."""

    measures = True
    symbol: str
    most: Amount = ANY_NUMBER

    def resolve(self, ctx: Context) -> Procedure[None]:
        most = min(greatest(lambda times: PayMana(repeated(self.symbol, times)).possible(ctx)), self.most.value(ctx))
        amount = yield from choose_number(
            ctx.game, ctx.you, 0, most, f"Pay {self.symbol} how many times?", ctx.source, depends_on=PUBLIC
        )
        paid = yield from attempt(ctx.game, ctx.you, PayMana(repeated(self.symbol, amount)).bill(ctx).pay())
        ctx.result(amount * paid)


class PayX(Effect, frozen=True):
    """ "Pay {X}", where nothing defines X: the player chooses it (CR 107.3f)."""

    notes = (Need.X,)
    is_payment = True
    mana: str
    most: Amount = ANY_NUMBER

    def possible(self, ctx: Context) -> bool:
        return PayMana(self.mana).possible(ctx.with_x(0))

    def resolve(self, ctx: Context) -> Procedure[None]:
        payment = PayMana(self.mana)
        most = min(greatest(lambda x: payment.possible(ctx.with_x(x))), self.most.value(ctx))
        x = yield from choose_number(ctx.game, ctx.you, 0, most, "Choose X.", ctx.source, depends_on=PUBLIC)
        ctx.bindings = ctx.with_x(x).bindings
        yield from payment.resolve(ctx)


class CommanderColors(Amount, frozen=True):
    def value(self, ctx: Context) -> int:
        return len(CommanderIdentity().options(ctx))

    def is_defined(self, ctx: Context) -> bool:
        """CR 903.4f."""
        return bool(ctx.state.players[ctx.controller].commanders)


class EachColor(ManaKind, frozen=True):
    """One mana of each color among these."""

    what: Selector

    def options(self, ctx: Context) -> list[str]:
        return ["".join(ColorsOf(self.what).options(ctx))]


class OfColorProduced(Filter, frozen=True):
    """By the mana ability that this ability triggered on."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(type in obj.now.colors for type in Produced().options(ctx))


class Produces(Filter, frozen=True):
    """CR 106.7."""

    type: str

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.id in ctx.game.state.objects and self.type in could_produce(ctx.game, obj.id)


class ProducesLike(Filter, frozen=True):
    """It could produce some type of mana that one of these could."""

    reads = Reads.THE_BOARD
    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(Produces(type).test(obj, ctx) for type in CouldProduce(self.what).options(ctx))


class JoinForces(Effect, frozen=True):
    """Each player in turn, starting with the controller, may pay any amount of mana."""

    measures = True

    def resolve(self, ctx: Context) -> Procedure[None]:
        start = len(ctx.state.log)
        for seat in ctx.state.in_turn_order(ctx.controller):
            yield from PayAnyAmount("{1}").resolve(ctx.by(seat))
        payments = ctx.state.history.since(ManaSpent, start + 1)
        ctx.result(sum(total(spent.mana) for spent in payments if spent.on == ctx.source))


class ByDevotion(ManaKind, frozen=True):
    """As much of one color as the controller's devotion to it."""

    def options(self, ctx: Context) -> list[str]:
        return [mana for color in COLORS if (mana := color * Devotion(color).value(ctx))]
