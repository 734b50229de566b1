"""Cards from outside the game (CR 400.11)."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.effects.zones import carry_out
from domain.abilities.filters import OwnedBy
from domain.abilities.node import Effect, Filter
from domain.abilities.selectors import Actor
from domain.engine.choices import choose_option, options_for
from domain.engine.prompts import Option, Procedure
from domain.events.objects import CardsCreated, Revealed
from domain.events.players import ActionPerformed, SideboardSet
from domain.events.slots import Slot
from domain.events.terms import ObjectKind, Zone
from domain.rules.zones.zone_changes import ZoneChange, audience


class Wish(Effect, frozen=True):
    """The actor may put such a card of their sideboard into their hand."""

    notes = (Slot.DID,)
    harmful = False
    like: tuple[Filter, ...] = ()
    revealed: bool = True
    or_exiled: bool = False
    """Or one that they own face up in exile."""
    optional: bool = True
    to: Zone = Zone.HAND
    """Or the top of their library."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state, seat = ctx.game, ctx.state, ctx.you
        sideboard = list(state.players[seat].sideboard)
        is_free = state.decider(seat) == seat  # CR 723.4
        names = sorted({name for name in sideboard if is_free and self._fits(name, ctx)})
        exiled = Objects((*self.like, OwnedBy(Actor())), (Zone.EXILE,)).select(ctx) if self.or_exiled else []
        cards = [*map(Option, names), *options_for(game, exiled)]
        options = [*cards, Option("No card")] if self.optional or not cards else cards
        pick = yield from choose_option(game, seat, options, f"Choose a card to put into your {self.to}.", ctx.source)
        ctx.bind(Slot.DID, (seat,) * (pick < len(cards)))
        if (id := options[pick].entity) is not None:
            yield from carry_out(ctx, [ZoneChange(id, Zone.HAND)])
        elif pick < len(names) and state.exists(seat):
            sideboard.remove(names[pick])
            game.emit(SideboardSet(seat, tuple(sideboard)))
            game.emit(ActionPerformed(seat, "take a card from outside the game"))
            game.emit(CardsCreated(seat, self.to, id := state.next_id, (names[pick],), audience(state, self.to, seat)))
            if self.revealed:
                game.emit(Revealed((id,)))

    def _fits(self, name: str, ctx: Context) -> bool:
        face = ctx.state.cards[name].shown(None)
        card = replace(ctx.this, kind=ObjectKind.CARD, zone=Zone.HAND, own=face, now=face)
        return all(test.test(card, ctx) for test in self.like)
