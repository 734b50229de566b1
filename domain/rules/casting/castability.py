"""Whether a card can be cast in some way, and what that would cost (CR 601.2f, 601.3)."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.aiming import depends_on_targets
from domain.abilities.amounts import Number, X
from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost, PaysTaxWithLife
from domain.abilities.casting_history import AnnouncedX
from domain.abilities.casting_restrictions import (
    CantCast,
    CastAsThoughFlash,
    CostChange,
    CostsAtLeast,
    XPaidWith,
)
from domain.abilities.context import Context
from domain.abilities.effects.damage import PayLife
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import adjusted, printed_value
from domain.abilities.node import Quality
from domain.abilities.permissions import (
    AppliesAsCast,
    ExtraCost,
    MayPayMore,
    MayPlay,
)
from domain.abilities.scripts import Script
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason
from domain.engine.index import InForce, Sensitive
from domain.engine.prompts import Action, ActionKind
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.events.values import Bindings, Characteristics
from domain.rules.casting.affording import cannot_afford_spell
from domain.rules.casting.aims import aims
from domain.rules.casting.prohibitions import about_spell, prohibition_of
from domain.rules.casting.shared_costs import (
    Offering,
    most_assistance,
    with_offering,
)
from domain.rules.casting.values_of_x import ANY_X, FEW_XS, telling, trimmed, weighs_mana_value
from domain.rules.continuous import layers
from domain.rules.mana.payment import Bill
from domain.rules.stack.resolution import script_of
from domain.rules.stack.targets import (
    has_targets,
)
from domain.state.objects import NO_BINDINGS
from domain.state.state import OWNED_ZONES

UNPAYABLE = IllegalReason("you cannot pay its cost", "601.2h")
NO_TARGETS = IllegalReason("it has too few legal targets", "601.2c")
_NO_COST = Cost()
_INSTANT, _FLASH, _STACK = CardType.INSTANT, Keyword.FLASH, Zone.STACK


class WayToCast(Struct, frozen=True):
    """One way to cast one card. It only answers questions, and changes nothing in the game."""

    seat: Seat
    card: ObjectId
    face: int | None
    printed: Characteristics
    way: AlternativeCost | None = None
    as_sorcery: bool = False
    """Only then, even if it is an instant."""
    permission: InForce[MayPlay] | None = None
    """If it matters which it is cast with."""
    thanks_to: str = ""
    """The name of that permission's source."""
    xs: range = ANY_X
    """The values of X for which its permission holds."""
    gains: str = ""
    """The keyword that gives it this way, if an effect gives it that."""
    offered_by: ObjectId | None = None
    """The permanent that offers this way once each turn."""
    splices: bool = False
    """The player has asked to splice cards onto it."""

    @property
    def action(self) -> Action:
        label, keyword = (self.way.label, self.way.keyword) if self.way else ("", "")
        if self.permission:
            once = ", once this turn" * self.permission.node.once_a_turn
            once += f", as the {kind.lower()}" if (kind := self.permission.node.allowance) else ""
            label = f"{label}. With {self.thanks_to}{once}".removeprefix(". ")
        if self.face is None and Keyword.FUSE in self.printed.abilities:
            label, keyword = f"Fuse, {label.lower()}".removesuffix(", "), "fuse"
        if self.splices:
            label, keyword = f"{label}. With splice".removeprefix(". "), keyword or "splice"
        return Action(ActionKind.CAST, self.card, label, keyword, self.face)

    @property
    def granted(self) -> str:
        """The keyword that its permission gives the spell, if any."""
        return self.permission.node.gives if self.permission else ""

    def proposed(self, game: Game) -> Context:
        """The card as the spell that it would be (CR 601.3e)."""
        face, seat = self.printed, self.seat
        bindings = Bindings(way=self.way.keyword) if self.way else NO_BINDINGS
        card = game.state.objects[self.card]
        spell = replace(
            card, zone=_STACK, own=face, now=face, controller=seat, bindings=bindings, face_down=not face.name
        )
        if card.contributions or AppliesAsCast in game.index.keys:  # Changeling, for one, works there too (CR 604.3).
            spell = layers.compute(game, [replace(spell, default_controller=seat)]).get(spell.id, spell)
        if self.granted:
            spell.now = replace(spell.now, abilities=(*spell.now.abilities, self.granted))
        state = game.supposing(spell)
        if card.zone in OWNED_ZONES:
            rest = state.zone(card.zone, card.owner)[:]
            rest.remove(card.id)
            state.players = state.players[:]
            state.players[card.owner] = replace(state.players[card.owner], **{card.zone: rest})
            if Sensitive in game.index.keys:  # CR 601.2a
                layers.suppose_left(game, state, card.zone)
        return Context(game, state, self.card, seat, (seat,), bindings)

    def is_instant_speed(self, game: Game) -> bool:
        if self.as_sorcery:
            return False
        if _INSTANT in self.printed.types or _FLASH in self.printed.abilities or (self.way and self.way.any_time):
            return True
        if self.permission and self.permission.node.any_time:
            return True
        return CastAsThoughFlash in game.index.keys and bool(about_spell(self.proposed(game), CastAsThoughFlash))

    def is_prohibited(self, game: Game) -> bool:
        return self._is_prohibited_with_any_x(self.proposed(game))

    def _is_prohibited_with_any_x(self, ctx: Context) -> bool:
        """CR 601.3a."""
        xs = range(FEW_XS if "{X}" in self.printed.mana_cost else 1)
        return all(prohibition_of(_having_chosen(ctx.with_x(x)) if x else ctx) for x in xs)

    def allows_x(self, ctx: Context, x: int) -> bool:
        """Whether the spell is legal with that X (CR 107.3b, 601.2e)."""
        if (so := self.way and self.way.as_announced) and so.contains(X) and not so.holds(ctx.with_x(x)):
            return False
        if "{X}" not in self.printed.mana_cost:
            extras = ctx.game.abilities(ctx.this).of(AdditionalCost)
            return all(x >= extra.least_x for extra in extras if extra.keyword in ctx.bindings.paid)
        cost = self.way and self.way.cost
        if x not in self.xs or (x and cost and "{X}" not in cost.mana and not cost.contains(X)):
            return False
        return CantCast not in ctx.game.index.keys or not prohibition_of(_having_chosen(ctx.with_x(x)))

    def xs_under(self, game: Game, entry: InForce[Quality]) -> range:
        """Those of its values of X with which the effect would apply to the spell (CR 202.3e)."""
        ctx = self.proposed(game)

        def applies(x: int) -> bool:
            return entry.covers(self.card, entry.context(game, _having_chosen(ctx.with_x(x)).state))

        if "{X}" not in self.printed.mana_cost or not weighs_mana_value(entry.holder):
            return self.xs if applies(0) else range(0)
        xs = trimmed(game.state, self.xs, applies)
        return range(xs[0], xs[-1] + 1) if xs else range(0)

    def is_possible(self, game: Game) -> bool:
        return not cannot_afford_spell(game, self) and self.reason(game) is None

    def reason(self, game: Game) -> IllegalReason | None:
        """Timing aside: none if nothing forbids it, and it can be given targets and be paid for."""
        if not self.printed.mana_cost and (self.way is None or self.way.cost is None):
            return IllegalReason("it has no mana cost to pay", "118.6")
        ctx = self.proposed(game)
        if self.way and self.way.only_if and not self.way.only_if.holds(ctx):
            return IllegalReason("the condition for casting it that way is not met", "118.9")
        prohibition = prohibition_of(ctx)
        if prohibition and self._is_prohibited_with_any_x(ctx):
            return prohibition
        _, script = script_of(game, ctx.this)
        so = self.way and self.way.as_announced
        if so and depends_on_targets(so) and not any(map(so.holds, self._aims(ctx, script))):
            return NO_TARGETS
        if (bill := self._least_bill(ctx, script)) is None:
            return UNPAYABLE
        limited = (script and script.limits_on_x) or (so and so.contains(X))
        if not (prohibition or self.xs[0] or limited or bill.depends_on_x):
            if script is None or has_targets(ctx, script, self.card) or self._has_targets_at_a_price(ctx, script):
                return None
            if not any(target.contains(X) for target in script.targets):
                return NO_TARGETS
        if not (
            xs := [
                x
                for x in telling(ctx.state, bill.xs())
                if (not script or script.allows_x(ctx, x)) and self.allows_x(ctx, x)
            ]
        ):
            return prohibition or UNPAYABLE
        if script is None or any(has_targets(ctx.with_x(x), script, self.card) for x in xs):
            return None
        return None if self._has_targets_at_a_price(ctx, script) else NO_TARGETS

    def _has_targets_at_a_price(self, ctx: Context, script: Script) -> bool:
        """An optional cost may change what the spell targets."""
        optional = (extra for extra in ctx.game.abilities(ctx.this).of(AdditionalCost) if extra.keyword)
        for extra in optional if any(target.only_if for target in script.targets) else ():
            paying = if_paying(ctx, extra.keyword)
            if self.bill_with(paying, extra.options[0]).payable() and has_targets(paying, script, self.card):
                return True
        return False

    def bill(self, game: Game) -> Bill:
        """Before any choice is made: the first way of paying that is open, or else the plain cost."""
        ctx = self.proposed(game)
        return self._least_bill(ctx, script_of(game, ctx.this)[1]) or self.bill_with(ctx, Cost())

    def _least_bill(self, ctx: Context, script: Script | None) -> Bill | None:
        abilities = ctx.game.abilities(ctx.this)
        mandatory = abilities.mandatory_costs
        if script and script.modal and script.modal.prices:
            mandatory = (*mandatory, tuple(map(Cost, script.modal.prices)))
        for extras in product(*mandatory):
            if (bill := self.hoped_bill(ctx, script, sum(extras, _NO_COST))).payable_with_some_x():
                return bill
        # Some mana may be spent only on a cost with {X}, which a kicker can give it.
        adds_x = any("{X}" in cost.mana for extra in abilities.of(AdditionalCost) for cost in extra.options)
        if not adds_x and CostChange not in abilities.keys and MayPayMore not in ctx.game.index.keys:
            return None
        bills = (bill for extras in product(*mandatory) for bill in self._discounted(ctx, sum(extras, _NO_COST)))
        return next(filter(Bill.payable_with_some_x, bills), None)

    def _discounted(self, ctx: Context, due: Cost) -> Iterator[Bill]:
        """An optional cost, such as bargain, may make the spell cheaper."""
        for extra in ctx.game.abilities(ctx.this).of(AdditionalCost):
            yield from (
                self.bill_with(if_paying(ctx, extra.keyword), due + cost) for cost in extra.options if extra.keyword
            )
        for rule, _ in about_spell(ctx, MayPayMore):
            if rule.saves:
                ctx, due = if_paying(ctx, rule.words), due + rule.cost
                yield self.bill_with(ctx, due)

    def _aims(self, ctx: Context, script: Script | None) -> Iterator[Context]:
        return map(_having_chosen, aims(ctx, script, ctx.source))

    def hoped_bill(self, ctx: Context, script: Script | None, extra: Cost) -> Bill:
        """Before targets are chosen: with those that make it cheapest."""
        if not (script and script.targets and self._is_priced_by_targets(ctx)):
            return self.bill_with(ctx, extra)

        def at_x(x: int) -> Bill:
            hoped = _having_chosen(ctx.with_x(x))
            bills = (self.bill_with(aim, extra) for aim in (hoped, *self._aims(hoped, script)))
            return min(bills, key=lambda bill: printed_value(bill.mana))

        return replace(at_x(0), at_x=at_x) if "{X}" in self.printed.mana_cost else at_x(0)

    def _is_priced_by_targets(self, ctx: Context) -> bool:
        game = ctx.game
        if self.permission and depends_on_targets(self.permission.node):
            return True
        own = game.own(ctx.this, CostChange) if CostChange in game.abilities(ctx.this).keys else ()
        return any(depends_on_targets(entry.holder) for entry in (*game.index[CostChange], *own))

    def bill_with(self, ctx: Context, extra: Cost) -> Bill:
        """CR 601.2f."""
        way, game = self.way, ctx.game
        base = way.cost if way and way.cost is not None else Cost(self.printed.mana_cost, way.extra if way else ())
        total, change = base if extra is _NO_COST else base + extra, 0
        change -= way.less if way else 0
        if way and way.surcharge:
            total += Cost(way.surcharge)
        permission = self.permission.node if self.permission else None
        if permission:
            total += permission.extra
        if ExtraCost in game.index.keys:
            total = sum((rule.cost for rule, _ in about_spell(ctx, ExtraCost)), total)
        less: tuple[tuple[CostChange, int], ...] = ()
        changes = about_spell(ctx, CostChange)
        if self.permission and self.permission.node.changes:
            theirs = replace(self.permission.context(game, ctx.state), affected=ctx.source)
            changes += [(rule, theirs) for rule in self.permission.node.changes]
        for offer, theirs in dict(about_spell(ctx, MayPayMore)).items() if ctx.bindings.paid else ():
            changes += [(offer.saves, theirs)] * ctx.bindings.paid.count(offer.words) if offer.saves else []
        for rule, theirs in changes:
            amount = rule.generic.value(theirs)
            if rule.colored and amount < 0:
                less += ((rule, -amount),)
            elif rule.colored:
                total = replace(total, mana=adjusted(total.mana, rule.colored, amount))
            else:
                change += amount
        origin = game.state.object(self.card)
        if origin.zone is Zone.COMMAND and origin.commander:  # CR 903.8
            tax = 2 * game.state.casts_from_command(self.seat, origin.card)
            if tax and game.abilities(ctx.this).of(PaysTaxWithLife):
                total += Cost(actions=(PayLife(Number(tax), as_cost=True),))
            else:
                change += tax
        colors = "".join(rule.colors for rule, _ in about_spell(ctx, XPaidWith)) if "{X}" in total.mana else ""
        least = max(rule.mana for rule, _ in minimums) if (minimums := about_spell(ctx, CostsAtLeast)) else 0
        spends = permission.spends if permission else None
        bill = Bill(ctx, total, change, least, spends=spends, x_colors=colors, colored_less=less)
        weighed = "{X}" in self.printed.mana_cost and any(weighs_mana_value(it.holder) for it in game.index[CostChange])
        if weighed or (total.actions and any(rule.contains(AnnouncedX) for rule, _ in changes)):
            bill.at_x = lambda x: self.bill_with(_having_chosen(ctx.with_x(x)), extra)
        if Keyword.ASSIST in ctx.this.now.abilities:
            bill.assisted = most_assistance(ctx)
        return with_offering(bill, way) if isinstance(way, Offering) else bill


def if_paying(ctx: Context, *keywords: str) -> Context:
    """As if optional costs were to be paid."""
    return _having_chosen(replace(ctx, bindings=replace(ctx.bindings, paid=(*ctx.bindings.paid, *keywords))))


def _having_chosen(ctx: Context) -> Context:
    """As if the context's choices were already on the spell, where other effects can see them."""
    objects = ctx.state.objects | {ctx.source: replace(ctx.this, bindings=ctx.bindings)}
    return replace(ctx, state=replace(ctx.state, objects=objects))
