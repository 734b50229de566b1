"""Tokens that the rules describe: Roles, Incubators and the Spirits of endure."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.effects.permanents import CreateToken, create
from domain.abilities.node import Amount, Effect, Picked, Selector
from domain.engine.choices import confirm
from domain.engine.prompts import Procedure
from domain.engine.proposals import perform
from domain.events.players import ActionPerformed
from domain.events.terms import CardType, Zone
from domain.events.values import Characteristics
from domain.rules.counters import AddCounters
from domain.rules.zones.entering import CreateTokens, Enter


class CreateRole(Effect, frozen=True):
    """CR 111.10j-r. One that cannot enchant the creature is not created (CR 303.4i)."""

    harmful = False
    token: Characteristics
    on: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        hosts = yield from ctx.permanents(self.on)
        yield from create(ctx, [CreateTokens(Enter(ctx.you, token=self.token, attached_to=id), 1) for id in hosts])


_INCUBATOR = Characteristics(
    "Incubator Token", types=(CardType.ARTIFACT,), subtypes=("Incubator",), abilities=("{2}: Transform ~.",)
)
_HATCHED = Characteristics(
    "Phyrexian Token", types=(CardType.ARTIFACT, CardType.CREATURE), subtypes=("Phyrexian",), power=0, toughness=0
)
"""CR 111.10i."""


class Incubate(Effect, frozen=True):
    """CR 701.53."""

    harmful = False
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        counters, sides = (("+1/+1", ctx.count(self.amount)),), (_INCUBATOR, _HATCHED)
        entries = (Enter(seat, token=_INCUBATOR, sides=sides, counters=counters) for seat in ctx.actors)
        yield from create(ctx, [CreateTokens(enter, 1) for enter in entries])


_SPIRIT = Characteristics("Spirit Token", colors="W", types=(CardType.CREATURE,), subtypes=("Spirit",))


class Endure(Effect, frozen=True):
    """CR 701.63."""

    harmful = False
    what: Selector
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        count = ctx.count(self.amount)
        for obj in ctx.about(self.what) if count else ():
            text = f"Put {count} +1/+1 counter{'s' * (count > 1)} on {obj.now.name} rather than create a Spirit?"
            here = ctx.state.exists(obj.id) and obj.zone is Zone.BATTLEFIELD
            counters = AddCounters(obj.id, "+1/+1", count)
            if here and counters.stands(ctx.game) and (yield from confirm(ctx.game, obj.controller, text, ctx.source)):
                yield from perform(ctx.game, [counters])
            else:
                spirit = replace(_SPIRIT, power=count, toughness=count)
                yield from create(ctx, [CreateTokens(Enter(obj.controller, token=spirit), 1)])


class Investigate(CreateToken, frozen=True):
    """CR 701.16."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            for _ in range(ctx.count(self.amount)):
                yield from create(ctx, [CreateTokens(Enter(seat, token=self.token), 1)])
                ctx.game.emit(ActionPerformed(seat, "investigate"))
