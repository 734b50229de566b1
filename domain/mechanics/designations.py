"""Markers that other abilities ask about: those of permanents, of players, and of keyword actions done."""

from domain.abilities.context import Context
from domain.abilities.needs import Link, Needs, Place
from domain.abilities.node import Amount, Effect, Filter, Match, Pattern, Picked, Quality, Reads, Selector
from domain.abilities.selectors import Source
from domain.engine.prompts import Procedure
from domain.events.facts import Designation, HasDesignation
from domain.events.objects import Noted
from domain.events.players import ActionPerformed
from domain.events.slots import Slot
from domain.mechanics.preparing import prepare, unprepare
from domain.state.objects import GameObject


class Mark(Effect, frozen=True):
    """Gives permanents a designation, such as monstrous or a level. Saddled lasts for the turn (CR 702.171b)."""

    what: Picked
    name: Designation
    level: int = 1

    def resolve(self, ctx: Context) -> Procedure[None]:
        turn = ctx.state.turn if self.name is Designation.SADDLED else None
        for id in (yield from ctx.permanents(self.what)):
            if self.level or Marked(self.name).test(ctx.state.objects[id], ctx):
                ctx.game.emit(Noted(id, HasDesignation(self.name, self.level, turn)))

    @property
    def links(self) -> Needs:
        return (Link(self.name),)


class Marked(Filter, frozen=True):
    reads, reads_turn = Reads.ITS_OBJECT, True
    name: Designation
    at_least: int = 1

    def test(self, obj: GameObject, ctx: Context) -> bool:
        has = obj.fact(HasDesignation, self.name)
        return has is not None and has.level >= self.at_least and has.turn in (None, ctx.state.turn)


class BecomesMarked(Pattern, frozen=True):
    watches, gives = Noted, (Slot.IT,)
    what: Selector
    name: Designation
    level: int | None = None

    def match(self, event: Noted, ctx: Context) -> Match | None:
        has = event.fact
        fits = isinstance(has, HasDesignation) and has.kind is self.name and self.level in (None, has.level)
        return (Slot.IT.of(event.object),) if fits and self.what.includes(event.object, ctx) else None

    @property
    def x_from(self) -> Link | None:
        """CR 701.37c."""
        return Link(self.name) if self.name is Designation.MONSTROUS and self.what == Source() else None


class Announce(Effect, frozen=True):
    """Records that a keyword action was performed, for the abilities that trigger on it."""

    action: str
    what: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        for id in ctx.present(self.what.select(ctx)):
            ctx.game.emit(ActionPerformed(ctx.you, self.action, object=id))


class Performing(Effect, frozen=True):
    """Ordinary instructions that make up a keyword action, which is recorded afterwards."""

    works_in = Place.INSTRUCTIONS | Place.COST
    action: str
    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from self.effect.resolve(ctx)
        for seat in ctx.each_actor():
            ctx.game.emit(ActionPerformed(seat, self.action))

    def possible(self, ctx: Context) -> bool:
        return self.effect.possible(ctx)


class CantBeSuspected(Quality, frozen=True):
    pass


class Suspectable(Filter, frozen=True):
    """CR 701.60d."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return not Marked(Designation.SUSPECTED).test(obj, ctx) and not ctx.game.ruled(CantBeSuspected, obj.id)


class PerformedWith(Pattern, frozen=True):
    """A keyword action that an object performs or undergoes: exploring, being exerted, a door being unlocked."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = ActionPerformed, (Slot.IT, Slot.PLAYER)
    what: Selector
    action: str
    who: Selector | None = None

    def match(self, event: ActionPerformed, ctx: Context) -> Match | None:
        if event.action != self.action or event.object is None or not self.what.includes(event.object, ctx):
            return None
        fits = self.who is None or self.who.includes(event.player, ctx)
        return (Slot.IT.of(event.object), Slot.PLAYER.of(event.player)) if fits else None


class Title(Amount, frozen=True):
    """A player's level in a designation: 1 for the monarch, up to 4 for speed."""

    name: str
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(ctx.state.players[seat].titles.get(self.name, 0) for seat in self.of.select(ctx))


class Prepare(Effect, frozen=True):
    """CR 722.3."""

    what: Picked
    prepared: bool

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in (yield from ctx.permanents(self.what)):
            (prepare if self.prepared else unprepare)(ctx.game, id)
