"""Restarting the game (CR 727)."""

from domain.abilities.context import Context
from domain.abilities.needs import Place
from domain.abilities.node import Effect, Selector
from domain.engine.prompts import Procedure
from domain.engine.start import restart_game
from domain.events.slots import Slot
from domain.events.terms import ObjectKind, Zone


class RestartGame(Effect, frozen=True):
    """The cards that are left in exile are noted as `made`."""

    works_in = Place.RESOLUTION
    makes = True
    leaving: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        objects = map(ctx.state.object, ctx.present(self.leaving.select(ctx)))
        exempt = [obj for obj in objects if obj.zone is Zone.EXILE and obj.kind is ObjectKind.CARD]
        ctx.bind(Slot.MADE, (yield from restart_game(ctx.game, ctx.controller, exempt)))
