"""The X, the targets and the cost of a spell or ability, and changing them."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.node import Amount, Effect, Match, ObjectPattern, Picked, Reads, Selector
from domain.engine.choices import choose_entities
from domain.engine.choosing_together import fit_together
from domain.engine.prompts import Procedure
from domain.engine.randomness import at_random
from domain.engine.secrecy import PUBLIC
from domain.events.slots import Slot
from domain.events.stack import ChoicesMade, Targeted
from domain.events.terms import Entity, Zone
from domain.rules.copying import announce_new_targets
from domain.rules.stack.retargeting import aims
from domain.rules.stack.targets import candidates, record_choices, with_targets


class ValueOfX(Amount, frozen=True):
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(ctx.state.object(id).bindings.x for id in self.of.select(ctx))


class DoubleX(Effect, frozen=True):
    """Of a spell. Its own triggered abilities that have yet to resolve go by the new value (CR 107.3m)."""

    of: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        spells = [id for id in self.of.select(ctx) if id in ctx.state.stack]
        for obj in [ctx.state.objects[id] for id in ctx.state.stack]:
            if obj.bindings.x and (obj.id in spells or obj.source in spells):
                ctx.game.emit(ChoicesMade(obj.id, replace(obj.bindings, x=2 * obj.bindings.x)))


class TargetCount(Amount, frozen=True):
    """CR 115.9a."""

    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(len(group) for id in self.of.select(ctx) for group in ctx.state.object(id).bindings.targets)


class ReturnedAsCost(Selector, frozen=True):
    """What was returned to a hand to pay for the source, as it last was."""

    reads = Reads.ANYTHING

    def select(self, ctx: Context) -> Sequence[Entity]:
        this = ctx.this
        return ctx.state.object(this.id if this.zone is Zone.STACK else this.was or this.id).bindings.group(
            Slot.RETURNED
        )


class ChangeTargetTo(Effect, frozen=True):
    """Of a spell or ability that targets only one thing: each use of "target", or none of them (CR 115.7a)."""

    harmful = True
    what: Picked
    to: Selector | None = None
    """A description, of which the player picks one. With none, any legal target is taken at random."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in [id for id in (yield from ctx.pick(self.what)) if id in ctx.state.stack]:
            theirs, aimed = aims(ctx.game, id)
            old = {each for target in aimed for each in target.select(theirs)}
            if len(old) != 1:
                continue
            legal = [[e for e in candidates(theirs, t, id) if fit_together(theirs, t.among, [e])] for t in aimed]
            able = [each for each in legal[0] if all(each in others for others in legal)]
            if self.to:
                able, text = [e for e in able if e not in old and self.to.includes(e, ctx)], "Choose the new target."
                new = yield from choose_entities(ctx.game, ctx.you, able, 1, 1, text, id, depends_on=PUBLIC)
            else:
                new = at_random(ctx.game, able, 1)
            for target in aimed if new else ():
                theirs = with_targets(theirs, target.slot, new)
            record_choices(theirs, id)
            announce_new_targets(ctx.game, id, old)


class IsStackedWithTargets(ObjectPattern, frozen=True):
    """Its first target is announced, which happens as it is put onto the stack."""

    watches, gives = Targeted, (Slot.IT,)

    def match(self, event: Targeted, ctx: Context) -> Match | None:
        first = next(each for each in ctx.state.this_turn(Targeted) if each.by == event.by)
        return (Slot.IT.of(event.by),) if first.n == event.n and self.what.includes(event.by, ctx) else None


class ReselectEachTarget(Effect, frozen=True):
    """At random, and only if there is a legal one for each (CR 115.7a)."""

    what: Picked
    never: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in [id for id in (yield from ctx.pick(self.what)) if id in ctx.state.stack]:
            theirs, aimed = aims(ctx.game, id)
            old = {each for target in aimed for each in target.select(theirs)}
            for target in aimed:
                legal = [e for e in candidates(theirs, target, id) if fit_together(theirs, target.among, [e])]
                if not (new := at_random(ctx.game, [e for e in legal if not self.never.includes(e, ctx)], 1)):
                    break
                theirs = with_targets(theirs, target.slot, new)
            else:
                record_choices(theirs, id)
                announce_new_targets(ctx.game, id, old)
