"""Unspent mana: counting it, doubling it, and what happens when it would be lost (CR 106.4)."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.effects.flow import By, as_players
from domain.abilities.kinds import Activated
from domain.abilities.mana_mix import Mix, mix, mix_of
from domain.abilities.node import Amount, Effect, Match, Pattern, Selector
from domain.abilities.scripts import ManaEffect
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Option, Procedure
from domain.engine.reversal import attempt
from domain.engine.secrecy import PUBLIC
from domain.events.base import Event
from domain.events.mana import by_type, merged, total
from domain.events.players import ManaAdded
from domain.events.slots import Quantity, Slot
from domain.events.stack import AbilityActivated, AbilityTriggered, TriggerDropped
from domain.events.terms import Seat
from domain.events.values import Mana
from domain.rules.mana.available import mana_abilities
from domain.rules.mana.losing import lose_mana
from domain.rules.mana.payment import activate_mana_ability, mana_bill
from domain.rules.mana.producing import outcomes, produce


class UnspentMana(Amount, frozen=True):
    reads_mana = True
    of: Selector
    type: str | None = None

    def value(self, ctx: Context) -> int:
        pools = (ctx.state.players[seat].pool for seat in self.of.select(ctx))
        return sum(mana.count for pool in pools for mana in pool if self.type in (None, mana.type))


class DoubleMana(ManaEffect, frozen=True):
    """CR 701.10f."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            yield from produce(ctx, seat, [mix_of(by_type(ctx.state.players[seat].pool).items())], self)


class LoseMana(Effect, frozen=True):
    measures, harmful = True, True
    to_you: bool = False
    """The controller adds the same mana (CR 106.13)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        lost: list[Mana] = []
        for seat in ctx.each_actor():
            lost += yield from lose_mana(ctx.game, seat, ctx.state.players[seat].pool)
        ctx.result(total(lost))
        if self.to_you and lost and ctx.state.exists(ctx.controller):
            added = [replace(mana, type=outcomes(ctx, [mix(mana.type)])[0].types) for mana in lost]
            ctx.game.emit(ManaAdded(ctx.controller, merged(added)))


class DrawMana(Effect, frozen=True):
    """The actor activates a mana ability of each of these, if they can, in the order that they choose."""

    of: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        game = ctx.game
        for seat in ctx.each_actor():
            left = list(self.of.select(ctx))
            while able := [
                it for it in mana_abilities(game, seat) if it.source in left and _is_payable(game, it, seat)
            ]:
                options = [Option(entry.node.text, entry.source) for entry in able]
                plain = len({it.source for it in able}) == len(able) and not any(it.node.cost.mana for it in able)
                text = "Activate a mana ability."
                pick = (
                    0 if plain else (yield from choose_option(game, seat, options, text, ctx.source, depends_on=PUBLIC))
                )
                left.remove(able[pick].source)
                yield from attempt(game, seat, activate_mana_ability(game, able[pick], seat))


def _is_payable(game: Game, entry: InForce[Activated], seat: Seat) -> bool:
    return mana_bill(game, entry, seat).payable()


class ByChosenPlayer(By, frozen=True):
    """A player of the controller's choice adds mana. An automatic payment chooses the one who is paying."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        return as_players(ctx, (ctx.beneficiary,), self.effect) if ctx.wishes else super().resolve(ctx)

    def forecast(self, ctx: Context) -> list[tuple[Mix, ...]]:
        return self.effect.forecast(ctx.by(ctx.beneficiary))


class ManaAbilityResolves(Pattern, frozen=True):
    """An activated or a triggered one. The event that its mana is put down to is noted as `moment`."""

    watches, gives = AbilityActivated, (Slot.IT, Quantity.MOMENT)
    what: Selector

    @property
    def kinds(self) -> tuple[type[Event], ...]:
        return AbilityActivated, TriggerDropped

    def match(self, event: AbilityActivated | TriggerDropped, ctx: Context) -> Match | None:
        began = event if isinstance(event, AbilityActivated) else ctx.state.log[event.cause - 1]
        is_mana = event.object is None if isinstance(event, AbilityActivated) else event.rule == "605.4a"
        if is_mana and isinstance(began, AbilityActivated | AbilityTriggered) and self.what.includes(began.source, ctx):
            return Slot.IT.of(began.source), Quantity.MOMENT.of(began.n)
        return None


class ManaProducedThen(Amount, frozen=True):
    """By the ability that `ManaAbilityResolves` saw."""

    needs = (Quantity.MOMENT,)

    def value(self, ctx: Context) -> int:
        began = ctx.number(Quantity.MOMENT)
        return sum(total(added.mana) for added in ctx.state.history.since(ManaAdded, began) if added.cause == began)
