"""Which continuous effects can reach which objects, and what else the layers must look at to apply them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from domain.abilities.changes import Change, Layer
from domain.abilities.described_objects import Objects
from domain.abilities.node import Quality
from domain.abilities.selectors import Attached
from domain.engine.index import Disturbing, InForce
from domain.engine.secrecy import listed
from domain.events.terms import Zone
from domain.rules.continuous import dependency
from domain.state.objects import GameObject
from domain.state.state import OWNED_ZONES, State

if TYPE_CHECKING:
    from domain.engine.game import Game

Entry = InForce[Change]
COUNTER_LAYERS = (Layer.ABILITIES, Layer.MODIFY_SIZE)
LAST_LAYER = Layer.SWITCH_SIZE


def may_apply(game: Game, entry: Entry, ids: set[int], zones: set[Zone]) -> bool:
    """To any of these objects, which are in these zones, whatever other effects make of them."""
    subject = entry.holder.subject
    if entry.only is not None:
        return not ids.isdisjoint(entry.only)
    if type(subject) is Attached:
        return entry.source in ids or game.state.object(entry.source).attached_to in ids
    return type(subject) is not Objects or not zones.isdisjoint(subject.places)


def is_beyond_reach(game: Game, obj: GameObject) -> bool:
    """Whether no effect could apply to it where it is, whatever its characteristics."""
    ids, zones = {obj.id}, {obj.zone}
    return not obj.counters and not any(may_apply(game, it, ids, zones) for it in game.index.about(Change, ids))


def bearing_on(
    game: Game, objects: Sequence[GameObject], extra: Sequence[Entry], last: Layer
) -> tuple[list[Entry], list[GameObject]]:
    """The effects that may apply to the objects, and the other objects that decide whether, when and how they do."""
    state, index = game.state, game.index
    ids, zones = {obj.id for obj in objects}, {obj.zone for obj in objects}
    others: list[GameObject] = []
    asked: set[Entry] = set()
    exposed = Disturbing in index.keys or any(entry.only is None for entry in extra)
    while True:
        found = [*[entry for entry in index.about(Change, ids) if may_apply(game, entry, ids, zones)], *extra]
        if not (found := found if last is LAST_LAYER else [entry for entry in found if entry.node.layer <= last]):
            return found, others
        more = {entry.source for entry in found if not entry.effect and (exposed or _needs_its_source(state, entry))}
        for entry in found:
            if entry not in asked and dependency.sight(entry).layers:
                asked.add(entry)
                more.update(_watched(game, entry, extra))
        if not (new := [state.objects[id] for id in sorted(more - ids) if id in state.objects]):
            return found, others
        others += new
        ids |= more
        zones.update(obj.zone for obj in new)


def _needs_its_source(state: State, entry: Entry) -> bool:
    """As it is in the middle of the layers, when no effect can take an ability from it."""
    source = state.objects.get(entry.source)
    return source is None or entry.line not in source.own.abilities or bool(dependency.sight(entry).layers)


def _watched(game: Game, entry: Entry, extra: Sequence[Entry]) -> set[int]:
    """The objects that the effect must see as they are at its point in the layers, rather than as they end up.

    A dependency that shows on any of them moves the effect for every object (CR 613.8a).
    """
    index = game.index
    sight, modified = dependency.sight(entry), filter(None, map(game.state.objects.get, index.modified))
    seen = [other for other in (*index[Change], *extra) if dependency.may_see(entry, other)]
    changed = set[int]().union(*[within_reach(game, other) for other in seen])
    if sight.others:
        return changed | {obj.id for obj in modified for part in obj.contributions if part.layer in sight.layers}
    if entry.node.layer in COUNTER_LAYERS:
        changed.update(obj.id for obj in modified if obj.counters)
    return changed and changed.intersection(within_reach(game, entry))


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
        for id in listed(state, zone, seat)
    ]
