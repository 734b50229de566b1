"""Which abilities a batch of events triggers (CR 603.2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.kinds import Triggered
from domain.abilities.node import Match, Pattern
from domain.abilities.restrictions import EntersQuietly
from domain.events.base import Event
from domain.events.objects import EffectEnded, ObjectCreated, ObjectMoved
from domain.events.stack import AbilityTriggered, SpellCast
from domain.events.terms import Zone
from domain.events.values import Note
from domain.rules.index import InForce

if TYPE_CHECKING:
    from domain.rules.game import Game


class Found(Struct):
    entry: InForce[Pattern]
    ctx: Context
    events: list[Event]
    match: Match


def matches(game: Game, events: Sequence[Event], *, looking_back: bool) -> list[Found]:
    found: dict[object, Found] = {}
    for event in events:
        if type(event) not in game.index.keys or (not looking_back and _enters_quietly(game, event)):
            continue
        for entry in game.index[type(event)]:
            if entry.node.looks_back is not looking_back:
                continue
            ctx = entry.context(game)
            if (match := entry.node.match(event, ctx)) is None:
                continue
            once = entry.holder.once_per_batch
            key = (entry, match[0] if entry.node.totals else None if once else event.n)
            if earlier := found.get(key):
                earlier.events.append(event)
                earlier.match = tuple(map(_merged, earlier.match, match))
            else:
                found[key] = Found(entry, ctx, [event], match)
    return list(found.values())


def _enters_quietly(game: Game, event: Event) -> bool:
    if EntersQuietly not in game.index.keys or not isinstance(event, ObjectMoved | ObjectCreated):
        return False
    entered = event.became if isinstance(event, ObjectMoved) else event.object
    return event.zone is Zone.BATTLEFIELD and game.ruled(EntersQuietly, entered)


def states(game: Game, latest: Event) -> list[Found]:
    """CR 603.8: a state trigger does not trigger again while it is waiting or on the stack."""
    state = game.state
    busy = [(trigger.source, trigger.text) for trigger in state.triggers.values()]
    busy += [(obj.source, obj.now.abilities[0]) for obj in map(state.object, state.stack) if obj.source is not None]
    idle = (entry for entry in game.index[Event] if (entry.source, entry.holder.text) not in busy)
    found = (Found(entry, entry.context(game), [latest], ()) for entry in idle)
    return [item for item in found if item.entry.node.match(latest, item.ctx) is not None]


def _merged(first: Note, second: Note) -> Note:
    return Note(first.name, tuple(dict.fromkeys(first.entities + second.entities)), first.number + second.number)


def trigger(game: Game, found: list[Found]) -> None:
    state = game.state
    for item in found:
        entry, ctx, effect = item.entry, item.ctx, item.entry.effect
        ability: Triggered = entry.holder
        if effect and effect.id not in state.effects:
            continue
        _bind(item)
        if ability.only_if and not ability.only_if.holds(ctx):
            continue
        if ability.per_turn is not None:
            before = (past for past in state.this_turn(AbilityTriggered) if past.source == entry.source)
            if sum(past.text == ability.text for past in before) >= ability.per_turn:
                continue
        text, clause = (effect.clause.text, effect.clause.nth) if effect else (ability.text, None)
        cause = item.events[0].n
        game.record(
            AbilityTriggered(state.next_id, entry.source, ctx.controller, text, ctx.bindings, clause, cause=cause)
        )
        if effect and ability.once:
            game.record(EffectEnded(effect.id, cause=cause, rule="603.7b"))
            game.index.update(effect.id)


def _bind(item: Found) -> None:
    ctx = item.ctx
    for note in item.match:
        ctx.note(note)
    for event in item.events:
        if isinstance(event, ObjectMoved) and event.seen_by is None:
            ctx.follow((event.object,))  # CR 400.7e
        entered = isinstance(event, ObjectMoved) and event.became == ctx.source and event.zone is Zone.BATTLEFIELD
        if entered or (isinstance(event, SpellCast) and event.spell == ctx.source):
            ctx.bindings = replace(ctx.bindings, x=ctx.this.bindings.x)  # CR 107.3m
