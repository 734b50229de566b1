"""A player whom one ability chooses, and another speaks of (CR 607.2d)."""

from domain.abilities.context import Context
from domain.abilities.needs import Link, Needs
from domain.abilities.node import Effect, Picked
from domain.engine.prompts import Procedure
from domain.events.facts import LinkedTo, Relation
from domain.events.objects import Noted


class NotePlayer(Effect, frozen=True):
    """The source remembers them, in place of whoever was chosen before."""

    who: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        if (chosen := (yield from ctx.pick(self.who))) and ctx.state.exists(ctx.source):
            ctx.game.emit(Noted(ctx.source, LinkedTo(tuple(chosen), Relation.CHOSEN_PLAYER)))

    @property
    def links(self) -> Needs:
        return (Link(Relation.CHOSEN_PLAYER),)
