"""Casting spells (CR 601)."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost, PerExtraMode
from domain.abilities.casting_restrictions import (
    OptionalCostDiscount,
)
from domain.abilities.context import Context
from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import totalled
from domain.abilities.permissions import (
    GainsAsCast,
    MayPayMore,
    gaining_as_cast,
    granting,
)
from domain.abilities.scripts import Modes, Script
from domain.engine.choices import choose_number, choose_option, confirm, decline, divide
from domain.engine.game import Game
from domain.engine.prompts import Option, Procedure
from domain.engine.reversal import Reversal
from domain.engine.secrecy import PUBLIC, cards_read
from domain.events.facts import PermissionUsed
from domain.events.objects import EffectBegan, Noted, ObjectMoved, Verb
from domain.events.slots import Quantity
from domain.events.stack import SpellCast
from domain.events.terms import ObjectId, Zone
from domain.events.values import Bindings, Clause
from domain.mechanics.preparing import preparer, unprepare
from domain.mechanics.splicing import asks_about_splicing, splice
from domain.rules.casting.castability import WayToCast, if_paying
from domain.rules.casting.permissions import use_up
from domain.rules.casting.prohibitions import about_spell, prohibition_of
from domain.rules.casting.riders import Rider, of_mana, of_permission
from domain.rules.casting.shared_costs import (
    Offering,
    announce_offering,
    ask_for_assistance,
)
from domain.rules.casting.values_of_x import greatest
from domain.rules.continuous.recomputing import refresh
from domain.rules.stack.instances import additional_costs
from domain.rules.stack.resolution import script_of
from domain.rules.stack.targets import (
    announce_modes,
    announce_targets,
    become_targets,
    record_choices,
)
from domain.rules.zones.entering import for_good
from domain.rules.zones.keeping_counters import with_counters_kept
from domain.rules.zones.revealing_draws import with_draws_face_down
from domain.rules.zones.visibility import keep_revealed

OFFERED = "alternative cost"
"""The allowance under which a permanent notes that it has been used this turn."""


class Casting(WayToCast, frozen=True):
    def take(self, game: Game) -> Procedure[None]:
        return with_draws_face_down(game, self._cast(game))

    def _cast(self, game: Game) -> Procedure[None]:
        """CR 601.2."""
        state, seat = game.state, self.seat
        origin, spell = state.objects[self.card].zone, state.next_id
        bindings = Bindings(way=self.way.keyword) if self.way else None
        moved = ObjectMoved(self.card, spell, origin, Zone.STACK, seat, Verb.CAST, face=self.face, bindings=bindings)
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
            bill = replace(self.hoped_bill(ctx, script, extra), ctx=ctx)
            yield from bill.announce_x(script, spell, partial(self.allows_x, ctx))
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
            if (bill := self.bill_with(ctx, extra)).assisted:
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
            paying = if_paying(ctx, *(offer.words for offer in offers))
            return self.bill_with(paying, sum((offer.cost for offer in offers), total)).payable_with_some_x()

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
                ctx.bindings = if_paying(ctx, *[offer.words] * times).bindings
            if offer.rider and times:
                riders.append(Rider(offer.rider, theirs.source, theirs.controller, times))
        return total

    def _announce_additional_costs(self, ctx: Context) -> Procedure[Cost]:
        """Mandatory ones first, so that an optional one is offered only if it can be paid on top of them."""
        game, total = ctx.game, Cost()
        for extra, instance in sorted(additional_costs(game.abilities(ctx.this)), key=lambda it: bool(it[0].keyword)):
            extra = _discounted_part(ctx, extra)
            paying, least = if_paying(ctx, extra.keyword), Cost("{1}" * extra.least_x)
            while able := [
                i
                for i, cost in enumerate(extra.options)
                if self.bill_with(paying, total + cost + least).payable_with_some_x()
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


def _announce_modes(ctx: Context, script: Script, modal: Modes) -> Procedure[Cost]:
    """Returns what the modes add to the cost (CR 702.42, 702.120, 702.172)."""
    if "entwine" in ctx.bindings.paid:
        ctx.bindings = replace(ctx.bindings, modes=tuple(range(len(modal.modes))))
    else:
        yield from announce_modes(ctx, script, ctx.source)
    modes = ctx.bindings.modes
    escalations = [each.cost for each in ctx.game.abilities(ctx.this).of(PerExtraMode)] * (len(modes) - 1)
    return sum(escalations, Cost("".join(modal.prices[mode] for mode in modes if modal.prices)))
