"""Permanents that go through stages: chapters, levels, counters running out, marks such as monstrous."""

from domain.abilities.context import Context
from domain.abilities.node import Amount, Condition, Effect, Filter, Match, Pattern, Selector
from domain.events.objects import ControlChanged, CountersAdded, CountersRemoved, Noted, ObjectCreated, ObjectMoved
from domain.events.players import ActionPerformed
from domain.events.terms import Step, Zone
from domain.events.turn import StepBegan, TurnBegan
from domain.events.values import Note
from domain.rules.prompts import Procedure
from domain.state.objects import GameObject


class Chapter(Pattern, frozen=True):
    """CR 714.2b."""

    watches = CountersAdded
    number: int

    def match(self, event: CountersAdded, ctx: Context) -> Match | None:
        if event.to != ctx.source or event.kind != "lore":
            return None
        lore = ctx.this.counters.get("lore", 0)
        return () if lore - event.amount < self.number <= lore else None


class LastCounterRemoved(Pattern, frozen=True):
    watches, gives = CountersRemoved, ("it",)
    kind: str
    what: Selector
    zone: Zone = Zone.BATTLEFIELD

    def match(self, event: CountersRemoved, ctx: Context) -> Match | None:
        fits = event.kind == self.kind and self.what.includes(event.of, ctx)
        return (Note("it", (event.of,)),) if fits and self.kind not in ctx.state.counters(event.of) else None

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (self.zone,)


class Mark(Effect, frozen=True):
    """Gives permanents a designation, such as monstrous or a level. Saddled lasts for the turn (CR 702.171b)."""

    what: Selector
    name: str
    level: int = 1

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in (yield from ctx.permanents(self.what)):
            ctx.game.emit(Noted(id, Note(self.name, number=ctx.state.turn if self.name == "saddled" else self.level)))


class Marked(Filter, frozen=True):
    name: str
    at_least: int = 1

    def test(self, obj: GameObject, ctx: Context) -> bool:
        note = obj.note(self.name)
        return note is not None and note.number >= (ctx.state.turn if self.name == "saddled" else self.at_least)


class BecomesMarked(Pattern, frozen=True):
    watches, gives = Noted, ("it",)
    what: Selector
    name: str
    level: int | None = None

    def match(self, event: Noted, ctx: Context) -> Match | None:
        fits = event.note.name == self.name and self.level in (None, event.note.number)
        return (Note("it", (event.object,)),) if fits and self.what.includes(event.object, ctx) else None


class Announce(Effect, frozen=True):
    """Records that a keyword action was performed, for the abilities that trigger on it."""

    action: str
    what: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        for obj in ctx.about(self.what):
            ctx.game.emit(ActionPerformed(obj.controller, self.action, object=obj.id))


class PerformedWith(Pattern, frozen=True):
    """A keyword action that an object performs or undergoes: exploring, being exerted, a door being unlocked."""

    watches, gives = ActionPerformed, ("it", "player")
    what: Selector
    action: str
    who: Selector | None = None

    def match(self, event: ActionPerformed, ctx: Context) -> Match | None:
        if event.action != self.action or event.object is None or not self.what.includes(event.object, ctx):
            return None
        fits = self.who is None or self.who.includes(event.player, ctx)
        return (Note("it", (event.object,)), Note("player", (event.player,))) if fits else None


class ArrivedSinceLastUpkeep(Condition, frozen=True):
    """CR 702.30a."""

    def holds(self, ctx: Context) -> bool:
        history = ctx.state.history
        turns = [began for began in history.this_game(TurnBegan)[:-1] if began.player == ctx.controller]
        steps = history.during(StepBegan, turns[-1].turn) if turns else []
        since = next((began.n for began in steps if began.step is Step.UPKEEP), 0)
        arrivals = [moved.became for moved in history.since(ObjectMoved, since)]
        arrivals += [event.object for event in history.since(ObjectCreated, since)]
        return ctx.source in arrivals + [event.object for event in history.since(ControlChanged, since)]


class Title(Amount, frozen=True):
    """A player's level in a designation: 1 for the monarch, up to 4 for speed."""

    name: str
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(ctx.state.players[seat].titles.get(self.name, 0) for seat in self.of.select(ctx))
