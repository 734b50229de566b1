"""A "source of your choice" (CR 609.7a)."""

from collections.abc import Iterator, Sequence

from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.effects.lasting import Delayed
from domain.abilities.node import Selector
from domain.abilities.picks import Chosen
from domain.engine.choices import ask
from domain.engine.prompts import Choose, Option, Procedure
from domain.engine.proposals import Replacement
from domain.events.facts import About
from domain.events.terms import Entity, ObjectId, Purpose, Zone, is_player
from domain.events.values import Bindings
from domain.state.objects import GameObject

_IN_PLAY = (Zone.BATTLEFIELD, Zone.STACK, Zone.COMMAND)


class ChosenSource(Chosen, frozen=True):
    """It may be an object that is no longer in its zone."""

    among: Objects

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        chosen: list[Entity] = []
        for _ in ctx.each_actor():
            chosen += yield from self._ask(ctx)
        return chosen

    def _ask(self, ctx: Context) -> Procedure[list[ObjectId]]:
        sources: list[ObjectId] = []

        def build() -> Choose:
            options, text = self._options(ctx), self.question(ctx)
            sources[:] = options
            return Choose(
                tuple(options.values()),
                harmful=self.harmful,
                seat=ctx.you,
                purpose=Purpose.OBJECTS,
                text=text,
                source=ctx.source,
                default=(0,) if options else (),
            )

        fewest = 1 if ctx.state.stops(ctx.you).confirm_choices else 2
        _, picks = yield from ask(ctx.game, build, lambda prompt: len(prompt.options) >= fewest)
        return [sources[pick] for pick in picks]

    def available(self, ctx: Context) -> bool:
        return bool(self._options(ctx))

    def _options(self, ctx: Context) -> dict[ObjectId, Option]:
        """A source that has left is picked by way of its ability on the stack, or else by name."""
        state = ctx.state
        there = (id for zone in _IN_PLAY for id in state.zone(zone, ctx.you))
        stand_ins = {state.objects[id].source: id for id in state.stack}
        options = {}
        for id in dict.fromkeys((*there, *_referred_to(ctx))):
            if not is_player(id) and _is_open(obj := state.object(id)) and self.among.includes(id, ctx):
                shown = id if state.exists(id) else stand_ins.get(id)
                options[id] = Option(obj.now.name or ("" if shown else "An object with no name"), shown)
        return options


def _is_open(obj: GameObject) -> bool:
    """To offer a hidden card would tell what it is."""
    return not obj.is_ability and obj.seen_by is None and obj.zone is not Zone.LIBRARY


def _referred_to(ctx: Context) -> Iterator[Entity]:
    """By an object on the stack, a replacement or prevention effect, or a delayed triggered ability."""
    state = ctx.state
    for obj in map(state.object, state.stack):
        yield obj.source or obj.id
        yield from _bound(ctx, obj.bindings)
    for effect in state.effects.values():
        clause = ctx.game.reader.resolving(effect.clause.text).script.clause(effect.clause.words)
        if isinstance(clause, Delayed) or clause.contains(Replacement):
            yield from (effect.source, *effect.affected, *_bound(ctx, effect.bindings))


def _bound(ctx: Context, bindings: Bindings) -> Iterator[Entity]:
    yield from (target for group in bindings.targets for target in group)
    yield from (entity for value in bindings.values if isinstance(value, About) for entity in value.entities)
    yield from filter(None, (ctx.state.object(id).became for id in bindings.followed if not is_player(id)))


class AndAsPermanent(Selector, frozen=True):
    """A chosen source, and the permanent that it becomes if it is a spell. Stored games may have an ability in the
    place of its source."""

    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        objects = list(map(ctx.state.object, self.what.select(ctx)))
        later = (ctx.state.object(obj.became) for obj in objects if obj.zone is Zone.STACK and obj.became)
        return [*(obj.source or obj.id for obj in objects), *(obj.id for obj in later if obj.zone is Zone.BATTLEFIELD)]
