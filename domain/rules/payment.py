"""Paying costs (CR 118, 601.2g-h), and the mana abilities that are activated to do so (CR 605)."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, islice

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.amounts import X
from domain.abilities.context import Context
from domain.abilities.kinds import Activated, Cost, Discount, ManaSource, Script
from domain.abilities.mana_cost import printed_value, spelled, symbols, totalled
from domain.abilities.node import Filter
from domain.abilities.permissions import PaysLifeFor, SpendsAsAny
from domain.abilities.selectors import chooses_in_secret
from domain.events.objects import Untapped
from domain.events.players import ManaSpent
from domain.events.stack import AbilityActivated, TriggerDropped
from domain.events.terms import MANA_TYPES, CardType, ObjectId, Purpose, Seat, Zone
from domain.events.values import Mana, Note
from domain.rules.bounds import MOST_X
from domain.rules.choices import ask_once, choose_entities, choose_number, choose_option, confirm
from domain.rules.game import Game
from domain.rules.index import InForce
from domain.rules.life import LoseLife, payable
from domain.rules.mana import is_mana_trigger
from domain.rules.permanents import tap
from domain.rules.planner import Plan, Planner
from domain.rules.prompts import Action, ActionKind, ChooseAction, Procedure
from domain.rules.proposals import perform
from domain.rules.reversal import Reversal
from domain.rules.supplies import Use, helped_planner, helpers, letters, mana_abilities, planner, spendable, supplies
from domain.rules.targets import has_targets
from domain.rules.usability import cost_change
from domain.rules.zones import Move, move

_MOST_MANA_VALUE = 16
PHYREXIAN, DELVED, CONVOKED = "symbols paid with life", "exiled to pay", "tapped to pay"
"""What a payment notes."""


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

    @property
    def mana(self) -> str:
        ctx, change = self.ctx, self.generic_change
        for discount in self.cost.discounts:
            change -= sum(list(self._worth(discount).values())[: discount.most.value(ctx)])
        mana = totalled(self.cost.mana, ctx.bindings.x, change)
        if self.x_colors and (colored := max(0, ctx.bindings.x + min(0, change))):
            mana = totalled(mana, 0, -colored) + f"{{{'/'.join(self.x_colors)}}}" * colored
        if self.least:
            mana = totalled(mana, 0, max(0, self.least - printed_value(mana)))
        keys = ctx.game.index.keys
        return self._loosened(mana) if self.spends or SpendsAsAny in keys or PaysLifeFor in keys else mana

    def _loosened(self, mana: str) -> str:
        ctx = self.ctx
        for life, _ in ctx.game.rules(PaysLifeFor, ctx.you):
            mana = life.loosened(mana)
        for rule, theirs in ctx.game.rules(SpendsAsAny, ctx.you, ctx.state):
            if rule.on is None or (not self.resolving and rule.on.includes(ctx.source, theirs)):
                mana = rule.loosened(mana)
        return self.spends.loosened(mana) if self.spends else mana

    def _worth(self, discount: Discount, *, all_of_them: bool = False) -> dict[ObjectId, int]:
        """What each candidate takes off, the greatest first. A forecast counts on a source of mana only for its
        mana."""
        ctx = self.ctx
        ids = [id for id in discount.among.select(ctx) if id != ctx.source or not self.cost.taps]
        ids = [id for id in ids if all_of_them or discount.least or not ctx.game.index.of(id, ManaSource)]
        return dict(sorted(((id, max(0, ctx.measure(discount.each, id))) for id in ids), key=lambda pair: -pair[1]))

    def _take_discounts(self) -> Procedure[None]:
        """Their objects are used at once, so that no mana is planned with them."""
        ctx = self.ctx
        while self.cost.discounts:
            discount, *rest = self.cost.discounts
            worth, change = self._worth(discount, all_of_them=True), self.generic_change
            self.cost, most = replace(self.cost, discounts=tuple(rest)), discount.most.value(ctx)
            totals = list(accumulate(list(worth.values())[:most], initial=0))
            enough = (n for n, total in enumerate(totals) if replace(self, generic_change=change - total).payable())
            least, secret = max(discount.least, next(enough, 0)), Zone.HAND in discount.among.zones
            chosen = yield from choose_entities(
                ctx.game, ctx.you, list(worth), least, most, discount.words, ctx.source, harmful=True, secret=secret
            )
            self.generic_change -= sum(worth[id] for id in chosen)
            ctx.note(Note("discounting", tuple(chosen)))
            yield from discount.action.resolve(ctx)

    def payable(self) -> bool:
        ctx, cost = self.ctx, self.cost
        if cost.actions and not all(action.possible(ctx) for action in cost.actions):
            return False
        if cost.discounts and any(len(self._worth(each)) < each.least for each in cost.discounts):
            return False
        if not (mana := self.mana):
            return not cost.untaps or ctx.this.tapped
        if "/P" not in mana:
            return self._can_pay(mana)
        life = payable(ctx.game, ctx.you, as_cost=not self.resolving)
        return any(2 * lives <= life and self._can_pay(rest) for rest, lives in _phyrexian_ways(mana))

    def most_x(self) -> int:
        low, high = 0, 1
        while high <= MOST_X and self._with_x(high).payable():
            low, high = high, min(2 * high, MOST_X + 1)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._with_x(middle).payable() else (low, middle)
        return low

    def exact_xs(self) -> list[int]:
        """For a cost such as "exile a card with mana value X", which a lower X does not make easier to pay."""
        exact = any(isinstance(node, Filter) and node.contains(X) for node in self.cost.walk())
        return [x for x in range(_MOST_MANA_VALUE + 1) if self._with_x(x).payable()] if exact else []

    def _with_x(self, x: int) -> "Bill":
        return replace(self, ctx=self.ctx.with_x(x))

    def announce_x(
        self, script: Script | None = None, itself: ObjectId | None = None, most: int | None = None
    ) -> Procedure[None]:
        """CR 107.3a. Values at either end of the range that would leave nothing to target are not offered."""
        ctx = self.ctx
        if "{X}" in self.cost.mana or (self.cost.actions and self.cost.contains(X)):
            values: Sequence[int] = self.exact_xs() or range(self.most_x() + 1)[: None if most is None else most + 1]
            if script and not (values := [x for x in values if x >= script.least_x]):
                raise Reversal
            if script and any(target.contains(X) for target in script.targets):
                values = [x for x in values if has_targets(ctx.with_x(x), script, itself)] or values
            tells = chooses_in_secret(self.cost, ctx)
            x = yield from choose_number(
                ctx.game, ctx.you, values[0], values[-1], "Choose X.", ctx.source, secret=tells
            )
            ctx.bindings = replace(ctx.bindings, x=x)

    def plan(self, mana: str) -> Plan[Use] | None:
        """What paying that mana would use."""
        if self.cost.untaps and not self.ctx.this.tapped:
            return self._plan_tapping_source(mana)
        if self.preferred:
            return self._planner().plan(mana)
        state, seat = self.ctx.state, self.ctx.you
        cards = state.players[seat].hand if state.players[seat].stops.spare_colors else ()
        faces = [state.objects[id].now for id in cards if id != self.ctx.source]
        faces.sort(key=lambda face: (CardType.INSTANT not in face.types, -printed_value(face.mana_cost), face.name))
        return self._planner().best(mana, [face.mana_cost for face in faces if face.mana_cost])

    def _can_pay(self, mana: str) -> bool:
        if self.cost.untaps and not self.ctx.this.tapped:
            return self._plan_tapping_source(mana) is not None
        return self._planner().can_pay(mana)

    def _planner(self) -> Planner[Use]:
        ctx, cost = self.ctx, self.cost
        if not self.resolving and (able := helpers(ctx)):
            return helped_planner(ctx, able, self.preferred)
        return planner(ctx, resolving=self.resolving, keep=ctx.source if cost.taps or cost.untaps else None)

    def _plan_tapping_source(self, mana: str) -> Plan[Use] | None:
        """An untapped permanent can pay {Q} if it is first tapped for mana (CR 601.2g)."""
        ctx = self.ctx
        others = supplies(ctx, resolving=self.resolving)
        own = others.pop(ctx.source, None)
        for option, use in zip(own.yields, own.uses, strict=True) if own else ():
            if use.entry and use.entry.node.cost.taps and not option.cost:
                floating = letters(self._pool()) + option.mana
                if plan := Planner(floating, list(others.values())).plan(mana):
                    return replace(plan, uses=[use, *plan.uses])
        return None

    def _pool(self) -> list[Mana]:
        pool = self.ctx.state.players[self.ctx.you].pool
        return [mana for mana in pool if spendable(self.ctx, mana.restriction, mana.source, resolving=self.resolving)]

    def pay(self, *, quietly: bool = False) -> Procedure[None]:
        """Mana abilities first, then the costs. Raises Reversal if some part cannot be paid (CR 601.2h)."""
        yield from self._take_discounts()
        ctx, cost, game = self.ctx, self.cost, self.ctx.game
        mana, lives = yield from self._announce_phyrexian()
        if mana and not self.resolving and (able := helpers(ctx)):
            text, most = "Choose what is to help pay. More is used only if your mana falls short.", printed_value(mana)
            self.preferred = yield from choose_entities(
                game, ctx.you, list(able), 0, most, text, ctx.source, purpose=Purpose.PAYMENT
            )
        helping = (yield from self._activate_mana_abilities(mana, quietly)) if mana else []
        if tapped := [use.source for use in helping if game.state.object(use.source).zone is Zone.BATTLEFIELD]:
            tap(game, tapped)
            ctx.note(Note(CONVOKED, tuple(tapped)))
        if delved := [use.source for use in helping if game.state.object(use.source).zone is Zone.GRAVEYARD]:
            yield from move(game, [Move(id, Zone.EXILE, rule="702.66a") for id in delved])
            ctx.note(Note(DELVED, tuple(delved)))
        if cost.taps or cost.untaps:
            source = game.state.objects.get(ctx.source)
            if source is None or source.tapped is cost.taps:
                raise Reversal
            if cost.taps:
                tap(game, [source.id])
            else:
                game.emit(Untapped(source.id))
        if mana:
            yield from self._spend(mana, "".join(use.wishes[0] for use in helping))
        if lives:
            ctx.note(Note(PHYREXIAN, number=lives))
            yield from perform(game, [LoseLife(ctx.you, 2 * lives, rule="107.4f")])
        for action in cost.actions:
            if not action.possible(ctx):
                raise Reversal
            yield from action.resolve(ctx)

    def _announce_phyrexian(self) -> Procedure[tuple[str, int]]:
        """CR 601.2b."""
        mana, lives, ctx = self.mana, 0, self.ctx
        while "/P" in mana:
            symbol = next(f"{{{symbol}}}" for symbol in symbols(mana) if symbol.endswith("/P"))
            life = payable(ctx.game, ctx.you, as_cost=not self.resolving) - 2 * lives
            with_life, with_mana = mana.replace(symbol, "", 1), mana.replace(symbol, symbol.replace("/P", ""), 1)
            must = not any(2 * n <= max(life, 0) and self._can_pay(rest) for rest, n in _phyrexian_ways(with_mana))
            if life >= 2 and (must or (yield from confirm(ctx.game, ctx.you, f"Pay 2 life for {symbol}?", ctx.source))):
                mana, lives = with_life, lives + 1
            else:
                mana = with_mana
        return mana, lives

    def _activate_mana_abilities(self, mana: str, quietly: bool) -> Procedure[list[Use]]:
        """Nothing is sacrificed and no life is paid unasked. Returns the helpers that are to pay the rest."""
        ctx, game, seat = self.ctx, self.ctx.game, self.ctx.you
        while True:
            if (plan := self.plan(mana)) is None:
                raise Reversal
            if quietly or not plan.uses or not (plan.costly or game.state.players[seat].stops.confirm_payment):
                break
            able = (entry for entry in mana_abilities(game, seat) if not entry.node.as_instant)
            offered = [entry for entry in able if mana_bill(game, entry).payable()]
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
        return [use for use in plan.uses if not use.entry]

    def _spend(self, mana: str, help: str) -> Procedure[None]:
        ctx = self.ctx
        pool = sorted(self._pool(), key=lambda unit: not (unit.restriction or unit.rider))
        plan: Plan[Use] | None = Planner(help + letters(pool), ()).plan(mana)
        if plan is None:
            raise Reversal
        spent = []
        for letter in plan.pips_paid:
            if letter in help:
                help = help.replace(letter, "", 1)
            else:
                spent.append(pool.pop(letters(pool).index(letter)))
        plan = replace(plan, generic=max(0, plan.generic - len(help)))
        types = "".join(unit.type for unit in pool)
        ways = [types] if len(types) == plan.generic else list(islice(_ways_to_take(types, plan.generic), 50))
        text = f"Pay the {{{plan.generic}}} of {mana} with:"
        way = ways[
            (yield from choose_option(ctx.game, ctx.you, list(map(spelled, ways)), text, ctx.source, Purpose.MANA))
        ]
        spent += [pool.pop([unit.type for unit in pool].index(type)) for type in way]
        if spent:
            ctx.game.emit(ManaSpent(ctx.you, tuple(spent), ctx.source))


def _ways_to_take(types: str, count: int) -> Iterator[str]:
    """Every different handful of that many, colorless first."""
    if not count:
        yield ""
    elif types:
        type = max(types, key=MANA_TYPES.index)
        rest = types.replace(type, "")
        for taken in range(min(count, types.count(type)), max(0, count - len(rest)) - 1, -1):
            yield from (type * taken + more for more in _ways_to_take(rest, count - taken))


def _phyrexian_ways(mana: str) -> Iterator[tuple[str, int]]:
    """The mana left to pay, with the number of symbols paid with life."""
    phyrexian = [symbol for symbol in symbols(mana) if symbol.endswith("/P")] if "/P" in mana else ()
    for lives in range(len(phyrexian) + 1):
        for chosen in dict.fromkeys(combinations(phyrexian, lives)):
            rest = mana
            for symbol in chosen:
                rest = rest.replace(f"{{{symbol}}}", "", 1)
            yield rest.replace("/P", ""), lives


def mana_action(entry: InForce[Activated]) -> Action:
    return Action(ActionKind.MANA, entry.source, entry.node.text, entry.node.keyword)


def mana_bill(game: Game, entry: InForce[Activated]) -> Bill:
    change, least = cost_change(ctx := entry.context(game), entry.node)
    return Bill(ctx, entry.node.cost, change, least)


def activate_mana_ability(
    game: Game, entry: InForce[Activated], seat: Seat, wishes: list[str] | None = None
) -> Procedure[None]:
    """CR 605.3: it resolves at once, and so do the mana abilities that it triggers (CR 605.4a)."""
    state, ability = game.state, entry.node
    if entry.source not in state.objects:
        raise Reversal
    ctx = game.context(entry.source, seat, text=ability.text)
    change, least = cost_change(ctx, ability)
    bill = Bill(ctx, ability.cost, change, least)
    yield from bill.announce_x()
    yield from bill.pay(quietly=wishes is not None)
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
