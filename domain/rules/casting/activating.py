"""Activating abilities (CR 602)."""

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.aiming import depends_on_targets
from domain.abilities.amounts import X
from domain.abilities.casting_restrictions import ActivationCostChange
from domain.abilities.context import Context
from domain.abilities.kinds import Activated, Cost
from domain.abilities.mana_cost import reduced
from domain.abilities.relations import ArrivedThisTurn
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason
from domain.engine.index import InForce
from domain.engine.prompts import Action, ActionKind, Procedure
from domain.engine.reversal import Reversal
from domain.engine.secrecy import PUBLIC
from domain.events.facts import WordKind
from domain.events.stack import AbilityActivated, AbilityAnnounced
from domain.events.terms import Seat
from domain.mechanics.trading import with_mana_known
from domain.rules.casting.activation_costs import offered_costs, price
from domain.rules.casting.aims import aims
from domain.rules.casting.castability import NO_TARGETS, UNPAYABLE
from domain.rules.casting.riders import of_mana
from domain.rules.casting.values_of_x import telling
from domain.rules.mana.payment import Bill, activate_mana_ability, mana_action
from domain.rules.stack.granters import note_granter
from domain.rules.stack.targets import (
    announce_modes,
    announce_targets,
    become_targets,
    has_targets,
    record_choices,
)
from domain.rules.zones.revealing_draws import with_draws_face_down
from domain.rules.zones.visibility import keep_revealed


class Activation(Struct, frozen=True):
    seat: Seat
    entry: InForce[Activated]

    @property
    def action(self) -> Action:
        ability = self.entry.node
        if ability.is_mana_ability:
            return mana_action(self.entry)
        return Action(ActionKind.ACTIVATE, self.entry.source, ability.text, ability.keyword)

    def reason(self, game: Game) -> IllegalReason | None:
        """Once it may be activated at all."""
        ctx, ability = self._context(game), self.entry.node
        if not (bill := self._bill(ctx)).payable_with_some_x() and not self._is_payable_otherwise(ctx):
            return UNPAYABLE
        script = ability.script
        if not (bill.has_x and (script.limits_on_x or any(target.contains(X) for target in script.targets))):
            return None if has_targets(ctx, script) else NO_TARGETS
        if not (values := [x for x in telling(ctx.state, bill.xs()) if script.allows_x(ctx, x)]):
            return UNPAYABLE
        return None if any(has_targets(ctx.with_x(x), script) for x in values) else NO_TARGETS

    def bill(self, game: Game) -> Bill:
        return self._bill(self._context(game))

    def _context(self, game: Game) -> Context:
        """Whoever activates an ability controls it (CR 602.2a)."""
        note_granter(ctx := game.context(self.entry.source, self.seat, text=self.entry.line), self.entry, Activated)
        return ctx

    def _bill(self, ctx: Context, instead: Cost | None = None) -> Bill:
        ability = self.entry.node
        cost, change, least = price(ctx, ability, with_mana_known(instead or ability.cost, ctx))
        change -= ability.discount.value(ctx) if ability.discount else 0
        if ability.free_if and ability.free_if.holds(ctx):
            cost = replace(cost, mana=reduced(cost.mana, ability.cost.mana))
        if ability.powers_up and ArrivedThisTurn().test(ctx.this, ctx):
            cost = replace(cost, mana=reduced(cost.mana, ctx.this.now.mana_cost))
        color = ctx.chosen(WordKind.COLOR) or "nothing" if ability.in_chosen_color else ""
        return Bill(ctx, cost, change, least, x_colors=ability.x_colors, only_color=color)

    def _is_payable_otherwise(self, ctx: Context) -> bool:
        costs = offered_costs(ctx, self.entry.node).values()
        return self._is_cheaper_at_some_target(ctx) or any(self._bill(ctx, cost).payable() for cost in costs)

    def _is_cheaper_at_some_target(self, ctx: Context) -> bool:
        ability = self.entry.node
        may_be = ActivationCostChange in ctx.game.index.keys or (
            ability.discount and depends_on_targets(ability.discount)
        )
        return bool(may_be) and any(self._bill(aim).payable() for aim in aims(ctx, ability.script, None))

    def _announce_cost(self, ctx: Context) -> Procedure[Cost | None]:
        """None is its own."""
        offered = offered_costs(ctx, self.entry.node)
        ways: dict[str, Cost | None] = {words: it for words, it in offered.items() if self._bill(ctx, it).payable()}
        if not ways:
            return None
        if self._bill(ctx).payable_with_some_x() or self._is_cheaper_at_some_target(ctx):
            ways["Pay its own cost"] = None
        pick = yield from choose_option(
            ctx.game, self.seat, list(ways), "Choose the cost.", ctx.source, depends_on=PUBLIC
        )
        return list(ways.values())[pick]

    def take(self, game: Game) -> Procedure[None]:
        if self.entry.node.is_mana_ability:
            return activate_mana_ability(game, self.entry, self.seat)
        return with_draws_face_down(game, self._activate(game))

    def _activate(self, game: Game) -> Procedure[None]:
        """CR 602.2."""
        ability, source, seat = self.entry.node, self.entry.source, self.seat
        id = game.state.next_id
        with game.because(announced := game.emit(AbilityAnnounced(id, source, seat, ability.text))):
            note_granter(ctx := game.context(source, seat, text=ability.text), self.entry, Activated)
            bill = self._bill(ctx, instead := (yield from self._announce_cost(ctx)))
            yield from announce_modes(ctx, ability.script, id)
            yield from bill.announce_x(ability.script, id)
            if not (yield from announce_targets(ctx, ability.script, id)):
                raise Reversal
            yield from self._bill(ctx, instead).pay()
            if not record_choices(ctx, id):
                raise Reversal
            keep_revealed(game, id, forecast=ability.text.startswith("Forecast"))
            with game:
                game.emit(AbilityActivated(source, seat, ability.text, id, ability.keyword))
                become_targets(ctx, ability.script, id)
            for rider in of_mana(game, source, announced):
                yield from rider.follow(game, id)
