"""Keeping the recorded characteristics up to date, by running the layers on as few objects as will do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from domain.abilities.changes import Change
from domain.abilities.node import Reads
from domain.engine.index import Sensitive
from domain.events.base import Event
from domain.events.combat import RemovedFromCombat
from domain.events.objects import CharacteristicsChanged, ControlChanged, Recomputed
from domain.events.terms import ObjectId, Zone, is_player
from domain.events.values import Characteristics, Contribution
from domain.rules.continuous.dependency import may_see, sight
from domain.rules.continuous.layers import COUNTER_LAYERS, Entry, compute, may_apply, within_reach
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
    least = Reads.ITS_SELECTION if touched else Reads.ANYTHING
    events: list[Event] = []
    stirred = False
    for _ in range(MOST_RUNS):
        objects = list(filter(None, map(state.objects.get, sorted(_due(game, touched, least, stirred)))))
        if not (drafts := compute(game, objects)) or not (changes := _differences(state, drafts.values())):
            break
        sources = [state.objects[id] for event in changes for id in _changed_by(event)]
        before = {obj.id: (obj.controller, obj.now.abilities) for obj in sources}
        for event in changes:
            game.record(event)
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


def _due(game: Game, touched: Sequence[int], least: Reads, stirred: bool) -> set[int]:
    """Indexes what was touched again, and returns all that may have changed with it.

    While the effects involved each concern only certain objects, and no other effect waits for them, that is those.
    Otherwise it is everything that an effect has modified or might, so that they all see each other layer by layer.
    """
    index = game.index
    old = index.owned_by(touched, Change)
    for id in touched:
        index.update(id)
    due = set(touched)
    if not (old or stirred or Change in index.keys):
        return due
    new = index.owned_by(touched, Change)
    for entry in old + new:
        due.update(entry.only or ())
    sensitive = [entry for entry in index[Sensitive] if entry.sensitivity >= least]
    disturbed = _spread(game, sensitive, due) if sensitive else []
    involved = old + disturbed + index.owned_by(due, Change)
    general = [entry for entry in index.about(Change, ()) if entry.only is None]
    if stirred or any(entry.only is None for entry in involved) or _any_reordered(game, general, due, old):
        lost = [entry for entry in general if _is_lost(game.state, entry)]
        due.update(index.modified, *[within_reach(game, entry) for entry in {*sensitive, *disturbed, *new, *lost}])
    return due


def _spread(game: Game, sensitive: list[Entry], due: set[int]) -> list[Entry]:
    """Returns those of the effects that a change to the `due` objects may disturb, and all that they may in turn.

    The objects to which these are confined become due as well.
    """
    found: dict[Entry, None] = {}
    while more := _disturbed(game, sensitive, due):
        found |= dict.fromkeys(more)
        due.update(*[entry.only or () for entry in more])
        sensitive = [entry for entry in game.index[Sensitive] if entry not in found]
    return list(found)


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
    objects = [state.objects.get(id) or state.former.get(id) for id in due]
    return set(Zone) if any(map(is_player, due)) else {obj.zone for obj in objects if obj}


def _disturbed(game: Game, entries: list[Entry], due: set[int]) -> list[Entry]:
    """By a change to these objects, players or lasting effects."""
    zones = _zones(game.state, due) if entries else set()
    return [
        entry
        for entry in entries
        if entry.sensitivity >= Reads.THE_BOARD
        or entry.effect
        or entry.source in due
        or not zones.isdisjoint(entry.holder.watched_zones)
        or may_apply(game, entry, due, zones)
    ]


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
