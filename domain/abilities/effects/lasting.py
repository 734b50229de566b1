"""Instructions that leave something behind: continuous effects (CR 611.2) and delayed triggers (CR 603.7)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.changes import CantHave, Change, GainAbilities, GainActivated, GainControl
from domain.abilities.conditions import Fits
from domain.abilities.context import Context
from domain.abilities.filters import Attacking, Blocking, ControlledBy, IsBlocked, Tapped
from domain.abilities.kinds import Spell, Standing, Triggered
from domain.abilities.needs import Need, Part, Place
from domain.abilities.node import Amount, Condition, Node
from domain.abilities.patterns import Leaves
from domain.abilities.permissions import MayLook, MayPlay
from domain.abilities.picks import Chosen
from domain.abilities.relations import BlockedBy
from domain.abilities.restrictions import CantBeRegenerated
from domain.abilities.scripts import Outlasting
from domain.abilities.selectors import Remembered, Source
from domain.abilities.watch import Watch
from domain.engine.prompts import Procedure
from domain.events import objects as events
from domain.events.objects import ControlChanged, EffectBegan
from domain.events.slots import Slot
from domain.events.stack import AbilityTriggered, ResolutionBegan
from domain.events.terms import Entity, Seat, Zone
from domain.events.values import Bindings, Clause, Expiry, LastingEffect
from domain.state.objects import GameObject


def _begin(
    ctx: Context,
    words: str,
    expiry: Expiry,
    bindings: Bindings,
    affected: tuple[Entity, ...] = (),
    amounts: tuple[int, ...] = (),
    controller: Seat | None = None,
    withheld: tuple[str, ...] = (),
) -> None:
    state = ctx.state
    effect = LastingEffect(
        state.next_id,
        Clause(ctx.text, words),
        ctx.source,
        ctx.controller if controller is None else controller,
        expiry,
        state.turn,
        bindings,
        affected,
        amounts,
        withheld,
    )
    ctx.game.emit(EffectBegan(effect))


def _is_over(duration: Condition | None, ctx: Context) -> bool:
    """CR 611.2b: it never started, or it ended while the ability waited, even if things are again as they were."""
    if duration is None or not duration.holds(ctx):
        return duration is not None
    state, history = ctx.state, ctx.state.history
    if not state.stack or (ability := state.objects[state.stack[-1]]).source != ctx.source:
        return False
    about_source = (node for node in duration.walk() if isinstance(node, Fits) and node.what == Source())
    tests = {type(test) for node in about_source for test in node.filters}
    resolving = max((began.n for began in history.this_game(ResolutionBegan)[-1:]), default=0)

    def happened(kind: type[ControlChanged | events.Tapped | events.Untapped], since: int) -> bool:
        return any(event.object == ctx.source for event in history.since(kind, since))

    return any(
        test in tests and happened(ends, ability.timestamp) and not happened(starts, resolving)
        for test, ends, starts in _INTERRUPTIONS
    )


_INTERRUPTIONS: tuple[
    tuple[type, type[ControlChanged | events.Untapped], type[ControlChanged | events.Tapped]], ...
] = (
    (ControlledBy, ControlChanged, ControlChanged),
    (Tapped, events.Untapped, events.Tapped),
)
"""What a duration may ask of its source, with the events that end that and start it again."""


@lru_cache(2**12)
def _watches(effect: Standing, amounts: tuple[int, ...]) -> tuple[Watch, ...]:
    """With its amounts as they were when it began. Effects that are alike share these, and what is known of them."""
    values = iter(amounts)

    def fixed(child: Node) -> Node:
        return Number(next(values)) if isinstance(child, Amount) else child

    return tuple(replace(effect, qualities=tuple(quality.mapped(fixed) for quality in effect.qualities)).watches())


class Lasting(Outlasting, frozen=True):
    place = Place.LASTING_EFFECT
    effect: Annotated[Standing, Part(supplies=(Need.CHOICE,))]
    expiry: Expiry = Expiry.NEVER
    stated: bool = False
    """The text says "is" or "has", rather than "becomes" or "gains" (CR 611.2e)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        """Control and permission go to whoever the instruction is addressed to."""
        for quality in self.effect.qualities:
            if isinstance(quality, GainActivated):
                quality.settle(ctx)
        if any(isinstance(quality, GainControl | MayPlay | MayLook) for quality in self.effect.qualities):
            for seat in ctx.each_actor():
                yield from self._start(ctx, seat)
        else:
            yield from self._start(ctx, ctx.controller)

    def possible(self, ctx: Context) -> bool:
        return self.effect.subject.available(ctx)

    def _start(self, ctx: Context, controller: Seat) -> Procedure[None]:
        effect = self.effect
        changes = any(quality.fixes_subject for quality in effect.qualities) and not effect.is_open_ended
        fixes = effect.is_about_particular_things or changes
        if self.expiry is Expiry.NEXT_UNTAP:
            affected = yield from self._until_next_untap(ctx)
        else:
            affected = (yield from ctx.pick(effect.subject)) if fixes else []
        if not fixes and isinstance(effect.subject, Remembered):
            effect.subject.select(ctx)  # "Those creatures", later in the text, are those of now.
        if (fixes and not affected and effect.subject.specific) or _is_over(self.ends_unless, ctx):
            return
        self.begin(ctx, affected, controller)

    def _until_next_untap(self, ctx: Context) -> Procedure[list[Entity]]:
        """ "Creatures that player controls" are whichever they control by then (CR 611.2c), so the effect is on the
        player. "Each attacking creature" can only mean those of now."""
        subject = self.effect.subject
        named = [node.who for node in subject.walk() if isinstance(node, ControlledBy)]
        if subject.specific or subject.contains((Attacking, Blocking, IsBlocked, BlockedBy)):
            return (yield from ctx.pick(subject))
        return [seat for seat in ctx.state.in_turn_order() if not named or any(it.includes(seat, ctx) for it in named)]

    def begin(self, ctx: Context, affected: Sequence[Entity], controller: Seat) -> None:
        effect = self.effect
        for quality in effect.qualities:
            quality.settle(ctx)
        shields = any(quality.is_shield and quality.fixes_subject for quality in effect.qualities)
        # Each object has an effect of its own if its amounts, or the step at which it ends, are its own.
        apart = shields or self.expiry is Expiry.NEXT_UNTAP or effect.per_object
        barred = self._barred(ctx, affected)
        with ctx.game:
            for group in [(id,) for id in affected] if apart or barred else [tuple(affected)]:
                first = group[0] if group else 0
                amounts = tuple(ctx.measure(amount, first) for amount in effect.amounts())
                _begin(ctx, self.words, self.expiry, ctx.bindings, group, amounts, controller, barred.get(first, ()))

    def _barred(self, ctx: Context, affected: Sequence[Entity]) -> dict[Entity, tuple[str, ...]]:
        """The abilities that each can't have, if this would give any (CR 113.11)."""
        barred: dict[Entity, tuple[str, ...]] = {}
        gives = any(isinstance(quality, GainAbilities) for quality in self.effect.qualities)
        for entry in ctx.game.index[Change] if gives else ():
            if isinstance(entry.node, CantHave):
                for id in affected:
                    if entry.covers(id, entry.context(ctx.game)):
                        barred[id] = (*barred.get(id, ()), *(entry.node.lines or ()))
        return barred

    def watches(self, amounts: tuple[int, ...]) -> Iterator[Watch]:
        return iter(_watches(self.effect, amounts))

    def flaw(self, ability: Node) -> str | None:
        endless = self.expiry is Expiry.NEVER and self.contains(CantBeRegenerated)
        return "would forbid regeneration for ever" if endless else None


class ExchangeControl(Lasting, frozen=True):
    """CR 701.12a-b. The effect's subject is the two permanents or spells."""

    def _pair(self, ids: Sequence[Entity], ctx: Context) -> list[GameObject]:
        pair = [obj for obj in map(ctx.state.object, ids) if obj.zone in (Zone.BATTLEFIELD, Zone.STACK)]
        return pair if len(pair) == 2 and pair[0].controller != pair[1].controller else []

    def possible(self, ctx: Context) -> bool:
        subject = self.effect.subject
        return subject.contains(Chosen) or bool(self._pair(ctx.present(subject.select(ctx)), ctx))

    def resolve(self, ctx: Context) -> Procedure[None]:
        if pair := self._pair((yield from ctx.pick(self.effect.subject)), ctx):
            with ctx.game:
                for obj, other in (pair, pair[::-1]):
                    _begin(ctx, self.words, self.expiry, ctx.bindings, (obj.id,), controller=other.controller)


class Delayed(Outlasting, frozen=True):
    ability: Triggered
    expiry: Expiry = Expiry.NEVER
    way_out: Annotated[Standing | None, Part(Place.LASTING_EFFECT)] = None
    """Who may pay to end it, and what (CR 116.2c)."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        payers = (yield from ctx.pick(self.way_out.subject)) if self.way_out else ()
        if not _is_over(self.ends_unless, ctx):
            _begin(ctx, self.words, self.expiry, ctx.bindings, tuple(payers))

    def watches(self, amounts: tuple[int, ...]) -> Iterator[Watch]:
        yield from (watch for _, watch in self.ability.watches())
        yield from self.way_out.watches() if self.way_out else ()

    def flaw(self, ability: Node) -> str | None:
        own = any(isinstance(seen, Leaves) and seen.what == Source() for seen in self.ability.patterns)
        return "is the spell's own triggered ability" if own and isinstance(ability, Spell) else None


class Reflexive(Outlasting, frozen=True):
    """ "When you do" (CR 603.12). It does not trigger while its intervening "if" is false (CR 603.4)."""

    ability: Triggered
    asks: bool = True
    """False if a condition around it has settled that it triggers."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        only_if = self.ability.only_if
        if (not self.asks or ctx.recall(Slot.DID)) and (not only_if or only_if.holds(ctx.by(ctx.controller))):
            triggered = AbilityTriggered(
                ctx.state.next_id, ctx.source, ctx.controller, ctx.text, ctx.bindings, self.words
            )
            ctx.game.emit(triggered)
