"""Mutate (CR 702.140) and meld (CR 701.42)."""

from msgspec.structs import replace

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.context import Context
from domain.abilities.effects.zones import carry_out
from domain.abilities.mana_cost import printed_value
from domain.abilities.needs import Place
from domain.abilities.node import Effect, Match, ObjectPattern, Picked
from domain.engine.prompts import Procedure
from domain.events.objects import Merged
from domain.events.slots import Slot
from domain.events.terms import Zone
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import ZoneChange


class Mutate(AlternativeCost, frozen=True):
    """CR 702.140a."""

    @property
    def target(self) -> str:
        return "Choose target non-Human creature ~'s owner owns."


class Mutates(ObjectPattern, frozen=True):
    """CR 702.140d."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = Merged, (Slot.IT,)

    def match(self, event: Merged, ctx: Context) -> Match | None:
        return (Slot.IT.of(event.object),) if not event.melded and self.what.includes(event.object, ctx) else None


class Meld(Effect, frozen=True):
    """ "Exile them, then meld them". Unless they are the two cards of the pair, they stay there (CR 701.42c)."""

    other: Picked
    """The source is the first of the two."""
    partner: str
    into: str
    attacking: bool = False
    """It enters tapped and attacking."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        pair = ctx.present((ctx.source, *(yield from ctx.permanents(self.other))))
        moved = yield from carry_out(ctx, [ZoneChange(id, Zone.EXILE) for id in pair])
        cards = [obj for obj in map(ctx.state.objects.__getitem__, ctx.present(moved)) if obj.card]
        fronts = {ctx.state.cards[obj.card].faces[0].name: obj for obj in cards}
        backs = {ctx.state.cards[obj.card].faces[-1].name: obj for obj in cards}
        if (card := backs.get(self.into)) and (partner := fronts.get(self.partner)):
            total = sum(printed_value(each.own.mana_cost) for each in (card, partner))  # CR 712.8g
            own = replace(ctx.state.cards[card.card].faces[-1], mana_value=total)
            enter = Enter(ctx.you, face=1, own=own, melded_with=partner.id)
            enter.tapped = enter.attacking = self.attacking
            yield from carry_out(ctx, [ZoneChange(card.id, Zone.BATTLEFIELD, enter=enter)])
