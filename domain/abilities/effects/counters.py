"""Instructions about several kinds of counter, a kind that a player chooses, or counters that are shared out."""

from typing import TypeVar

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.counter_restrictions import AdaptsAnyway
from domain.abilities.effects.flow import Loop, Repeated
from domain.abilities.effects.permanents import AddCounters, pick_counters
from domain.abilities.node import Amount, Effect, Filter, Node, Picked, Selector
from domain.abilities.replacements import Entry
from domain.abilities.selectors import Recalled
from domain.engine.choices import choose_number, choose_option, divide, options_for
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement, perform
from domain.engine.randomness import randomness
from domain.engine.secrecy import PUBLIC
from domain.events.facts import WordChosen, WordKind
from domain.events.objects import CountersAdded, EffectEnded
from domain.events.slots import Quantity, Slot
from domain.events.stack import AbilityTriggered
from domain.events.terms import Entity
from domain.mechanics.actions import MoveCounters
from domain.rules import counters
from domain.rules.zones.entering import Enter
from domain.state.objects import GameObject

N = TypeVar("N", bound=Node)
THAT_KIND = "that kind of"
"""Stands for a kind inside an `OfThatKind`."""


class AddTogether(Effect, frozen=True):
    """Counters of several kinds, or on several things, all at once (CR 608.2f)."""

    notes = (Slot.GIVEN_COUNTERS,)
    parts: tuple[AddCounters, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        alike: dict[tuple[Entity, str], counters.AddCounters] = {}
        for part in self.parts:
            for added in (yield from part.proposed(ctx)):
                if (first := alike.setdefault((added.to, added.kind), added)) is not added:
                    first.amount += added.amount
        done = yield from perform(ctx.game, alike.values())
        ctx.bind(Slot.GIVEN_COUNTERS, dict.fromkeys(each.subject for each in done))

    def possible(self, ctx: Context) -> bool:
        return all(part.possible(ctx) for part in self.parts if part is self.parts[0] or not part.contains(Recalled))


def _kinds(ctx: Context, holders: list[Entity]) -> list[str]:
    return list(dict.fromkeys(kind for holder in holders for kind in ctx.state.counters(holder)))


class ChooseKind(Effect, frozen=True):
    """Of the counters on something, or else of those listed."""

    notes = (WordKind.COUNTER,)
    on: Picked
    listed: tuple[str, ...] = ()

    def resolve(self, ctx: Context) -> Procedure[None]:
        kinds = self.listed or _kinds(ctx, (yield from ctx.pick(self.on))) or [""]
        pick = yield from choose_option(
            ctx.game, ctx.you, kinds, "Choose a kind of counter.", ctx.source, depends_on=PUBLIC
        )
        ctx.note(WordChosen(WordKind.COUNTER, kinds[pick]))


class ChooseMissingKind(ChooseKind, frozen=True):
    """At random, of those listed that are not on it."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        present = _kinds(ctx, (yield from ctx.pick(self.on)))
        kinds = [kind for kind in self.listed if kind not in present] or [""]
        with randomness(ctx.game) as stream:
            ctx.note(WordChosen(WordKind.COUNTER, kinds[stream.below(len(kinds))]))


class HasThatKind(Filter, frozen=True):
    needs = (WordKind.COUNTER,)

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return ctx.chosen(WordKind.COUNTER) in obj.counters


class ForEachKind(Loop, frozen=True):
    """Triggered abilities see it all as one event."""

    supplies = (WordKind.COUNTER,)
    on: Selector
    effect: Repeated
    but_not_on: Selector | None = None

    def resolve(self, ctx: Context) -> Procedure[None]:
        left_out = _kinds(ctx, list(self.but_not_on.select(ctx))) if self.but_not_on else []
        with ctx.game.as_one_event():
            for kind in _kinds(ctx, ctx.present(self.on.select(ctx))):
                if kind not in left_out:
                    ctx.note(WordChosen(WordKind.COUNTER, kind))
                    yield from self.effect.resolve(ctx)


class OfThatKind(Effect, frozen=True):
    needs = (WordKind.COUNTER,)
    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        if kind := ctx.chosen(WordKind.COUNTER):
            yield from _with_kind(self.effect, kind).resolve(ctx)

    def possible(self, ctx: Context) -> bool:
        kind = ctx.chosen(WordKind.COUNTER)
        return bool(kind) and _with_kind(self.effect, kind).possible(ctx)


def _with_kind(node: N, kind: str) -> N:
    if getattr(node, "kind", None) == THAT_KIND:
        return replace(node, kind=kind)
    return node.mapped(lambda child: _with_kind(child, kind))


def _shared_out(ctx: Context, kind: str, total: int, holders: list[Entity]) -> Procedure[list[counters.AddCounters]]:
    able = [id for id in holders if counters.AddCounters(id, kind, total).stands(ctx.game)]
    if not able:
        return []
    text = f"Distribute {total} {kind} counter{'s' * (total > 1)}."
    shares = yield from divide(ctx.game, ctx.you, options_for(ctx.game, able), total, 0, text, ctx.source)
    return [counters.AddCounters(id, kind, share, by=ctx.you) for id, share in zip(able, shares, strict=True)]


class ShareCounters(Effect, frozen=True):
    """Among permanents that are not targeted, and so as it resolves (CR 608.2d)."""

    amount: Amount
    kind: str
    among: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        holders = yield from ctx.permanents(self.among)
        yield from perform(ctx.game, (yield from _shared_out(ctx, self.kind, ctx.count(self.amount), holders)))


class SpreadCounters(MoveCounters, frozen=True):
    """From one permanent onto any of several."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        givers, takers = (yield from ctx.permanents(self.of)), (yield from ctx.permanents(self.onto))
        moves: list[Proposal] = []
        for giver in givers:
            others = [id for id in takers if id != giver]
            for removal in (yield from pick_counters(ctx, giver, self.kind, self.least, self.most)) if others else ():
                if added := (yield from _shared_out(ctx, removal.kind, removal.amount, others)):
                    moves += [removal, *added]
        yield from perform(ctx.game, moves)
        ctx.result(sum(move.amount for move in moves if isinstance(move, counters.RemoveCounters)))


class AddUpTo(AddCounters, frozen=True):
    total: int | None = None
    """However it is replaced, it leaves no more than this many there."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        added = yield from self.proposed(ctx)
        for each in added:
            each.total = self.total
            text = f"Put how many {self.kind} counters on {ctx.state.name(each.to)}?"
            each.amount = yield from choose_number(
                ctx.game, ctx.you, 0, each.amount, text, ctx.source, depends_on=PUBLIC
            )
        ctx.bind(Slot.GIVEN_COUNTERS, (each.subject for each in (yield from perform(ctx.game, added))))


class AddAsTriggered(Effect, frozen=True):
    """The same number and kind as were put on "it" in the event that triggered the ability."""

    needs = (Quantity.MOMENT, Slot.IT)
    to: Picked
    one_each: bool = False
    """Only one of each of those kinds."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        history, first = ctx.state.history, ctx.number(Quantity.MOMENT)
        end = history.since(AbilityTriggered, first)[0].n
        put = [each for each in history.since(CountersAdded, first) if each.n < end and each.to in ctx.recall(Slot.IT)]
        put = list({each.kind: replace(each, amount=1) for each in put}.values()) if self.one_each else put
        holders = yield from ctx.permanents(self.to)
        yield from perform(
            ctx.game, [counters.AddCounters(id, each.kind, each.amount, by=ctx.you) for id in holders for each in put]
        )


class Adapt(Effect, frozen=True):
    """CR 701.46a."""

    add: AddCounters

    def resolve(self, ctx: Context) -> Procedure[None]:
        game = ctx.game
        entries = game.index.about(AdaptsAnyway, (ctx.source,)) if AdaptsAnyway in game.index.keys else ()
        used = [entry.effect.id for entry in entries if entry.effect and ctx.source in entry.effect.affected]
        for effect in used:
            game.emit(EffectEnded(effect))
        if used or "+1/+1" not in ctx.this.counters:
            yield from self.add.resolve(ctx)


class EntersWithSameCounters(Replacement, frozen=True):
    watches, commutes = Enter, True
    on: Selector

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.counters += tuple(each for id in self.on.select(ctx) for each in ctx.state.counters(id).items())
        return proposal


class EntersWithEachKind(Replacement, frozen=True):
    watches, commutes = Enter, True
    on: Selector

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.counters += tuple((kind, 1) for kind in _kinds(ctx, list(self.on.select(ctx))))
        return proposal
