"""Whether a cumulative upkeep or an echo cost was paid, for the abilities that trigger on that (CR 702.24, 702.30)."""

from domain.abilities.amounts import ONE
from domain.abilities.context import Context
from domain.abilities.effects.flow import Did, If, Offer, Sequence
from domain.abilities.effects.permanents import AddCounters
from domain.abilities.effects.zones import Sacrifice
from domain.abilities.kinds import Ability, Triggered
from domain.abilities.node import Effect, Node
from domain.abilities.selectors import Source
from domain.engine.prompts import Procedure
from domain.events.players import DECLINES_UPKEEP, PAYS_ECHO, PAYS_UPKEEP, ActionPerformed
from domain.events.slots import Slot
from domain.events.terms import Zone
from domain.mechanics.progress import ArrivedSinceLastUpkeep


class TellUpkeep(Effect, frozen=True):
    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        if ctx.state.is_mentioned("'s cumulative upkeep"):
            action = PAYS_UPKEEP if ctx.recall(Slot.DID) else DECLINES_UPKEEP
            ctx.game.emit(ActionPerformed(ctx.you, action, object=ctx.source))


class TellEcho(Effect, frozen=True):
    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        if ctx.state.is_mentioned("'s echo cost"):
            ctx.game.emit(ActionPerformed(ctx.you, PAYS_ECHO, object=ctx.source))


def with_upkeep_told(ability: Ability) -> Ability:
    """The keyword is known by its definition: an age counter, and then the offer to pay (CR 702.24a). That it was not
    paid is told while the permanent is still there."""
    if isinstance(ability, Triggered) and ability.only_if == ArrivedSinceLastUpkeep():
        return ability.substituted(offer := ability.script.effect, Sequence((offer, If(Did(), TellEcho()))))
    if not (isinstance(ability, Triggered) and isinstance(whole := ability.script.effect, Sequence)):
        return ability
    if whole.effects[:1] != (AddCounters("age", Source(), ONE, zone=Zone.BATTLEFIELD),) or not whole.contains(Offer):
        return ability
    unpaid: Node = Sequence((TellUpkeep(), Sacrifice(Source())))
    told = Sequence((*whole.effects, If(Did(), TellUpkeep()))).substituted(Sacrifice(Source()), unpaid)
    return ability.substituted(whole, told)
