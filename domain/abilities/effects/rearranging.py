"""Less usual ways to move cards: deep into a library, a whole zone at once, or into exile for as long as another
permanent stays."""

from domain.abilities.context import Context
from domain.abilities.effects.zones import Moving, PutIntoLibrary, carry_out
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Effect, Selector
from domain.engine.prompts import Procedure
from domain.events.facts import Relation
from domain.events.slots import Slot
from domain.events.terms import Zone
from domain.rules.zones.zone_changes import ZoneChange, link


class PutBeneath(PutIntoLibrary, frozen=True, kw_only=True):
    """Just beneath the top so many cards, or on the bottom if there are fewer (CR 401.7)."""

    above: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        return PutIntoLibrary(self.what, ctx.count(self.above)).resolve(ctx)


class ExchangeZones(Effect, frozen=True):
    """Of the actor's own, even if one is empty (CR 701.12d, 701.12f)."""

    one: Zone
    other: Zone

    def resolve(self, ctx: Context) -> Procedure[None]:
        ways = ((self.one, self.other), (self.other, self.one))
        moves = [ZoneChange(id, to) for seat in ctx.actors for zone, to in ways for id in ctx.state.zone(zone, seat)]
        yield from carry_out(ctx, moves)


class ExileUntilGone(Moving, frozen=True):
    """Until a permanent other than the source leaves the battlefield (CR 610.3)."""

    works_in = Place.INSTRUCTIONS
    notes = (Slot.EXILED,)
    harmful = True
    holder: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        for holder in (yield from ctx.permanents(self.holder))[:1]:
            moves = [ZoneChange(id, Zone.EXILE) for id in (yield from ctx.pick(self.what))]
            moved = ctx.present((yield from carry_out(ctx, moves, Slot.EXILED)))
            exiled = [id for id in moved if ctx.state.objects[id].zone is Zone.EXILE]
            link(ctx.game, holder, Relation.EXILED_UNTIL_IT_LEAVES, exiled)
