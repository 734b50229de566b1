"""Copies (CR 707): of spells, as tokens, and permanents that enter as or become one."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, TypeAlias

from msgspec.structs import replace

from domain.abilities.amounts import ONE
from domain.abilities.changes import Change
from domain.abilities.context import Context
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.permanents import create
from domain.abilities.kinds import Standing
from domain.abilities.needs import Part, Place
from domain.abilities.node import Amount, Effect, Filter, Node, Picked, Reads, Selector
from domain.abilities.selectors import Recalled
from domain.engine.choices import choose_entities, choose_order, confirm
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.limits import so_many_times
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.secrecy import PUBLIC
from domain.events.slots import Slot
from domain.events.stack import SpellCast, Targeted
from domain.events.terms import Entity, ObjectId, Seat, Zone
from domain.events.values import Bindings
from domain.rules.copying import (
    additional_copies,
    announce_new_targets,
    copiable,
    copiable_halves,
    copy_card,
    copy_on_stack,
    enter_as_copy,
    spell_to_copy,
)
from domain.rules.stack.resolution import script_of
from domain.rules.stack.retargeting import change_a_target, change_the_target, choose_new_targets
from domain.rules.stack.targets import candidates
from domain.rules.zones.entering import CreateTokens, Enter
from domain.state.objects import GameObject

Exceptions: TypeAlias = Annotated[tuple[Change, ...], Part(Place.COPY_EXCEPTION)]


class CopySpell(Effect, frozen=True):
    """Or an ability. One that has left the stack is copied as it last was."""

    notes = (Slot.COPIES,)
    what: Picked
    amount: Amount = ONE
    retarget: bool = False
    exceptions: Exceptions = ()

    def resolve(self, ctx: Context) -> Procedure[None]:
        originals = [obj for obj in map(ctx.state.object, (yield from self.what.choose(ctx))) if obj.zone is Zone.STACK]
        originals = [spell_to_copy(ctx, obj, self.exceptions) for obj in originals]
        made: list[ObjectId | None] = []
        for seat in ctx.each_actor():
            ids, count = [obj.id for obj in originals], ctx.count(self.amount)
            for original in [originals[ids.index(id)] for id in (yield from _in_any_order(ctx, ids, count))]:
                if ctx.state.exists(seat):
                    made.append((yield from copy_on_stack(ctx.game, seat, original, retarget=self.retarget)))
            for original in originals:
                made += yield from additional_copies(ctx.game, seat, original, count)
        ctx.bind(Slot.COPIES, filter(None, made))


def _in_any_order(ctx: Context, originals: list[ObjectId], count: int) -> Procedure[list[ObjectId]]:
    """Each so many times, in the order in which the actor puts their copies on the stack (CR 405.3)."""
    if count == 1 and len(originals) > 1:
        text = "Order the copies. The last resolves first."
        return (yield from choose_order(ctx.game, ctx.you, originals, text, ctx.source))
    order, left = list[ObjectId](), list(so_many_times(originals, count))
    while len(distinct := ctx.present(dict.fromkeys(left))) > 1:
        text = "Choose which is copied next. The last copy resolves first."
        for id in (yield from choose_entities(ctx.game, ctx.you, distinct, 1, 1, text, ctx.source, depends_on=PUBLIC)):
            order.append(id)
            left.remove(id)
    return order + left


class CopyCard(Effect, frozen=True):
    """The copies are noted as `copies`, to be cast (CR 707.12)."""

    notes = (Slot.COPIES,)
    what: Picked
    amount: Amount = ONE

    def resolve(self, ctx: Context) -> Procedure[None]:
        originals = [ctx.state.objects[id] for id in (yield from ctx.pick(self.what))] or self._last_known(ctx)
        cards = so_many_times(originals, ctx.count(self.amount))
        ctx.bind(Slot.COPIES, (copy_card(ctx.game, ctx.you, card) for card in cards))

    def possible(self, ctx: Context) -> bool:
        return self.what.available(ctx) or bool(self._last_known(ctx))

    def _last_known(self, ctx: Context) -> list[GameObject]:
        """The card that triggered the ability is copied even if it has moved (CR 608.2h)."""
        return list(ctx.about(self.what)) if self.what == Recalled(Slot.IT) else []

    def flaw(self, ability: Node) -> str | None:
        return None if ability.contains(MayCast) else "makes a copy that nothing casts"


class Retarget(Effect, frozen=True):
    """CR 115.7."""

    harmful = True
    what: Picked
    must: bool = False
    to: Selector | None = None
    among: Selector | None = None
    """It has one target, however many times, and the new one must be one of these."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        picked = map(ctx.state.object, (yield from ctx.pick(self.what)))
        for obj in [obj for obj in picked if obj.zone is Zone.STACK]:
            before = {entity for group in obj.bindings.targets for entity in group}
            if self.among:
                yield from change_the_target(ctx.game, ctx.you, obj.id, partial(self.among.includes, ctx=ctx))
            elif self.to is None:
                yield from choose_new_targets(ctx.game, ctx.you, obj.id, must=self.must)
            for new in ctx.present(self.to.select(ctx))[:1] if self.to else ():
                yield from change_a_target(ctx.game, ctx.you, obj.id, new)
            announce_new_targets(ctx.game, obj.id, before)


class CastBefore(Amount, frozen=True):
    """The spells like these that were cast this turn before that one (CR 702.40a)."""

    like: Selector
    spell: Selector

    def value(self, ctx: Context) -> int:
        casts, spell = ctx.state.this_turn(SpellCast), self.spell.select(ctx)
        before = next((count for count, cast in enumerate(casts) if cast.spell in spell), 0)
        counted = tuple(cast.n for cast in casts[:before] if self.like.includes(cast.spell, ctx))
        ctx.counted += counted
        return len(counted)


class CreateCopy(Effect, frozen=True):
    makes = True
    amount: Amount
    of: Picked
    exceptions: Exceptions = ()
    tapped: bool = False
    attacking: bool = False
    counter: str = ""
    counters: Amount | None = None

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from create(ctx, (yield from self.orders(ctx)))

    def orders(self, ctx: Context) -> Procedure[list[CreateTokens]]:
        counters = ((self.counter, ctx.count(self.counters)),) if self.counters else ()
        orders = []
        for seat in ctx.each_actor():
            for original in map(ctx.state.object, (yield from self.of.choose(ctx))):
                enter = Enter(seat, tapped=self.tapped, attacking=self.attacking, counters=counters)
                enter = enter_as_copy(ctx, enter, original, self.exceptions)
                orders.append(CreateTokens(enter, ctx.count(self.amount)))
        return orders


class NoteCopiable(Effect, frozen=True):
    """Fixes the values that a following `IsCopy` gives (CR 707.2b)."""

    of: Picked
    exceptions: Exceptions = ()

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in (yield from self.of.choose(ctx))[:1]:
            original = ctx.state.object(id)
            halves = copiable_halves(ctx, original, self.exceptions)
            ctx.bindings = replace(ctx.bindings, copied=copiable(ctx, original, self.exceptions), halves=halves)

    def flaw(self, ability: Node) -> str | None:
        several = any(isinstance(node, NoteCopiable) and node is not self for node in ability.walk())
        return "would have two objects copy each other in turn" if several else None


class EntersAsCopy(Replacement, frozen=True):
    """CR 707.5. Its other parts know what it copies as `it`."""

    watches, precedence = Enter, 1
    supplies = (Slot.IT,)
    of: Selector
    exceptions: Exceptions = ()
    tapped: bool = False
    entering: tuple[Standing, ...] = ()
    """ "Except it enters with an additional counter on it if it's a creature" (CR 707.9e-f)."""
    reflexive: str = ""
    """The ability that "when you do" begins (CR 603.12)."""
    optional: bool = True
    lasts: str = ""
    """The words of a duration, if it is a copy only for a time."""
    once: bool = False
    """ "The next time": it applies to all that enters at that time, and then ends."""
    price: Annotated[Effect | None, Part(first=True)] = None
    """An offer that must be taken first."""

    def _original(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        if self.price:
            yield from self.price.resolve(ctx)
            ctx.state = ctx.game.supposing(ctx.this)
        if (self.price and not ctx.recall(Slot.DID)) or not (able := self.of.select(ctx)):
            return ()
        if self.optional and not (yield from confirm(ctx.game, ctx.you, f"Have {ctx.this.now.name} enter as a copy?")):
            return ()
        if len(able) == 1 and self.of.specific:  # It may have left.
            return able
        text = "Choose what it copies."
        return (yield from choose_entities(ctx.game, ctx.you, able, 1, 1, text, harmful=False, depends_on=PUBLIC))

    def replace(self, proposal: Enter, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        if self.once and entry.effect:
            proposal.uses_up += (entry.effect.id,)
        for id in (yield from self._original(ctx)):
            ctx.bind(Slot.IT, (id,))
            proposal.before_copying = proposal.before_copying or (proposal.counters, proposal.reflexive)
            proposal.counters, proposal.reflexive = proposal.before_copying  # CR 707.9e, 707.9g
            if self.lasts:
                proposal.beneath, proposal.copy_lasts = proposal.beneath or replace(proposal), self.lasts
            enter_as_copy(ctx, proposal, ctx.state.object(id), self.exceptions)
            proposal.tapped |= self.tapped
            if self.reflexive:
                proposal.reflexive += ((self.reflexive, Bindings(values=(Slot.IT.of(id),))),)
            copy = replace(ctx, state=ctx.game.supposing(proposal.as_it_would_be(ctx.game)))
            for effect in self.entering:
                for how in effect.qualities if effect.condition is None or effect.condition.holds(copy) else ():
                    if isinstance(how, Replacement):
                        yield from how.replace(proposal, ctx, entry)
        return proposal


def _open_to(game: Game, spell: GameObject, seat: Seat) -> list[set[Entity]]:
    """What each of its targets could be instead."""
    text, script = script_of(game, spell)
    aim = game.context(spell.source or spell.id, seat, spell.bindings, text)
    aimed = (target for target in (script.targets if script else ()) if target.select(aim))
    return [set(candidates(aim, target, None)) for target in aimed]


class CouldBeTargetOf(Filter, frozen=True):
    """As its only target."""

    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        slots = (slot for spell in ctx.about(self.what) for slot in _open_to(ctx.game, spell, spell.controller))
        return all(obj.id in slot for slot in slots)


class CopyForEachTarget(Effect, frozen=True):
    """A copy for each of these that the spell could target instead, with that as its only target (CR 707.10d-e)."""

    what: Selector
    among: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, seat = ctx.game, ctx.you
        for spell in [obj for obj in map(ctx.state.object, self.what.select(ctx)) if obj.zone is Zone.STACK]:
            slots = _open_to(game, spell, seat)
            named = yield from ctx.pick(self.among)
            others = (each for each in named if not any(each in old for old in spell.bindings.targets))
            able = [each for each in others if all(each in slot for slot in slots)]
            text = "Order the copies' targets. The last resolves first."
            for new in (yield from choose_order(game, seat, able, text, ctx.source)):
                targets = tuple((new,) * len(group) for group in spell.bindings.targets)
                yield from copy_on_stack(
                    game, seat, replace(spell, bindings=replace(spell.bindings, targets=targets)), retarget=False
                )
            yield from additional_copies(game, seat, spell, len(able))


class TargetedBy(Filter, frozen=True):
    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(obj.id in group for by in ctx.about(self.what) for group in by.bindings.targets)


class OriginalTarget(Selector, frozen=True):
    """What a spell with a single target targeted as it was cast."""

    reads = Reads.ANYTHING
    of: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        spells = self.of.select(ctx)
        return [aim.target for aim in ctx.state.this_turn(Targeted) if aim.by in spells][:1]
