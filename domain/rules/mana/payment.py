"""Paying costs (CR 118, 601.2g-h), and the mana abilities that are activated to do so (CR 605)."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, chain

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.activations import being_activated
from domain.abilities.amounts import X
from domain.abilities.casting_restrictions import CostChange
from domain.abilities.context import Context
from domain.abilities.effects.damage import PayLife
from domain.abilities.effects.permanents import Untap as UntapEffect
from domain.abilities.index_keys import ManaSource
from domain.abilities.kinds import Activated, Cost, Discount
from domain.abilities.mana_cost import (
    adjusted,
    hybrid_ways,
    phyrexian_ways,
    printed_value,
    swapped,
    symbols,
    totalled,
)
from domain.abilities.mana_mix import NO_MANA, Mix, mix_of
from domain.abilities.mana_uses import Purchase
from domain.abilities.node import Filter
from domain.abilities.permissions import PaysLifeFor, SpendsAsAny
from domain.abilities.scripts import Script
from domain.abilities.whereabouts import Exactly
from domain.engine.choices import ask_once, choose_entities, choose_number, confirm
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.limits import MOST_X
from domain.engine.prompts import Action, ActionKind, ChooseAction, Procedure
from domain.engine.proposals import perform
from domain.engine.reversal import Reversal
from domain.engine.secrecy import PUBLIC, cards_read
from domain.events.facts import WordChosen, WordKind
from domain.events.mana import written
from domain.events.slots import Quantity, Slot
from domain.events.stack import AbilityActivated, TriggerDropped
from domain.events.terms import COLORS, CardType, ObjectId, Purpose, Seat, Zone
from domain.events.values import Mana
from domain.rules.casting.activation_costs import price
from domain.rules.casting.values_of_x import FEW_XS, greatest, numbers_in_play, trimmed
from domain.rules.life import pay_life, payable
from domain.rules.mana.available import (
    Use,
    as_mix,
    helped_planner,
    helpers,
    mana_abilities,
    planner,
    spendable_pool,
    supplies,
)
from domain.rules.mana.cost_order import becomes_possible, in_paying_order, shortfall, to_tap_first
from domain.rules.mana.life_for_mana import PaysLifeForMana, most_for_life, pay_life_for_mana
from domain.rules.mana.planner import Plan, Planner
from domain.rules.mana.producing import is_mana_trigger
from domain.rules.mana.spending import spend
from domain.rules.permanents import Untap, tap
from domain.rules.stack.targets import has_targets
from domain.rules.zones.revealing_draws import with_draws_face_down
from domain.rules.zones.zone_changes import ZoneChange, move


class Bill(Struct):
    """A total cost (CR 601.2f), for the context's first actor to pay. X is read from the context."""

    ctx: Context
    cost: Cost
    generic_change: int = 0
    least: int = 0
    resolving: bool = False
    preferred: Sequence[ObjectId] = ()
    """What the player picked to help pay."""
    spends: SpendsAsAny | None = None
    x_colors: str = ""
    colored_less: tuple[tuple[CostChange, int], ...] = ()
    """Reductions by colored symbols, each with how many times it applies."""
    assisted: int = 0
    """The generic mana of the total that another player pays (CR 702.132a)."""
    at_x: Callable[[int], "Bill"] | None = None
    """Works it out again, if X bears on what changes the cost."""
    only_color: str = ""
    """Only mana of this color may be spent."""
    action: str = ""
    """The kind of special action that it is for."""

    @property
    def mana(self) -> str:
        """Before hybrid and Phyrexian symbols are announced."""
        return self._total(self.cost.mana)

    @property
    def _may_take_mana(self) -> bool:
        return bool(self.cost.mana or self.generic_change or self.least or self.x_colors)

    def _total(self, mana: str) -> str:
        ctx, change = self.ctx, self.generic_change
        for discount in self.cost.discounts:
            change -= sum(list(self._worth(discount).values())[: discount.most.value(ctx)])
        for rule, times in sorted(self.colored_less, key=_spills) if self.colored_less else ():
            before, mana = mana, adjusted(mana, rule.colored, -times)
            if not rule.only_colored:  # CR 118.7b, 118.7c
                change -= times * printed_value(rule.colored) - printed_value(before) + printed_value(mana)
        mana = totalled(mana, ctx.bindings.x, change)
        if self.x_colors and (for_x := max(0, ctx.bindings.x + min(0, change))):
            mana = totalled(mana, 0, -for_x) + written([("/".join(self.x_colors), for_x)])
        if self.least:
            mana = totalled(mana, 0, max(0, self.least - printed_value(mana)))
        if self.only_color:
            mana = written([(self.only_color if self.only_color in COLORS else "C", printed_value(mana))])
        if self.assisted:
            mana = totalled(mana, 0, -self.assisted)
        keys = ctx.game.index.keys
        return self._loosened(mana) if self.spends or SpendsAsAny in keys or PaysLifeFor in keys else mana

    def _totals(self, mana: str) -> list[str]:
        """The cheapest first. Hybrid symbols are announced before the total is worked out (CR 601.2b), but where that
        makes no difference they are left for the planner."""
        is_changed = self.least or self.generic_change < 0 or self.cost.discounts
        if not (self.colored_less or (is_changed and "{2/" in mana)):
            return [self._total(mana)]
        return sorted(dict.fromkeys(map(self._total, hybrid_ways(mana))), key=printed_value)

    def _loosened(self, mana: str) -> str:
        ctx = self.ctx
        for life, _ in ctx.game.rules(PaysLifeFor, ctx.you):
            mana = life.loosened(mana)
        for rule, theirs in ctx.game.rules(SpendsAsAny, ctx.you, ctx.state):
            if rule.on is None or (not self.resolving and rule.is_for(ctx, theirs)):
                mana = rule.loosened(mana)
        return self.spends.loosened(mana) if self.spends else mana

    def _worth(self, discount: Discount, *, all_of_them: bool = False) -> dict[ObjectId, int]:
        """What each candidate takes off, the greatest first. A forecast counts on a source of mana only for its
        mana."""
        ctx = self.ctx
        ids = [id for id in discount.among.select(ctx) if id != ctx.source or not self.cost.taps]
        ids = [id for id in ids if all_of_them or discount.least or not ctx.game.index.of(id, ManaSource)]
        ids = [id for id in ids if discount.action.possible(_discounting(replace(ctx), [id]))]  # CR 614.17b
        return dict(sorted(((id, max(0, ctx.measure(discount.each, id))) for id in ids), key=lambda pair: -pair[1]))

    def _take_discounts(self) -> Procedure[None]:
        """Their objects are used at once, so that no mana is planned with them."""
        ctx = self.ctx
        while self.cost.discounts:
            discount, *rest = self.cost.discounts
            worth, change = self._worth(discount, all_of_them=True), self.generic_change
            self.cost, most = replace(self.cost, discounts=tuple(rest)), discount.most.value(ctx)
            most = min(most, printed_value(self.mana)) if discount.pays else most
            totals = list(accumulate(list(worth.values())[:most], initial=0))
            enough = (n for n, total in enumerate(totals) if replace(self, generic_change=change - total).payable())
            least, read = max(discount.least, next(enough, 0)), chain(worth, cards_read(discount, ctx))
            chosen = yield from choose_entities(
                ctx.game, ctx.you, list(worth), least, most, discount.words, ctx.source, harmful=True, depends_on=read
            )
            self.generic_change -= sum(worth[id] for id in chosen)
            yield from discount.action.resolve(_discounting(ctx, chosen))

    def payable(self) -> bool:
        ctx, cost = self.ctx, self.cost
        if cost.actions and not cost.actions_possible(ctx, becomes_possible):
            return False
        if cost.discounts and any(len(self._worth(each)) < each.least for each in cost.discounts):
            return False
        if len(cost.actions) > 1 and self._spare_life() < 0:
            return False
        if "/" not in cost.mana and "/P" not in (mana := self.mana):
            return self._can_pay(mana)
        return (life := self._spare_life()) >= 0 and self._can_announce(cost.mana, life // 2)

    def _spare_life(self) -> int:
        """What could be paid on top of the cost's own payments of life (CR 119.4)."""
        return payable(self.ctx, as_cost=not self.resolving) - self._life_owed()

    def _life_owed(self) -> int:
        return sum(action.amount.value(self.ctx) for action in self.cost.actions if isinstance(action, PayLife))

    def _can_announce(self, mana: str, most_lives: int) -> bool:
        """Whether some way to announce these symbols can be paid, with life for no more than so many."""
        ways = phyrexian_ways(mana, most_lives)
        return any(self._can_settle(total, most_lives - lives) for rest, lives in ways for total in self._totals(rest))

    def _can_settle(self, total: str, most_lives: int) -> bool:
        """An effect may let life pay for symbols of the total cost, which that does not change."""
        return any(self._can_pay(rest) for rest, _ in phyrexian_ways(total, most_lives, only_most=True))

    def payable_with_some_x(self) -> bool:
        """CR 601.2b: X is announced before a cost is judged."""
        return self.payable() or (self.depends_on_x and bool(self.xs()))

    @property
    def has_x(self) -> bool:
        return "{X}" in self.cost.mana or bool(self.cost.actions and self.cost.contains(X))

    @property
    def depends_on_x(self) -> bool:
        """Whether a lower X may be harder to pay, as in "exile a card with mana value X"."""
        if self.at_x or not self.cost.actions:
            return self.at_x is not None
        return any(isinstance(node, Filter | Exactly) and node.contains(X) for node in self.cost.walk())

    def xs(self) -> Sequence[int]:
        """The values of X with which it can be paid."""
        if not self.has_x:
            return [0] if self.payable() else []
        if not self.depends_on_x:
            return range(greatest(self._payable_with) + 1)
        numbers = (number for number in numbers_in_play(self.ctx.state) if 0 <= number <= MOST_X)
        found = list(filter(self._payable_with, sorted({*range(FEW_XS), *numbers})))
        if self.at_x and FEW_XS - 1 in found:
            return range(found[0], greatest(lambda x: x < FEW_XS or self._payable_with(x)) + 1)
        return found

    def _payable_with(self, x: int) -> bool:
        return self._with_x(x).payable()

    def _with_x(self, x: int) -> "Bill":
        return self.at_x(x) if self.at_x else replace(self, ctx=self.ctx.with_x(x))

    def announce_x(
        self, script: Script | None = None, itself: ObjectId | None = None, allows: Callable[[int], bool] | None = None
    ) -> Procedure[None]:
        """CR 107.3a. Values at either end of the range that are not allowed, or that would leave nothing to target,
        are not offered."""
        ctx = self.ctx
        if self.has_x:
            values = trimmed(
                ctx.state, self.xs(), lambda x: (not script or script.allows_x(ctx, x)) and (not allows or allows(x))
            )
            if not values:
                raise Reversal
            if script and any(target.contains(X) for target in script.targets):
                values = trimmed(ctx.state, values, lambda x: has_targets(ctx.with_x(x), script, itself)) or values
            read = cards_read(self.cost, ctx)
            x = yield from choose_number(
                ctx.game, ctx.you, values[0], values[-1], "Choose X.", ctx.source, depends_on=read
            )
            ctx.bindings = replace(ctx.bindings, x=x)

    def cheapest(self) -> str:
        """The total cost that would be paid if no life were."""
        return self._choose_total(self._totals(self.cost.mana.replace("/P", ""))).replace("/P", "")

    def _choose_total(self, totals: list[str]) -> str:
        """A player says how hybrid symbols are to be paid by adding that mana first."""
        if len(totals) == 1:
            return totals[0]
        floating, lives = Planner[Use](as_mix(self._pool(totals[0])), ()), max(0, self._spare_life() // 2)

        def harm(total: str) -> tuple[bool, bool, bool, bool]:
            plan = self.plan(mana := total.replace("/P", ""))
            return not self._can_settle(total, lives), not floating.can_pay(mana), not plan, bool(plan and plan.costly)

        return min(totals, key=harm)

    def plan(self, mana: str) -> Plan[Use] | None:
        """What paying that mana would use."""
        if self.cost.untaps and not self.ctx.this.tapped:
            return self._plan_tapping_source(mana)
        if self.preferred:
            return self._planner(mana).plan(mana)
        state, seat = self.ctx.state, self.ctx.you
        cards = state.players[seat].hand if state.stops(seat).spare_colors else ()
        faces = [state.objects[id].now for id in cards if id != self.ctx.source]
        faces.sort(key=lambda face: (CardType.INSTANT not in face.types, -printed_value(face.mana_cost), face.name))
        return self._planner(mana).best(mana, [face.mana_cost for face in faces if face.mana_cost])

    def _can_pay(self, mana: str) -> bool:
        if not mana:
            return not self.cost.untaps or self.ctx.this.tapped
        if self.cost.untaps and not self.ctx.this.tapped:
            return self._plan_tapping_source(mana) is not None
        if PaysLifeForMana in self.ctx.game.index.keys:
            return self._can_pay_with_life(mana, self._life_for_mana())
        return self._planner(mana).can_pay(mana)

    def _life_for_mana(self) -> int:
        return max(0, most_for_life(self.ctx) - self._life_owed())

    def _can_pay_with_life(self, mana: str, life: int) -> bool:
        return self._planner(mana).with_floating(mix_of([("C", life)])).can_pay(mana)

    def _planner(self, mana: str) -> Planner[Use]:
        ctx, cost = self.ctx, self.cost
        if not self.resolving and (able := helpers(ctx)):
            return helped_planner(ctx, self._purchase(mana), able, self.preferred)
        return planner(ctx, partial(self._purchase, mana), ctx.source if cost.taps or cost.untaps else None)

    def _purchase(self, total: str) -> Purchase:
        """Symbols that any mana may pay are still not generic."""
        symbols = self.cost.mana if self.spends or SpendsAsAny in self.ctx.game.index.keys else total
        return Purchase(self.resolving, self.cost.mana, symbols, self.action)

    def _plan_tapping_source(self, mana: str) -> Plan[Use] | None:
        """An untapped permanent can pay {Q} if it is first tapped for mana (CR 601.2g)."""
        ctx = self.ctx
        others = supplies(ctx, self._purchase(mana))
        own = others.pop(ctx.source, None)
        for option, use in zip(own.yields, own.uses, strict=True) if own else ():
            if use.entry and use.entry.node.cost.taps and not option.cost:
                floating = as_mix(self._pool(mana)) + option.mana
                if plan := Planner(floating, list(others.values())).plan(mana):
                    return replace(plan, uses=[use, *plan.uses])
        return None

    def _pool(self, total: str) -> list[Mana]:
        return spendable_pool(self.ctx, self._purchase(total))

    def pay(self, *, quietly: bool = False) -> Procedure[None]:
        """Mana abilities first, then the costs. Raises Reversal if some part cannot be paid (CR 601.2h)."""
        if self.cost.discounts:
            yield from self._take_discounts()
        ctx, cost, game = self.ctx, self.cost, self.ctx.game
        if cost.actions:
            yield from self._tap_what_is_to_untap()
        totals, lives = (yield from self._announce_life()) if self._may_take_mana else ([""], 0)
        if (mana := self._choose_total(totals)) and not self.resolving and (able := helpers(ctx)):
            text, most = "Choose what is to help pay. More is used only if your mana falls short.", printed_value(mana)
            self.preferred = yield from choose_entities(
                game, ctx.you, list(able), 0, most, text, ctx.source, purpose=Purpose.PAYMENT, depends_on=PUBLIC
            )
        if mana and PaysLifeForMana in game.index.keys and (most := min(self._life_for_mana(), printed_value(mana))):
            least = bisect_left(range(most), True, key=partial(self._can_pay_with_life, mana))
            yield from pay_life_for_mana(game, ctx.you, least, most)
        mana, helping = (yield from self._activate_mana_abilities(totals, quietly)) if mana else ("", [])
        if tapped := [use.source for use in helping if game.state.object(use.source).zone is Zone.BATTLEFIELD]:
            tap(game, tapped)
            ctx.bind(Slot.CONVOKED, tapped)
        if delved := [use.source for use in helping if game.state.object(use.source).zone is Zone.GRAVEYARD]:
            yield from move(game, [ZoneChange(id, Zone.EXILE, rule="702.66a") for id in delved])
            ctx.bind(Slot.DELVED, delved)
        if cost.taps or cost.untaps:
            source = game.state.objects.get(ctx.source)
            if source is None or source.tapped is cost.taps:
                raise Reversal
            if cost.taps:
                tap(game, [source.id])
            else:
                yield from perform(game, [Untap(source.id)])
        if mana:
            yield from spend(ctx, self._pool(mana), mana, sum((use.wishes[0] for use in helping), NO_MANA))
        if self.x_colors[1:]:
            self._note_symbols_besides_x(mana, sum((use.wishes[0] for use in helping), NO_MANA), lives)
        if lives:
            if 2 * lives > self._spare_life():
                raise Reversal
            ctx.bind_number(Quantity.PAID_WITH_LIFE, lives)
            yield from pay_life(game, {ctx.you: 2 * lives}, "107.4f")
        if not (lives or cost.actions):
            return
        paid = 2 * lives + self._life_owed()
        if paid and not self.resolving and being_activated(ctx) and game.state.is_mentioned("paid to activate"):
            ctx.bind_number(Quantity.LIFE_PAID, paid)
        for action in in_paying_order(cost.actions):
            if not action.possible(ctx):
                raise Reversal
            yield from action.resolve(ctx)

    def _tap_what_is_to_untap(self) -> Procedure[None]:
        """CR 601.2g: mana abilities come first, so what is tapped for mana can be untapped as a cost."""
        ctx, text = self.ctx, "Choose what to tap for mana, so as to untap it."
        for action in self.cost.actions:
            if isinstance(action, UntapEffect) and (count := shortfall(action, ctx)):
                if len(able := to_tap_first(action, ctx)) < count:
                    raise Reversal
                for id in (
                    yield from choose_entities(
                        ctx.game, ctx.you, list(able), count, count, text, ctx.source, depends_on=PUBLIC
                    )
                ):
                    yield from activate_mana_ability(ctx.game, able[id], ctx.you)

    def _note_symbols_besides_x(self, paid: str, help: Mix, lives: int) -> None:
        """The colored symbols that took mana, which was then not spent on X. One that any mana could pay is {1}."""
        owed = "".join(f"{{{color}}}" * max(0, symbols(paid).count(color) - help.count(color)) for color in COLORS)
        if not (owed or help or self.colored_less):
            owed = "{1}" * (sum(symbol in COLORS for symbol in symbols(self.cost.mana)) - lives)
        self.ctx.note(WordChosen(WordKind.MANA, owed))

    def _announce_life(self) -> Procedure[tuple[list[str], int]]:
        """CR 601.2b. Returns the totals that are left to pay, and the number of symbols paid with life."""
        mana, lives = yield from self._offer_life(self.cost.mana, 0, self._can_announce)
        totals = self._totals(mana)
        if any("/P" in total for total in totals):
            total, lives = yield from self._offer_life(self._choose_total(totals), lives, self._can_settle)
            totals = [total]
        return totals, lives

    def _offer_life(self, mana: str, lives: int, can_pay: Callable[[str, int], bool]) -> Procedure[tuple[str, int]]:
        ctx = self.ctx
        while "/P" in mana and (most := self._spare_life() // 2 - lives) > 0:
            symbol = next(symbol for symbol in symbols(mana) if symbol.endswith("/P"))
            with_life, with_mana = swapped(mana, symbol, ""), swapped(mana, symbol, symbol.removesuffix("/P"))
            question = f"Pay 2 life for {{{symbol}}}?"
            if not can_pay(with_mana, most) or (yield from confirm(ctx.game, ctx.you, question, ctx.source)):
                mana, lives = with_life, lives + 1
            else:
                mana = with_mana
        return mana.replace("/P", ""), lives

    def _activate_mana_abilities(self, totals: list[str], quietly: bool) -> Procedure[tuple[str, list[Use]]]:
        """Nothing is sacrificed and no life is paid unasked. Returns the total that is to be paid, and the helpers
        that are to pay what mana does not."""
        ctx, game, seat = self.ctx, self.ctx.game, self.ctx.you
        while True:
            if (plan := self.plan(mana := self._choose_total(totals))) is None:
                raise Reversal
            if quietly or not plan.uses or not (plan.costly or game.state.stops(seat).confirm_payment):
                break
            able = (entry for entry in mana_abilities(game, seat) if not entry.node.as_instant)
            offered = [entry for entry in able if mana_bill(game, entry, seat).payable()]
            prompt = ChooseAction(
                tuple(map(mana_action, offered)),
                mana,
                tuple(use.source for use in plan.uses),
                seat=seat,
                purpose=Purpose.PAYMENT,
                text=f"Pay {mana}.",
                source=ctx.source,
            )
            picks = yield from ask_once(game, prompt)
            if picks == ():
                break
            if picks:
                yield from activate_mana_ability(game, offered[picks[0]], seat)
        # Those that sacrifice or tap something else go last, when it has been tapped for its own mana.
        in_order = any(use.entry and use.entry.node.cost.mana for use in plan.uses)
        for use in sorted(plan.uses, key=lambda use: not in_order and bool(use.entry and use.entry.node.cost.actions)):
            if use.entry:
                yield from activate_mana_ability(game, use.entry, seat, list(use.wishes))
        return mana, [use for use in plan.uses if not use.entry]


def _spills(reduction: tuple[CostChange, int]) -> bool:
    """Those that can also take off generic mana are best applied last (CR 601.2f)."""
    return not reduction[0].only_colored


def _discounting(ctx: Context, objects: Sequence[ObjectId]) -> Context:
    ctx.bind(Slot.DISCOUNTING, objects)
    return ctx


def mana_action(entry: InForce[Activated]) -> Action:
    return Action(ActionKind.MANA, entry.source, entry.node.text, entry.node.keyword)


def mana_bill(game: Game, entry: InForce[Activated], seat: Seat) -> Bill:
    ctx = game.context(entry.source, seat, text=entry.line)
    return Bill(ctx, *price(ctx, entry.node))


def activate_mana_ability(
    game: Game, entry: InForce[Activated], seat: Seat, wishes: list[Mix] | None = None
) -> Procedure[None]:
    """CR 605.3: it resolves at once, and so do the mana abilities that it triggers (CR 605.4a)."""
    state, ability = game.state, entry.node
    if entry.source not in state.objects:
        raise Reversal
    ctx = game.context(entry.source, seat, text=ability.text)
    bill = Bill(ctx, *price(ctx, ability))
    if bill.has_x:
        yield from bill.announce_x()
    yield from with_draws_face_down(game, bill.pay(quietly=wishes is not None))
    ctx.wishes, ctx.tapped_for_mana = wishes, ability.cost.taps
    with game.because(game.emit(AbilityActivated(entry.source, seat, ability.text))):
        yield from ability.script.effect.resolve(ctx)
    for trigger in list(state.triggers.values()):
        triggered = game.triggered(trigger.text, trigger.clause)
        if is_mana_trigger(triggered) and trigger.object in state.triggers:
            game.emit(TriggerDropped(trigger.object, cause=trigger.n, rule="605.4a"))
            ctx = game.context(trigger.source, trigger.player, trigger.bindings, trigger.text)
            ctx.wishes, ctx.recipient = wishes, seat
            with game.because(trigger.n):
                yield from triggered.script.effect.resolve(ctx)
