"""Casting spells (CR 601)."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.aiming import depends_on_targets
from domain.abilities.amounts import Number, X
from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost, PaysTaxWithLife, PerExtraMode
from domain.abilities.casting_history import AnnouncedX
from domain.abilities.casting_restrictions import (
    CantCast,
    CastAsThoughFlash,
    CostChange,
    CostsAtLeast,
    OptionalCostDiscount,
    XPaidWith,
)
from domain.abilities.context import Context
from domain.abilities.effects.damage import PayLife
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Cost, Modes, Script
from domain.abilities.mana_cost import adjusted, printed_value, totalled
from domain.abilities.node import Quality
from domain.abilities.permissions import (
    AppliesAsCast,
    ExtraCost,
    GainsAsCast,
    MayPayMore,
    MayPlay,
    PaysLifeFor,
    gaining_as_cast,
    granting,
)
from domain.engine.choices import choose_number, choose_option, confirm, decline, divide
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason
from domain.engine.index import InForce, Sensitive
from domain.engine.prompts import Action, ActionKind, Option, Procedure
from domain.engine.reversal import Reversal
from domain.engine.secrecy import PUBLIC, cards_read
from domain.events.facts import PermissionUsed
from domain.events.objects import EffectBegan, Noted, ObjectMoved, Verb
from domain.events.slots import Quantity
from domain.events.stack import SpellCast
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.events.values import Bindings, Characteristics, Clause
from domain.mechanics.preparing import preparer, unprepare
from domain.mechanics.splicing import asks_about_splicing, splice
from domain.rules.casting.aims import aims
from domain.rules.casting.permissions import use_up
from domain.rules.casting.prohibitions import about_spell, prohibition_of
from domain.rules.casting.riders import Rider, of_mana, of_permission
from domain.rules.casting.shared_costs import (
    Offering,
    announce_offering,
    ask_for_assistance,
    most_assistance,
    with_offering,
)
from domain.rules.casting.values_of_x import ANY_X, FEW_XS, greatest, telling, trimmed, weighs_mana_value
from domain.rules.continuous import layers
from domain.rules.continuous.recomputing import refresh
from domain.rules.mana.available import HELPING, most_mana
from domain.rules.mana.life_for_mana import PaysLifeForMana
from domain.rules.mana.payment import Bill
from domain.rules.stack.instances import additional_costs
from domain.rules.stack.resolution import script_of
from domain.rules.stack.targets import (
    announce_modes,
    announce_targets,
    become_targets,
    has_targets,
    record_choices,
)
from domain.rules.zones.entering import for_good
from domain.rules.zones.keeping_counters import with_counters_kept
from domain.rules.zones.visibility import keep_revealed
from domain.state.objects import NO_BINDINGS
from domain.state.state import OWNED_ZONES

UNPAYABLE = IllegalReason("you cannot pay its cost", "601.2h")
NO_TARGETS = IllegalReason("it has too few legal targets", "601.2c")
_NO_COST = Cost()
_CHEAPENING = (CostChange, PaysLifeFor, AppliesAsCast, MayPayMore, PaysLifeForMana)
OFFERED = "alternative cost"
"""The allowance under which a permanent notes that it has been used this turn."""
_INSTANT, _FLASH, _STACK = CardType.INSTANT, Keyword.FLASH, Zone.STACK


class Casting(Struct, frozen=True):
    """One way to cast one card."""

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

    def _allows(self, ctx: Context, x: int) -> bool:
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
        return not self._is_plainly_too_costly(game) and self.reason(game) is None

    def _is_plainly_too_costly(self, game: Game) -> bool:
        """Most cards in a hand are, and telling so spares working out what spell each would be."""
        cost, unusual = self.printed.mana_cost, self.way or self.permission
        if unusual or "/" in cost or (most := most_mana(game, self.seat)) is None or printed_value(cost) <= most:
            return False
        own = game.reader.abilities(self.printed.abilities)
        cheaper = CostChange in own.keys or own.of(AdditionalCost) or not HELPING.isdisjoint(self.printed.abilities)
        cheaper = cheaper or Keyword.ASSIST in self.printed.abilities
        return not cheaper and not any(key in game.index.keys for key in _CHEAPENING)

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
                if (not script or script.allows_x(ctx, x)) and self._allows(ctx, x)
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
            paying = _paying(ctx, extra.keyword)
            if self._bill(paying, extra.options[0]).payable() and has_targets(paying, script, self.card):
                return True
        return False

    def bill(self, game: Game) -> Bill:
        """Before any choice is made: the first way of paying that is open, or else the plain cost."""
        ctx = self.proposed(game)
        return self._least_bill(ctx, script_of(game, ctx.this)[1]) or self._bill(ctx, Cost())

    def _least_bill(self, ctx: Context, script: Script | None) -> Bill | None:
        abilities = ctx.game.abilities(ctx.this)
        mandatory = abilities.mandatory_costs
        if script and script.modal and script.modal.prices:
            mandatory = (*mandatory, tuple(map(Cost, script.modal.prices)))
        for extras in product(*mandatory):
            if (bill := self._hoped_bill(ctx, script, sum(extras, _NO_COST))).payable_with_some_x():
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
            yield from (self._bill(_paying(ctx, extra.keyword), due + cost) for cost in extra.options if extra.keyword)
        for rule, _ in about_spell(ctx, MayPayMore):
            if rule.saves:
                ctx, due = _paying(ctx, rule.words), due + rule.cost
                yield self._bill(ctx, due)

    def _aims(self, ctx: Context, script: Script | None) -> Iterator[Context]:
        return map(_having_chosen, aims(ctx, script, ctx.source))

    def _hoped_bill(self, ctx: Context, script: Script | None, extra: Cost) -> Bill:
        """Before targets are chosen: with those that make it cheapest."""
        if not (script and script.targets and self._is_priced_by_targets(ctx)):
            return self._bill(ctx, extra)

        def at_x(x: int) -> Bill:
            hoped = _having_chosen(ctx.with_x(x))
            bills = (self._bill(aim, extra) for aim in (hoped, *self._aims(hoped, script)))
            return min(bills, key=lambda bill: printed_value(bill.mana))

        return replace(at_x(0), at_x=at_x) if "{X}" in self.printed.mana_cost else at_x(0)

    def _is_priced_by_targets(self, ctx: Context) -> bool:
        game = ctx.game
        if self.permission and depends_on_targets(self.permission.node):
            return True
        own = game.own(ctx.this, CostChange) if CostChange in game.abilities(ctx.this).keys else ()
        return any(depends_on_targets(entry.holder) for entry in (*game.index[CostChange], *own))

    def _bill(self, ctx: Context, extra: Cost) -> Bill:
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
            bill.at_x = lambda x: self._bill(_having_chosen(ctx.with_x(x)), extra)
        if Keyword.ASSIST in ctx.this.now.abilities:
            bill.assisted = most_assistance(ctx)
        return with_offering(bill, way) if isinstance(way, Offering) else bill

    def take(self, game: Game) -> Procedure[None]:
        """CR 601.2."""
        state, seat = game.state, self.seat
        origin, spell = state.objects[self.card].zone, state.next_id
        bindings = Bindings(way=self.way.keyword) if self.way else None
        moved = ObjectMoved(self.card, spell, origin, _STACK, seat, Verb.CAST, face=self.face, bindings=bindings)
        obj = state.objects[self.card]
        moved = with_counters_kept(game, moved)
        if self.printed != (state.cards[obj.card].shown(self.face) if obj.card else obj.own):
            moved = replace(moved, own=self.printed, face_down=not self.printed.name)
        with game.because(game.emit(moved)):
            if self.granted:
                game.emit(EffectBegan(for_good(game, Clause(granting(self.granted)), spell, seat)))
            self._gain_keywords(game, spell)
            splices = self.splices or asks_about_splicing(game, seat, state.object(spell).now)
            extra = (yield from splice(game, spell)) if splices else Cost()
            if spell not in state.objects:
                raise Reversal
            text, script = script_of(game, state.objects[spell])
            ctx = game.context(spell, seat, state.objects[spell].bindings, text)
            for amount in game.abilities(ctx.this).as_cast:
                ctx.bind_number(Quantity.AS_CAST, amount.amount.value(ctx))
            riders = of_permission(game, self.permission, seat)
            if MayPayMore in game.index.keys:
                extra += yield from self._announce_offered_costs(ctx, riders)
            if isinstance(self.way, Offering):
                yield from announce_offering(ctx, self.way)
            extra += yield from self._announce_additional_costs(ctx)
            if script and script.modal and not script.modal.x_times:
                extra += yield from _announce_modes(ctx, script, script.modal)
            bill = replace(self._hoped_bill(ctx, script, extra), ctx=ctx)
            yield from bill.announce_x(script, spell, partial(self._allows, ctx))
            if script and script.modal and script.modal.x_times:
                options = tuple(map(Option, script.modal.labels))
                shares = yield from divide(game, seat, options, ctx.bindings.x, 0, "Choose each mode how often?", spell)
                ctx.bindings = replace(ctx.bindings, modes=tuple(m for m, n in enumerate(shares) for _ in range(n)))
            if not record_choices(ctx, spell) or (script and not (yield from announce_targets(ctx, script, spell))):
                raise Reversal
            if ctx.bindings.x:  # X changes its mana value, and so which effects apply to it (CR 202.3e).
                game.memo.clear()
                refresh(game, (spell,))
            if prohibition_of(ctx) or (self.way and self.way.as_announced and not self.way.as_announced.holds(ctx)):
                raise Reversal  # CR 601.2e
            if (bill := self._bill(ctx, extra)).assisted:
                bill.assisted = yield from ask_for_assistance(bill)
            yield from bill.pay()
            if not record_choices(ctx, spell):
                raise Reversal
            keep_revealed(game, spell)
            with game:
                game.emit(SpellCast(spell, seat, origin))
                if self.permission:
                    use_up(game, self.permission)
                if self.offered_by in state.objects:
                    game.emit(Noted(self.offered_by, PermissionUsed(OFFERED, state.turn)))
                if permanent := obj.facts and preparer(state, obj):
                    unprepare(game, permanent.id)
                if script:
                    become_targets(ctx, script, spell)
            for rider in of_mana(game, spell, moved.n) + riders:
                yield from rider.follow(game, spell)

    def _gain_keywords(self, game: Game, id: ObjectId) -> None:
        """CR 610.5. One that is another way to cast it matters only if it is cast that way."""
        lines = [self.gains] if self.gains else []
        for rule, _ in game.rules(GainsAsCast, id):
            line = rule.line(game.state.objects[id])
            lines += [line] if line and not game.reader.abilities((line,)).of(AlternativeCost) else []
        for line in lines:
            game.emit(EffectBegan(for_good(game, Clause(gaining_as_cast(line)), id, self.seat)))

    def _announce_offered_costs(self, ctx: Context, riders: list[Rider]) -> Procedure[Cost]:
        """The optional costs that other objects give it. Adds to `riders` what comes of paying them."""
        game, total = ctx.game, Cost()

        def payable(offers: Sequence[MayPayMore]) -> bool:
            paying = _paying(ctx, *(offer.words for offer in offers))
            return self._bill(paying, sum((offer.cost for offer in offers), total)).payable_with_some_x()

        found = about_spell(ctx, MayPayMore)
        for position, (offer, theirs) in enumerate(found):
            later = [other for other, _ in found[position + 1 :] if other.saves]
            rests = [later[:count] for count in range(len(later) + 1)]
            if offer.repeatable:
                most = greatest(lambda times, offer=offer: payable([offer] * times))  # type: ignore[misc]
                times = yield from choose_number(game, self.seat, 0, most, offer.words, ctx.source, depends_on=PUBLIC)
            elif not any(payable([offer, *rest]) for rest in rests):
                times = 0
            else:
                needed = not any(map(payable, rests))
                times = int(needed or (yield from confirm(game, self.seat, offer.words, ctx.source)))
            total = sum([offer.cost] * times, total)
            if offer.saves:
                ctx.bindings = _paying(ctx, *[offer.words] * times).bindings
            if offer.rider and times:
                riders.append(Rider(offer.rider, theirs.source, theirs.controller, times))
        return total

    def _announce_additional_costs(self, ctx: Context) -> Procedure[Cost]:
        """Mandatory ones first, so that an optional one is offered only if it can be paid on top of them."""
        game, total = ctx.game, Cost()
        for extra, instance in sorted(additional_costs(game.abilities(ctx.this)), key=lambda it: bool(it[0].keyword)):
            extra = _discounted_part(ctx, extra)
            paying, least = _paying(ctx, extra.keyword), Cost("{1}" * extra.least_x)
            while able := [
                i
                for i, cost in enumerate(extra.options)
                if self._bill(paying, total + cost + least).payable_with_some_x()
            ]:
                labels = [extra.labels[i] for i in able]
                if extra.keyword and not (yield from confirm(game, self.seat, f"{' or '.join(labels)}?", ctx.source)):
                    break
                text, read = "Choose the additional cost.", cards_read(extra, ctx) if extra.options[1:] else PUBLIC
                pick = yield from choose_option(game, self.seat, labels, text, ctx.source, depends_on=read)
                total += extra.options[able[pick]]
                if extra.keyword or (extra.alias and able[pick]):
                    paid = (*ctx.bindings.paid, *filter(None, (extra.keyword, extra.alias, instance)))
                    ctx.bindings = replace(ctx.bindings, paid=paid)
                    record_choices(ctx, ctx.source)
                if not extra.repeatable:
                    break
            else:
                if not extra.keyword:
                    raise Reversal
                read = None if game.state.stops(self.seat).confirm_choices else cards_read(extra, ctx)
                yield from decline(game, self.seat, f"{' or '.join(extra.labels)}?", ctx.source, read)
        return total


def _discounted_part(ctx: Context, extra: AdditionalCost) -> AdditionalCost:
    rules = ctx.game.rules(OptionalCostDiscount, ctx.controller)
    if not (less := sum(rule.generic.value(theirs) for rule, theirs in rules if rule.keyword == extra.keyword)):
        return extra
    return replace(extra, options=tuple(replace(cost, mana=totalled(cost.mana, 0, -less)) for cost in extra.options))


def _paying(ctx: Context, *keywords: str) -> Context:
    """As if optional costs were to be paid."""
    return _having_chosen(replace(ctx, bindings=replace(ctx.bindings, paid=(*ctx.bindings.paid, *keywords))))


def _having_chosen(ctx: Context) -> Context:
    """As if the context's choices were already on the spell, where other effects can see them."""
    objects = ctx.state.objects | {ctx.source: replace(ctx.this, bindings=ctx.bindings)}
    return replace(ctx, state=replace(ctx.state, objects=objects))


def _announce_modes(ctx: Context, script: Script, modal: Modes) -> Procedure[Cost]:
    """Returns what the modes add to the cost (CR 702.42, 702.120, 702.172)."""
    if "entwine" in ctx.bindings.paid:
        ctx.bindings = replace(ctx.bindings, modes=tuple(range(len(modal.modes))))
    else:
        yield from announce_modes(ctx, script, ctx.source)
    modes = ctx.bindings.modes
    escalations = [each.cost for each in ctx.game.abilities(ctx.this).of(PerExtraMode)] * (len(modes) - 1)
    return sum(escalations, Cost("".join(modal.prices[mode] for mode in modes if modal.prices)))
