"""Paying costs (CR 118, 601.2g-h), and the mana abilities that are activated to do so (CR 605)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.amounts import X
from domain.abilities.context import Context
from domain.abilities.kinds import Activated, Cost, Script
from domain.abilities.mana_cost import printed_value, spelled, symbols, totalled
from domain.abilities.selectors import chooses_in_secret
from domain.events.objects import Untapped
from domain.events.players import ManaSpent
from domain.events.stack import AbilityActivated, TriggerDropped
from domain.events.terms import MANA_TYPES, ObjectId, Purpose, Seat, Zone
from domain.events.values import Mana
from domain.rules.choices import ask_once, choose_entities, choose_number, choose_option, confirm
from domain.rules.game import Game
from domain.rules.index import InForce
from domain.rules.life import LoseLife
from domain.rules.mana import is_mana_trigger
from domain.rules.permanents import tap
from domain.rules.planner import Plan, Planner
from domain.rules.prompts import Action, ActionKind, ChooseAction, Procedure
from domain.rules.proposals import perform
from domain.rules.reversal import Reversal
from domain.rules.supplies import Use, helped_planner, helpers, letters, mana_abilities, planner, spendable, supplies
from domain.rules.targets import has_targets
from domain.rules.zones import Move, move

MOST_X = 10_000


class Bill(Struct):
    """A total cost (CR 601.2f), for the context's first actor to pay. X is read from the context."""

    ctx: Context
    cost: Cost
    generic_change: int = 0
    least: int = 0
    resolving: bool = False
    preferred: Sequence[ObjectId] = ()
    """What the player picked to help pay."""

    @property
    def mana(self) -> str:
        mana = totalled(self.cost.mana, self.ctx.bindings.x, self.generic_change)
        return totalled(mana, 0, max(0, self.least - printed_value(mana))) if self.least else mana

    def payable(self) -> bool:
        ctx, cost = self.ctx, self.cost
        if not all(action.possible(ctx) for action in cost.actions):
            return False
        if not self.mana:
            return not cost.untaps or ctx.this.tapped
        life = ctx.state.players[ctx.you].life
        return any(2 * lives <= max(life, 0) and self._plan(mana) for mana, lives in _phyrexian_ways(self.mana))

    def most_x(self) -> int:
        low, high = 0, 1
        while high < MOST_X and self._with_x(high).payable():
            low, high = high, min(2 * high, MOST_X)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._with_x(middle).payable() else (low, middle)
        return low

    def _with_x(self, x: int) -> "Bill":
        return replace(self, ctx=self.ctx.with_x(x))

    def announce_x(
        self, script: Script | None = None, itself: ObjectId | None = None, most: int | None = None
    ) -> Procedure[None]:
        """CR 107.3a. Values at either end of the range that would leave nothing to target are not offered."""
        ctx = self.ctx
        if "{X}" in self.cost.mana or (self.cost.actions and self.cost.contains(X)):
            values: Sequence[int] = range(self.most_x() + 1)[: None if most is None else most + 1]
            if script and any(target.contains(X) for target in script.targets):
                values = [x for x in values if has_targets(ctx.with_x(x), script, itself)] or values
            tells = chooses_in_secret(self.cost, ctx)
            x = yield from choose_number(
                ctx.game, ctx.you, values[0], values[-1], "Choose X.", ctx.source, secret=tells
            )
            ctx.bindings = replace(ctx.bindings, x=x)

    def _plan(self, mana: str) -> Plan[Use] | None:
        ctx, cost = self.ctx, self.cost
        if cost.untaps and not ctx.this.tapped:
            return self._plan_tapping_source(mana)
        if not self.resolving and (able := helpers(ctx)):
            return helped_planner(ctx, able, self.preferred).plan(mana)
        return planner(ctx, resolving=self.resolving, keep=ctx.source if cost.taps or cost.untaps else None).plan(mana)

    def _plan_tapping_source(self, mana: str) -> Plan[Use] | None:
        """An untapped permanent can pay {Q} if it is first tapped for mana (CR 601.2g)."""
        ctx = self.ctx
        others = supplies(ctx, resolving=self.resolving)
        own = others.pop(ctx.source, None)
        for option, use in zip(own.yields, own.uses, strict=True) if own else ():
            if use.entry and use.entry.node.cost.taps and not option.cost:
                floating = letters(self._pool()) + option.mana
                if plan := Planner(floating, list(others.values())).plan(mana):
                    return plan._replace(uses=[use, *plan.uses])
        return None

    def _pool(self) -> list[Mana]:
        pool = self.ctx.state.players[self.ctx.you].pool
        return [mana for mana in pool if spendable(self.ctx, mana.restriction, mana.source, resolving=self.resolving)]

    def pay(self, *, quietly: bool = False) -> Procedure[None]:
        """Mana abilities first, then the costs. Raises Reversal if some part cannot be paid (CR 601.2h)."""
        ctx, cost, game = self.ctx, self.cost, self.ctx.game
        mana, lives = yield from self._announce_phyrexian()
        if mana and not self.resolving and (able := helpers(ctx)):
            text, most = "Choose what is to help pay. More is used only if your mana falls short.", printed_value(mana)
            self.preferred = yield from choose_entities(
                game, ctx.you, list(able), 0, most, text, ctx.source, purpose=Purpose.PAYMENT
            )
        helping = (yield from self._activate_mana_abilities(mana, quietly)) if mana else []
        tap(game, [use.source for use in helping if game.state.object(use.source).zone is Zone.BATTLEFIELD])
        if delved := [use.source for use in helping if game.state.object(use.source).zone is Zone.GRAVEYARD]:
            yield from move(game, [Move(id, Zone.EXILE, rule="702.66a") for id in delved])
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
            life = ctx.state.players[ctx.you].life - 2 * lives
            with_life, with_mana = mana.replace(symbol, "", 1), mana.replace(symbol, symbol.replace("/P", ""), 1)
            must = not any(2 * n <= max(life, 0) and self._plan(rest) for rest, n in _phyrexian_ways(with_mana))
            if life >= 2 and (must or (yield from confirm(ctx.game, ctx.you, f"Pay 2 life for {symbol}?", ctx.source))):
                mana, lives = with_life, lives + 1
            else:
                mana = with_mana
        return mana, lives

    def _activate_mana_abilities(self, mana: str, quietly: bool) -> Procedure[list[Use]]:
        """Nothing is sacrificed and no life is paid unasked. Returns the helpers that are to pay the rest."""
        ctx, game, seat = self.ctx, self.ctx.game, self.ctx.you
        while True:
            if (plan := self._plan(mana)) is None:
                raise Reversal
            if quietly or not plan.uses or not (plan.costly or game.state.players[seat].stops.confirm_payment):
                break
            offered = [entry for entry in mana_abilities(game, seat) if mana_bill(game, entry).payable()]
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
        pool = sorted(self._pool(), key=lambda unit: not unit.restriction)
        if (plan := Planner[Use](help + letters(pool), ()).plan(mana)) is None:
            raise Reversal
        spent = []
        for letter in plan.pips_paid:
            if letter in help:
                help = help.replace(letter, "", 1)
            else:
                spent.append(pool.pop(letters(pool).index(letter)))
        plan = plan._replace(generic=max(0, plan.generic - len(help)))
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
    return Bill(entry.context(game), entry.node.cost)


def activate_mana_ability(
    game: Game, entry: InForce[Activated], seat: Seat, wishes: list[str] | None = None
) -> Procedure[None]:
    """CR 605.3: it resolves at once, and so do the mana abilities that it triggers (CR 605.4a)."""
    state, ability = game.state, entry.node
    if entry.source not in state.objects:
        raise Reversal
    ctx = game.context(entry.source, seat, text=ability.text)
    bill = Bill(ctx, ability.cost)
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
