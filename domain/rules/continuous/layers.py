"""The interaction of continuous effects (CR 613)."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.changes import CantHave, Change, GainAbilities, Layer, ModifySize, resize
from domain.abilities.context import Context
from domain.abilities.keywords import Keyword, is_instance
from domain.abilities.kinds import Standing
from domain.abilities.node import Selector
from domain.abilities.selectors import Affected, Source
from domain.abilities.subtypes import CREATURE_TYPES, belongs_to
from domain.engine.index import InForce, Sensitive
from domain.engine.limits import so_many_times
from domain.events.objects import CountersAdded
from domain.events.terms import ITS_COUNTERS, Entity, ObjectId, Zone
from domain.events.values import Characteristics, Contribution
from domain.rules.continuous import dependency
from domain.rules.continuous.reach import COUNTER_LAYERS, LAST_LAYER, Entry, bearing_on, within_reach
from domain.state.objects import GameObject
from domain.state.state import State

if TYPE_CHECKING:
    from domain.engine.game import Game

KEYWORD_COUNTERS = {name.lower(): name for name in (*map(str, Keyword), "Hexproof", "Exalted", "Decayed")}
"""CR 122.1b."""
_EACH_TRIGGERS = ("exalted", "decayed")
"""The keyword counters of which a second is not redundant (CR 113.2c)."""
_FEW = 8
"""Objects among which it does not pay to look for those that are alike."""


def compute(
    game: Game,
    objects: Sequence[GameObject],
    extra: Sequence[Entry] = (),
    last: Layer = LAST_LAYER,
    supposed: State | None = None,
) -> dict[ObjectId, GameObject]:
    """Copies of the objects as the layers leave them, but perhaps not of those that they leave as they are.

    The objects need not exist, and may bring effects of their own.
    """
    entries, others = bearing_on(game, objects, extra, last) if extra or Change in game.index.keys else ([], [])
    if not entries:
        objects = [obj for obj in objects if obj.counters or obj.contributions]
    if not objects:
        return {}
    drafts = {obj.id: _blank(obj) for obj in objects}
    wanted = list(drafts)
    drafts.update((obj.id, _blank(obj)) for obj in others)
    if len(drafts) > _FEW:
        same: dict[Characteristics, Characteristics] = {}
        for draft in drafts.values():
            draft.now = same.setdefault(draft.now, draft.now)
    _Run(game, drafts, entries, supposed).apply_layers(last)
    for draft in drafts.values():
        if draft.contributions and draft.zone is Zone.BATTLEFIELD and draft.is_creature:
            resize(draft, 0, 0)  # CR 208.5
    return {id: drafts[id] for id in wanted}


def suppose_left(game: Game, supposed: State, zone: Zone) -> None:
    """Brings up to date, in a state where a card has left that zone, the permanents that may change with it."""
    watching = (entry for entry in game.index[Sensitive] if zone in entry.holder.watched_zones)
    reached = {id for entry in watching for id in within_reach(game, entry)}
    if permanents := [supposed.objects[id] for id in supposed.battlefield if id in reached]:
        for id, obj in compute(game, permanents, supposed=supposed).items():
            supposed.objects[id] = obj


def _blank(obj: GameObject) -> GameObject:
    return replace(obj, now=obj.own, controller=obj.default_controller, contributions=())


_SETTING_SIZE = frozenset({Layer.COPY, Layer.DEFINE_SIZE, Layer.SET_SIZE})


def _note_base_size(draft: GameObject, base: Characteristics) -> None:
    """For its last known information, where that would not show it."""
    if draft.now is not base and (base.power, base.toughness) != (draft.own.power, draft.own.toughness):
        *earlier, latest = draft.contributions
        draft.contributions = (*earlier, replace(latest, base=(base.power or 0, base.toughness or 0)))


class _Effect:
    """All that one continuous effect does in one layer."""

    __slots__ = ("contribution", "counter", "entry", "key", "looks", "parts", "stage")

    def __init__(self, entry: Entry, counter: str = "") -> None:
        self.entry, self.counter, self.parts = entry, counter, [entry.node]
        self.key = entry.owner, counter or id(entry.holder)
        """The same in each of its layers."""
        self.looks = entry.node.layer in dependency.sight(entry).layers
        """It can see the work of its own layer."""
        self.stage = 0 if entry.node.defining else 2 if isinstance(entry.node, CantHave) else 1
        """It comes before timestamps (CR 613.3, 113.11)."""
        self.contribution = Contribution(str(entry.node.layer), ITS_COUNTERS if counter else entry.source, entry.line)
        """All that it applies to share this, or a thousand lords would make a million."""

    @property
    def is_uniform(self) -> bool:
        """Whether what it makes of an object follows from that object's characteristics alone."""
        looks = self.looks or any(part.contains(Affected) for part in self.parts)
        return self.entry.node.layer > Layer.TEXT and not looks

    @property
    def is_settled(self) -> bool:
        """A uniform lasting effect with no condition, on which no other depends for its existence."""
        unconditional = self.entry.effect is not None and self.entry.holder.condition is None
        return unconditional and self.is_uniform and not any(part.disturbs_sources for part in self.parts)


def _alike(drafts: Iterable[GameObject], apart: Container[ObjectId]) -> Iterable[list[GameObject]]:
    """Those that have shared their values so far, as an army of tokens does."""
    groups: dict[object, list[GameObject]] = {}
    for draft in drafts:
        groups.setdefault(draft.id if draft.id in apart else (id(draft.now), id(draft.contributions)), []).append(draft)
    return groups.values()


class _Run:
    def __init__(
        self, game: Game, drafts: dict[ObjectId, GameObject], entries: Sequence[Entry], supposed: State | None
    ) -> None:
        self.game, self.drafts = game, drafts
        self.state = game.supposing(*drafts.values())
        if supposed:
            self.state.players = supposed.players
        self.started: dict[object, list[ObjectId]] = {}
        """An effect that has begun to apply goes on applying to the same objects in later layers (CR 613.6)."""
        self.granted: dict[tuple[ObjectId, str], int] = {}
        """The timestamps of the effects that have given objects abilities (CR 613.7a)."""
        self.selections: dict[object, list[Entity]] = {}
        self.is_crowded = len(drafts) > _FEW or len(entries) > _FEW
        """Enough for it to pay to share what descriptions find."""
        self.sources = {entry.source for entry in entries if not entry.effect}
        self.effects: dict[Layer, list[_Effect]] = {}
        known: dict[object, _Effect] = {}
        for entry in entries:
            effect, layer = _Effect(entry), entry.node.layer
            if (same := known.setdefault((effect.key, layer, effect.stage), effect)) is effect:
                self.effects.setdefault(layer, []).append(effect)
            else:
                same.parts.append(entry.node)

    def apply_layers(self, last: Layer) -> None:
        """Counters that change size go in together at the end of their layer, unless an effect there could tell."""
        countered = [draft for draft in self.drafts.values() if draft.counters]
        bases: list[tuple[GameObject, Characteristics]] | None = None
        for layer in sorted({*self.effects, *COUNTER_LAYERS} if countered else self.effects):
            if layer > last:
                break
            if bases is None and layer > Layer.SET_SIZE and not _SETTING_SIZE.isdisjoint(self.effects):
                bases = [(draft, draft.now) for draft in self.drafts.values()]
            effects = self.effects.get(layer, [])
            if layer is Layer.MODIFY_SIZE and not any(effect.looks for effect in effects):
                self.apply_layer(layer, effects)
                for draft in countered:
                    _resize_by_counters(draft)
            elif layer in COUNTER_LAYERS:
                self.apply_layer(layer, effects + list(_of_counters(countered, layer)))
            elif effects:
                self.apply_layer(layer, effects)
                if layer is Layer.TYPE:
                    _drop_stray_subtypes(self.drafts.values())
        for draft, base in bases or ():
            _note_base_size(draft, base)

    def apply_layer(self, layer: Layer, effects: list[_Effect]) -> None:
        """The order is worked out again after each (CR 613.8c). An ability that is granted here joins in then."""
        if not effects:
            return
        disturbing = list({effect: None for effect in effects for part in effect.parts if part.disturbs_sources})
        looking = any(effect.looks for effect in effects)
        waiting, absent = self.in_order(effects), list[_Effect]()
        self.selections.clear()

        def dependencies(effect: _Effect) -> list[_Effect]:
            others = waiting if effect.looks else () if effect.entry.effect else disturbing
            return [other for other in others if self.depends(effect, other)]

        while waiting:
            may_wait = (looking or disturbing) and len(waiting) > 1
            effect = dependency.next_to_apply(waiting, dependencies) if may_wait else waiting[0]
            if len(self.drafts) > _FEW and effect is waiting[0] and (count := self.apply_piled(waiting)):
                del waiting[:count]
                continue
            waiting.remove(effect)
            if not self.exists(effect):
                absent.append(effect)
                continue
            if effect in disturbing:
                disturbing.remove(effect)
            if self.apply(effect) and layer is Layer.ABILITIES:
                waiting = self.in_order(waiting + absent)
                absent.clear()

    def in_order(self, effects: list[_Effect]) -> list[_Effect]:
        if len(effects) < 2:
            return list(effects)
        return sorted(effects, key=lambda effect: (effect.stage, self.timestamp(effect)))

    def timestamp(self, effect: _Effect) -> int:
        """CR 613.7. An effect that is only supposed is the latest."""
        entry = effect.entry
        if entry.effect:
            return self.state.effect_timestamps.get(entry.owner, len(self.state.log) + 1)
        later = self.placed.get((entry.source, effect.counter), 0) if effect.counter else 0
        return max(self.state.objects[entry.source].timestamp, later, self.granted.get((entry.source, entry.line), 0))

    @cached_property
    def placed(self) -> dict[tuple[int, str], int]:
        """Counters have the timestamp of the last of their kind (CR 613.7c)."""
        return {(event.to, event.kind): event.n for event in self.state.history.this_game(CountersAdded)}

    def exists(self, effect: _Effect) -> bool:
        entry = effect.entry
        if entry.effect or effect.counter or effect.key in self.started:
            return True
        return entry.line in self.state.objects[entry.source].now.abilities

    def context(self, effect: _Effect) -> Context:
        ctx = effect.entry.context(self.game, self.state)
        ctx.continuous = True
        if not effect.looks and self.is_crowded:
            ctx.selections = self.selections
        return ctx

    def affected(self, effect: _Effect, ctx: Context, among: Collection[ObjectId] = ()) -> list[ObjectId]:
        """A description is tried on all the drafts, or only on those `among` them."""
        if (started := self.started.get(effect.key)) is not None:
            return started
        entry, subject = effect.entry, effect.entry.holder.subject
        if entry.only is not None and entry.holder.condition is None:
            return [id for id in entry.only if id in self.drafts]
        if entry.only is None and entry.holder.condition and not entry.holder.asks_about_each:
            holds = entry.holder.condition.holds(ctx)
            return [id for id in among or self.drafts if _fits(subject, id, ctx)] if holds else []
        candidates: Iterable[int] | None = entry.only
        if candidates is None:
            candidates = subject.select(ctx) if subject.specific else among or self.drafts
        return [id for id in candidates if id in self.drafts and entry.covers(id, ctx)]

    def apply(self, effect: _Effect) -> bool:
        """Says whether it gave a new ability to the source of an effect."""
        entry, ctx, gave = effect.entry, self.context(effect), False
        affected, standing = self.affected(effect, ctx), entry.holder
        if affected or not (standing.subject.specific or (standing.condition and not standing.condition.holds(ctx))):
            self.started[effect.key] = affected
        drafts = [self.drafts[id] for id in affected]
        apart = self.sources if entry.node.layer in (Layer.TYPE, Layer.ABILITIES) else ()
        for draft, *alike in _alike(drafts, apart) if len(drafts) > _FEW and effect.is_uniform else zip(drafts):
            gave |= self.change(effect, draft, ctx)
            now, contributions = draft.now, draft.contributions
            for other in alike:
                other.now, other.contributions = now, contributions
        return gave

    def apply_piled(self, waiting: list[_Effect]) -> int:
        """Says how many of the first it has applied together: lasting effects that treat the same objects alike.

        When each of a thousand creatures gives all of them +1/+1, they are sorted into kinds once, and not for each.
        """
        only, layer = waiting[0].entry.only, waiting[0].entry.node.layer
        if only is None or (layer in (Layer.TYPE, Layer.ABILITIES) and not self.sources.isdisjoint(only)):
            return 0
        pile = list(takewhile(lambda it: it.entry.only == only and it.is_settled, waiting))
        if len(pile) < 2:
            return 0
        kinds = _alike((self.drafts[id] for id in only if id in self.drafts), ())
        for effect in pile:
            ctx = self.context(effect)
            for drafts in kinds:
                self.change(effect, drafts[0], ctx)
        for draft, *alike in kinds:
            for other in alike:
                other.now, other.contributions = draft.now, draft.contributions
        return len(pile)

    def change(self, effect: _Effect, draft: GameObject, ctx: Context) -> bool:
        ctx.affected, gave, plain = draft.id, False, effect.contribution
        for part in effect.parts:
            had, ctx.counted = draft.now.abilities, ()
            part.apply(draft, ctx)
            if (lasting := effect.entry.effect) and lasting.withheld and isinstance(part, GainAbilities):
                new = draft.now.abilities[len(had) :]
                allowed = (line for line in new if not any(is_instance(line, one) for one in lasting.withheld))
                draft.now = replace(draft.now, abilities=(*had, *allowed))
            made = replace(plain, counted=tuple(dict.fromkeys(ctx.counted))) if ctx.counted else plain
            draft.contributions += (made,)
            if draft.id in self.sources and draft.now.abilities is not had and part.layer is not Layer.TEXT:
                for line in set(draft.now.abilities).difference(had):
                    self.granted[draft.id, line], gave = self.timestamp(effect), True
        return gave

    def depends(self, effect: _Effect, other: _Effect) -> bool:
        """CR 613.8a, by trying."""
        entry = effect.entry
        if effect.key == other.key or entry.node.defining is not other.entry.node.defining:
            return False
        sees, reach = dependency.sight(entry).layers, other.entry.only
        if not (sees or reach is None or entry.source in reach) or not (self.exists(effect) and self.exists(other)):
            return False
        ctx = self.context(other)
        tried = [self.drafts[id] for id in self.affected(other, ctx) if sees or id == entry.source]
        if not tried:
            return False
        among = {draft.id: draft for draft in tried}
        if dependency.sight(entry).others or entry.holder.subject.specific or entry.source in among:
            among = self.drafts
        before, saved = self.outcome(effect, among), [(draft.now, draft.controller) for draft in tried]
        for draft in tried:
            ctx.affected = draft.id
            for part in other.parts:
                part.apply(draft, ctx)
        after = self.outcome(effect, among)
        for draft, values in zip(tried, saved, strict=True):
            draft.now, draft.controller = values
        return before != after

    def outcome(self, effect: _Effect, among: Collection[ObjectId]) -> dict[ObjectId, list[object]] | None:
        """What it would do to which of these objects, if it exists."""
        if not self.exists(effect):
            return None
        ctx, found = self.context(effect), {}
        for id in self.affected(effect, ctx, among):
            ctx.affected = id
            found[id] = [part.particulars(self.drafts[id], ctx) for part in effect.parts]
        return found


def _fits(subject: Selector, id: ObjectId, ctx: Context) -> bool:
    ctx.affected = id
    return subject.includes(id, ctx)


def _drop_stray_subtypes(drafts: Iterable[GameObject]) -> None:
    """CR 205.3d. This waits for the end of the layer, as a later effect may give the card type that one needs."""
    for draft in drafts:
        if (now := draft.now) is draft.own or not (now.every_creature_type or now.subtypes != draft.own.subtypes):
            continue
        kept = tuple(word for word in now.subtypes if word in draft.own.subtypes or belongs_to(word, now.types))
        every = now.every_creature_type and belongs_to(CREATURE_TYPES[0], now.types)
        if (kept, every) != (now.subtypes, now.every_creature_type):
            draft.now = replace(now, subtypes=kept, every_creature_type=every)


def _of_counters(objects: Iterable[GameObject], layer: Layer) -> Iterator[_Effect]:
    """CR 122.1a-b."""
    for obj in objects:
        for kind, count in obj.counters.items():
            change: Change
            if layer is Layer.ABILITIES and kind in KEYWORD_COUNTERS:
                change = GainAbilities(so_many_times([KEYWORD_COUNTERS[kind]], count if kind in _EACH_TRIGGERS else 1))
            elif layer is Layer.MODIFY_SIZE and (size := _size_of_counter(kind)):
                change = ModifySize(Number(size[0] * count), Number(size[1] * count))
            else:
                continue
            entry = InForce[Change](change, Standing(Source(), (change,)), obj.id, f"{kind} counter", None, (obj.id,))
            yield _Effect(entry, kind)


def _resize_by_counters(draft: GameObject) -> None:
    for kind, count in draft.counters.items():
        if size := _size_of_counter(kind):
            resize(draft, size[0] * count, size[1] * count)
            draft.contributions += (Contribution(str(Layer.MODIFY_SIZE), ITS_COUNTERS, f"{kind} counter"),)


@cache
def _size_of_counter(kind: str) -> tuple[int, int] | None:
    """CR 122.1a."""
    found = re.fullmatch(r"([+-]\d+)/([+-]\d+)", kind)
    return (int(found[1]), int(found[2])) if found else None
