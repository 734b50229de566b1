"""The interaction of continuous effects (CR 613)."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from msgspec.structs import replace

from domain.abilities.changes import CantHave, Change, Layer, LoseAbilities, resize
from domain.abilities.keywords import Keyword
from domain.abilities.node import Quality
from domain.abilities.selectors import Attached, Objects
from domain.events.objects import CountersAdded
from domain.events.terms import ObjectId, Zone
from domain.events.values import Contribution
from domain.rules.index import InForce
from domain.state.objects import GameObject
from domain.state.state import OWNED_ZONES

if TYPE_CHECKING:
    from domain.rules.game import Game

Entry = InForce[Change]
KEYWORD_COUNTERS = {name.lower(): name for name in (*map(str, Keyword), "Hexproof", "Exalted", "Decayed")}
"""CR 122.1b."""
_INTERDEPENDENT = frozenset({Layer.CONTROL, Layer.TYPE, Layer.COLOR, Layer.ABILITIES})


def may_apply(game: Game, entry: Entry, ids: set[int], zones: set[Zone]) -> bool:
    """To any of these objects, which are in these zones, whatever other effects make of them."""
    subject = entry.holder.subject
    if entry.only is not None:
        return not ids.isdisjoint(entry.only)
    if type(subject) is Attached:
        return entry.source in ids or game.state.object(entry.source).attached_to in ids
    return type(subject) is not Objects or not zones.isdisjoint(subject.places)


def may_wait_for(entry: Entry, other: Entry) -> bool:
    """Whether the other effect could move this one in their layer's order, and so for every object (CR 613.8)."""
    layer = entry.node.layer
    if entry.only is not None or entry.effect or layer not in _INTERDEPENDENT or other.node.layer is not layer:
        return False
    return not other.node.defining and _disturbs(other, entry)


def _disturbs(other: Entry, entry: Entry) -> bool:
    return other.holder is not entry.holder and other.node.disturbs(entry.holder)


def _bearing_on(game: Game, objects: Sequence[GameObject]) -> tuple[list[Entry], list[GameObject]]:
    """The effects that may apply to the objects, and the other objects that decide whether and when they do."""
    state, index = game.state, game.index
    ids, zones = {obj.id for obj in objects}, {obj.zone for obj in objects}
    others: list[GameObject] = []
    while True:
        found = [entry for entry in index.about(Change, ids) if may_apply(game, entry, ids, zones)]
        more = {entry.source for entry in found if not entry.effect}
        for entry in found:
            if entry.only is None and entry.node.layer in _INTERDEPENDENT:
                more.update(id for other in index[Change] if may_wait_for(entry, other) for id in other.only or ())
        if not (new := [state.objects[id] for id in sorted(more - ids) if id in state.objects]):
            return found, others
        others += new
        ids |= more
        zones.update(obj.zone for obj in new)


def within_reach(game: Game, entry: InForce[Quality]) -> Iterable[int]:
    """Everything that a standing effect might apply to."""
    if entry.only is not None:
        return entry.only
    state, subject = game.state, entry.holder.subject
    if subject.specific:
        ids: Iterable[int] = subject.select(entry.context(game))
        return ids
    seats = range(len(state.players))
    return [
        id
        for zone in subject.zones
        for seat in (seats if zone in OWNED_ZONES else (0,))
        for id in state.zone(zone, seat)
    ]


def compute(
    game: Game, objects: Sequence[GameObject], extra: Sequence[Entry] = (), last: Layer | None = None
) -> dict[ObjectId, GameObject]:
    """Copies of the objects as the layers leave them, but perhaps not of those that they leave as they are.

    The objects need not exist, and may bring effects of their own.
    """
    entries, others = _bearing_on(game, objects) if Change in game.index.keys else ([], [])
    entries += extra
    if not entries:
        objects = [obj for obj in objects if obj.counters or obj.contributions]
    drafts = {obj.id: _blank(obj) for obj in objects}
    if not drafts:
        return drafts
    wanted = list(drafts)
    drafts.update((obj.id, _blank(obj)) for obj in others)
    run = _Run(game, drafts)
    entries.sort(key=lambda entry: (entry.node.layer, not entry.node.defining, run.timestamp(entry)))
    by_layer = {layer: list(group) for layer, group in groupby(entries, lambda entry: entry.node.layer)}
    countered = [id for id, draft in drafts.items() if draft.counters]
    for layer in Layer if countered else by_layer:
        if last and layer > last:
            break
        run.apply_layer(layer, by_layer.get(layer, []))
        for id in countered:
            run.apply_counters(drafts[id], layer)
    for draft in drafts.values():
        if draft.contributions and draft.zone is Zone.BATTLEFIELD and draft.is_creature:
            resize(draft, 0, 0)  # CR 208.5
    return {id: drafts[id] for id in wanted}


def _blank(obj: GameObject) -> GameObject:
    return replace(obj, now=obj.own, controller=obj.default_controller, contributions=())


class _Run:
    def __init__(self, game: Game, drafts: dict[ObjectId, GameObject]) -> None:
        self.game, self.drafts = game, drafts
        self.state = game.supposing(*drafts.values())
        self.started: dict[tuple[int, int], list[ObjectId]] = {}
        """An effect that has begun to apply goes on applying to the same objects in later layers (CR 613.6)."""
        self.losses: list[tuple[int, LoseAbilities, list[ObjectId]]] = []

    def timestamp(self, entry: Entry) -> int:
        """An effect that is only supposed is the latest."""
        if isinstance(entry.node, CantHave):
            return len(self.state.log) + 2
        if entry.effect:
            return self.state.effect_timestamps.get(entry.owner, len(self.state.log) + 1)
        return self.state.object(entry.source).timestamp

    def affected(self, entry: Entry) -> list[ObjectId]:
        if (started := self.started.get((entry.owner, id(entry.holder)))) is not None:
            return started
        if not entry.effect and entry.line not in self.drafts[entry.source].now.abilities:
            return []
        ctx, subject = entry.context(self.game, self.state), entry.holder.subject
        candidates: Iterable[int] | None = entry.only
        if candidates is None:
            candidates = subject.select(ctx) if subject.specific else self.drafts
        return [id for id in candidates if id in self.drafts and entry.covers(id, ctx)]

    def apply_layer(self, layer: Layer, entries: list[Entry]) -> None:
        while entries:
            independent = self.first_independent(entries) if layer in _INTERDEPENDENT and len(entries) > 1 else 0
            entry = entries.pop(independent)
            if affected := self.affected(entry):
                self.started[entry.owner, id(entry.holder)] = affected
                self.apply(entry, affected)
                if isinstance(entry.node, LoseAbilities):
                    self.losses.append((self.timestamp(entry), entry.node, affected))

    def apply(self, entry: Entry, affected: list[ObjectId]) -> None:
        ctx = entry.context(self.game, self.state)
        for id in affected:
            draft, ctx.affected, ctx.counted = self.drafts[id], id, ()
            entry.node.apply(draft, ctx)
            counted = tuple[int, ...](dict.fromkeys(ctx.counted))
            draft.contributions += (Contribution(entry.node.layer.value, entry.source, entry.line, counted),)

    def first_independent(self, entries: list[Entry]) -> int:
        """CR 613.8: an effect waits for any that would change whether it exists or what it applies to."""
        for position, entry in enumerate(entries):
            if entry.effect or entry.node.defining:
                return position
            others = (other for other in entries if _disturbs(other, entry))
            if not any(self.depends(entry, other) and not self.depends(other, entry) for other in others):
                return position
        return 0

    def depends(self, entry: Entry, other: Entry) -> bool:
        before, trial = self.affected(entry), self.affected(other)
        saved = {id: replace(self.drafts[id]) for id in trial}
        self.apply(other, trial)
        after = self.affected(entry)
        self.drafts.update(saved)
        self.state.objects.update(saved)
        return before != after

    def apply_counters(self, draft: GameObject, layer: Layer) -> None:
        for kind, count in draft.counters.items():
            if layer is Layer.MODIFY_SIZE and (size := _size_of_counter(kind)):
                resize(draft, size[0] * count, size[1] * count)
            elif layer is Layer.ABILITIES and kind in KEYWORD_COUNTERS and not self.lost_since(draft.id, kind):
                draft.now = replace(draft.now, abilities=(*draft.now.abilities, KEYWORD_COUNTERS[kind]))
            else:
                continue
            draft.contributions += (Contribution(layer.value, draft.id, f"{kind} counter"),)

    def lost_since(self, id: ObjectId, kind: str) -> bool:
        """A keyword counter has the timestamp of the last of its kind (CR 613.7c)."""
        added = reversed(self.state.history.this_game(CountersAdded)) if self.losses else ()
        placed = next((event.n for event in added if event.to == id and event.kind == kind), 0)
        later = (loss.lines for time, loss, affected in self.losses if time > placed and id in affected)
        return any(lines is None or KEYWORD_COUNTERS[kind] in lines for lines in later)


@cache
def _size_of_counter(kind: str) -> tuple[int, int] | None:
    """CR 122.1a."""
    found = re.fullmatch(r"([+-]\d+)/([+-]\d+)", kind)
    return (int(found[1]), int(found[2])) if found else None
