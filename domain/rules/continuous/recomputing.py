"""Keeping the recorded characteristics up to date, by running the layers on as few objects as will do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from domain.abilities.changes import Change
from domain.abilities.node import Reads
from domain.abilities.selectors import Attached
from domain.engine.index import Sensitive, Volatile
from domain.events.base import Event
from domain.events.combat import RemovedFromCombat
from domain.events.objects import CharacteristicsChanged, ControlChanged, Recomputed
from domain.events.terms import ObjectId, Zone, is_player
from domain.events.values import Characteristics, Contribution
from domain.rules.continuous.dependency import may_see, sight
from domain.rules.continuous.layers import compute
from domain.rules.continuous.reach import COUNTER_LAYERS, Entry, may_apply, within_reach
from domain.rules.continuous.readings import Readings, forget_outdated
from domain.state.objects import GameObject
from domain.state.state import State

if TYPE_CHECKING:
    from domain.engine.game import Game

MOST_RUNS = 8
"""Each run can hand out static abilities that need another. Real cards go two or three deep."""


def refresh(game: Game, touched: Sequence[int]) -> list[Event]:
    """Brings the index and the recorded characteristics up to date, and returns the events that this took.

    Nothing is `touched` by a change outside `Reads.THE_BOARD`, such as tapping.
    """
    state, index = game.state, game.index
    reading = Sensitive if touched else Volatile
    events: list[Event] = []
    stirred = False
    for _ in range(MOST_RUNS):
        objects = list(filter(None, map(state.objects.get, sorted(_due(game, touched, reading, stirred)))))
        if not (drafts := compute(game, objects)) or not (changes := _differences(state, drafts.values())):
            break
        forget_outdated(game, drafts.values())
        sources = [state.objects[id] for event in changes for id in _changed_by(event)]
        before = {obj.id: (obj.controller, obj.now.abilities) for obj in sources}
        for event in changes:
            game.record(event)
            if isinstance(event, CharacteristicsChanged):
                game.recorded += sum(1 + len(change.contributions) for change in event.changes)
        events += changes
        game.unchecked.update(before)
        stirred = bool(index.owned_by(before, Change))
        for id in before:
            index.update(id)
        # An object whose static abilities have come or gone, or have a new "you", calls for another run.
        touched = [o.id for o in sources if before[o.id] != (o.controller, o.now.abilities)]
        touched = [id for id in touched if stirred or index.of(id, Change)]
        if not touched:
            break
    return events


def _due(game: Game, touched: Sequence[int], reading: type, stirred: bool) -> set[int]:
    """Indexes what was touched again, and returns all that may have changed with it.

    While the effects involved each concern only certain objects, and no other effect waits for them, that is those.
    Otherwise it is everything that an effect has modified or might, so that they all see each other layer by layer.
    `reading` is the key of the effects that could notice the change.
    """
    index = game.index
    old = index.owned_by(touched, Change)
    for id in touched:
        index.update(id)
    due = set(touched)
    if not (old or stirred or Change in index.keys):
        return due
    new = index.owned_by(touched, Change)
    if of_a_player := any(map(is_player, touched)):  # Any effect may depend on who is in the game (CR 800.4a).
        index.kept.readings.clear()
    involved = _spread(game, index[reading], due, old) if old or new or reading in index.keys else []
    unconfined = any(entry.only is None and (of_a_player or _is_unconfined(entry)) for entry in involved)
    general = [entry for entry in index.about(Change, ()) if entry.only is None]
    if stirred or unconfined or (general and _any_reordered(game, general, due, old)):
        lost = [entry for entry in general if _is_lost(game.state, entry)]
        due.update(index.modified, *[within_reach(game, entry) for entry in {*index[Sensitive], *new, *lost}])
    return due


def _spread(game: Game, sensitive: Sequence[Entry], due: set[int], old: list[Entry]) -> list[Entry]:
    """Returns the effects of the `due` objects, those that a change to them disturbs, and all that these do in turn.

    The objects to which these are confined become due as well.
    """
    index, readings = game.index, Readings(game)
    found: dict[Entry, None] = {}
    more, size = old + index.owned_by(due, Change), -1
    while True:
        due.update(*[_confines(game, entry) for entry in more])
        found |= dict.fromkeys(more)
        if size == len(due):
            return list(found)
        size, zones = len(due), _zones(game.state, due)
        more = [entry for entry in sensitive if _may_notice(game, entry, due, zones)]
        more = [entry for entry in readings.changed(more, due, zones, old) if entry not in found] if more else []
        more += [entry for entry in index.owned_by(due, Change) if entry not in found]
        sensitive = [entry for entry in index[Sensitive] if entry not in found]


def _is_unconfined(entry: Entry) -> bool:
    return entry.only is None and type(entry.holder.subject) is not Attached


def _confines(game: Game, entry: Entry) -> Iterable[int]:
    """The objects that it applies to or applied to last, if it is known to concern no others."""
    if entry.only is not None or _is_unconfined(entry):
        return entry.only or ()
    objects, source = game.state.objects, game.state.object(entry.source)
    hosts = [id for id in game.index.modified for part in objects[id].contributions if part.source == source.id]
    return hosts if source.attached_to is None else [*hosts, source.attached_to]


def _is_lost(state: State, entry: Entry) -> bool:
    """Whether its ability is removed in the end, so that nothing recorded shows if it began to apply before that."""
    return not entry.effect and entry.line not in state.object(entry.source).now.abilities


def _any_reordered(game: Game, entries: list[Entry], due: set[int], old: list[Entry]) -> bool:
    """Whether a dependency of one of these effects could show, or have shown, on one of these objects (CR 613.8a)."""
    seeing = [entry for entry in entries if entry.node.layer in sight(entry).layers]
    if not seeing:
        return False
    zones = _zones(game.state, due)
    others = [other for other in (*old, *game.index.about(Change, due)) if may_apply(game, other, due, zones)]
    return any(
        may_apply(game, entry, due, zones)
        and (entry.node.layer in COUNTER_LAYERS or any(may_see(entry, other) for other in others))
        for entry in seeing
    )


def _zones(state: State, due: set[int]) -> set[Zone]:
    if due and is_player(min(due)):
        return set(Zone)
    return {obj.zone for id in due if (obj := state.objects.get(id) or state.former.get(id))}


def _may_notice(game: Game, entry: Entry, due: set[int], zones: set[Zone]) -> bool:
    """A change to these objects, players or lasting effects, going by its text alone."""
    if entry.sensitivity >= Reads.THE_BOARD or entry.effect or entry.source in due:
        return True
    return not zones.isdisjoint(entry.holder.watched_zones) or may_apply(game, entry, due, zones)


def _changed_by(event: Event) -> Iterable[ObjectId]:
    if isinstance(event, CharacteristicsChanged):
        return (id for change in event.changes for id in change.objects)
    return (event.object,) if isinstance(event, ControlChanged) else ()


def _differences(state: State, drafts: Iterable[GameObject]) -> list[Event]:
    groups: dict[tuple[Characteristics | None, tuple[Contribution, ...]], list[ObjectId]] = {}
    events: list[Event] = []
    out_of_combat = []
    for draft in drafts:
        obj = state.objects[draft.id]
        if draft.now != obj.now or draft.contributions != obj.contributions:
            groups.setdefault((None if draft.now == obj.own else draft.now, draft.contributions), []).append(obj.id)
        if draft.controller != obj.controller:
            events.append(ControlChanged(obj.id, draft.controller, rule="613.1b"))
        if (obj.attacking is not None or obj.blocking) and (
            draft.controller != obj.controller or not draft.is_creature
        ):
            out_of_combat.append(obj.id)
    if groups:
        changes = tuple(Recomputed(tuple(ids), *result) for result, ids in groups.items())
        events.append(CharacteristicsChanged(changes, rule="613.1"))
    if out_of_combat:
        events.append(RemovedFromCombat(tuple(out_of_combat), rule="506.4"))
    return events
