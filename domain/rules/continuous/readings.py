"""Telling that an effect which reads the game does just what it did, without running the layers.

A **reading** is what an effect applies to, with its amounts. It is taken from the recorded characteristics, so it
can be had only for an effect that looks at nothing but earlier layers, and only while those are up to date.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import replace

from domain.abilities.changes import Change, Layer
from domain.abilities.context import Context
from domain.rules.continuous.dependency import sight
from domain.rules.continuous.reach import Entry, may_apply, within_reach
from domain.state.objects import GameObject

if TYPE_CHECKING:
    from domain.engine.game import Game
    from domain.events.terms import Entity, Zone

Reading: TypeAlias = dict[int | None, object]
"""By affected object. None stands for all that fit a description, where only those objects decide which do."""
_FEW = 8
"""Effects that need not share what they find."""


class Readings:
    """Those of one look at the effects, during which nothing is recorded."""

    def __init__(self, game: Game) -> None:
        self._game, self._kept = game, game.index.kept.readings
        self._same: set[Entry] = set()
        self._selections: dict[object, list[Entity]] = {}

    def changed(self, entries: list[Entry], due: set[int], zones: set[Zone], old: list[Entry]) -> list[Entry]:
        """Those of the effects that may now treat an object otherwise, apart from the objects that are `due` anyway.

        `old` are the effects of what was touched, as they were before.
        """
        game = self._game
        bearing = [it for it in game.index.about(Change, due) if it.only or may_apply(game, it, due, zones)]
        unsettled = {Layer.ABILITIES, *[entry.node.layer for entry in (*old, *bearing)]}  # Counters give abilities.
        found = []
        for entry in entries:
            if not _is_readable(entry, unsettled):
                self._kept.get(entry.owner, {}).pop(entry, None)
                found.append(entry)
            elif (entry not in self._same and self._differs(entry, due, len(entries) > _FEW)) or entry.source in due:
                found.append(entry)
        return found

    def _differs(self, entry: Entry, due: set[int], shares: bool) -> bool:
        ctx = entry.context(self._game)
        ctx.continuous, ctx.selections = True, self._selections if shares or entry.only is None else None
        kept = self._kept.setdefault(entry.owner, {})
        before, kept[entry] = kept.get(entry), (now := _reading(entry, ctx))
        if before is None or (before != now and _apart_from(before, due) != _apart_from(now, due)):
            return True
        self._same.add(entry)
        return False


def forget_outdated(game: Game, drafts: Iterable[GameObject]) -> None:
    """Before the drafts are recorded. No reading looks at sizes or abilities."""
    for draft in drafts if game.index.kept.readings else ():
        obj = game.state.objects[draft.id]
        was = obj.now
        rest = replace(draft.now, power=was.power, toughness=was.toughness, abilities=was.abilities)
        if rest != was or draft.controller != obj.controller:
            game.index.kept.readings.clear()
            return


def _is_readable(entry: Entry, unsettled: Collection[Layer]) -> bool:
    seen = sight(entry)
    return not seen.layers and seen.earlier.isdisjoint(unsettled) and entry.node.goes_by_its_amounts


def _reading(entry: Entry, ctx: Context) -> Reading:
    standing, objects = entry.holder, ctx.state.objects
    if entry.only is None and standing.treats_all_alike:
        return {None: _amounts(entry, ctx)} if not standing.condition or standing.condition.holds(ctx) else {}
    return {id: _amounts(entry, ctx) for id in within_reach(ctx.game, entry) if id in objects and entry.covers(id, ctx)}


def _amounts(entry: Entry, ctx: Context) -> object:
    """With the events that they counted, which are recorded too."""
    ctx.counted = ()
    return [amount.value(ctx) for amount in entry.node.amounts], ctx.counted


def _apart_from(reading: Reading, due: set[int]) -> Reading:
    return {id: amounts for id, amounts in reading.items() if id not in due}
