"""What the keywords of attacking creatures need beyond ordinary instructions."""

from domain.abilities.changes import LoseAbilities
from domain.abilities.context import Context
from domain.abilities.effects.permanents import create
from domain.abilities.effects.zones import carry_out
from domain.abilities.keywords import BANDS_WITH_OTHER
from domain.abilities.node import Effect, Filter, Selector
from domain.abilities.selectors import Recalled
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.events.facts import LinkedTo, Relation
from domain.events.slots import Slot
from domain.events.terms import CardType, Zone
from domain.rules.combat.attacking import goaders
from domain.rules.combat.defenders import defender_of_returned
from domain.rules.copying import enter_as_copy
from domain.rules.zones.entering import CreateTokens, Enter
from domain.rules.zones.zone_changes import ZoneChange
from domain.state.objects import GameObject


class EnterAsNinja(Effect, frozen=True):
    """CR 702.49c: it attacks what the returned creature was attacking."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        enter = Enter(ctx.controller, tapped=True, defender=defender_of_returned(ctx.state, ctx.bindings))
        yield from carry_out(ctx, [ZoneChange(ctx.source, Zone.BATTLEFIELD, enter=enter)])


class Myriad(Effect, frozen=True):
    """CR 702.116a."""

    supplies = (Slot.MADE,)
    afterwards: Effect
    """Followed if any token is created."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        state, seat, orders = ctx.state, ctx.controller, []
        walkers = [id for id in state.battlefield if CardType.PLANESWALKER in state.objects[id].now.types]
        for foe in [foe for foe in state.opponents(seat) if foe != ctx.this.defending_player]:
            theirs = [foe, *(id for id in walkers if state.objects[id].controller == foe)]
            text = f"You may have a copy attack {state.name(foe)} or a planeswalker of theirs."
            for defender in (yield from choose_entities(ctx.game, seat, theirs, 0, 1, text, ctx.source, harmful=True)):
                enter = Enter(seat, tapped=True, defender=defender, may_attack=tuple(theirs))
                orders.append(CreateTokens(enter_as_copy(ctx, enter, ctx.this), 1))
        yield from create(ctx, orders)
        if ctx.recall(Slot.MADE):
            yield from self.afterwards.resolve(ctx)


ENCORE_TOKEN, ENCORE_FOE = Recalled(Slot.TOKEN), Recalled(Slot.MADE_TO_ATTACK, players=True)


class Encore(Effect, frozen=True):
    """CR 702.141a: a token for each opponent."""

    notes, supplies = (Slot.MADE,), (ENCORE_TOKEN.name, ENCORE_FOE.name)
    each: Effect
    """Followed for each `ENCORE_TOKEN`, with its `ENCORE_FOE`."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        seat = ctx.controller
        entries = (Enter(seat, facts=(LinkedTo((foe,), Relation.MUST_ATTACK),)) for foe in ctx.state.opponents(seat))
        yield from create(ctx, [CreateTokens(enter_as_copy(ctx, enter, ctx.this), 1) for enter in entries])
        for id in ctx.present(ctx.recall(Slot.MADE)):
            ctx.bind(Slot.TOKEN, (id,))
            ctx.bind(Slot.MADE_TO_ATTACK, ctx.state.objects[id].linked(Relation.MUST_ATTACK))
            yield from self.each.resolve(ctx)


class IsGoaded(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return bool(goaders(ctx.game, obj.id))


class LoseBandsWithOther(LoseAbilities, frozen=True):
    def apply(self, draft: GameObject, ctx: Context) -> None:
        LoseAbilities((BANDS_WITH_OTHER,)).apply(draft, ctx)


class BandedWith(Filter, frozen=True):
    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(other.band and other.band == obj.band and other.id != obj.id for other in ctx.about(self.what))
