"""Which abilities a batch of events triggers (CR 603.2)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import astuple, replace

from domain.abilities.context import Context
from domain.abilities.copied_abilities import since_acquired
from domain.abilities.keywords import is_instance
from domain.abilities.kinds import Triggered
from domain.abilities.node import Match, Pattern
from domain.abilities.past import resolving_at
from domain.abilities.patterns import Arrives, Leaves
from domain.abilities.payments import instance_of
from domain.abilities.player_patterns import CreatesToken
from domain.abilities.restrictions import TriggersAgain, TriggersNothing
from domain.abilities.states import WhileEachExists
from domain.engine.index import InForce
from domain.engine.limits import MOST_TRIGGERS, Overrun
from domain.engine.secrecy import is_open_to
from domain.events.base import Event
from domain.events.facts import XPaid
from domain.events.objects import EffectEnded, Noted, ObjectMoved, RevealedAsDrawn, TurnedFaceUp, Verb
from domain.events.slots import Figure, Group, ManaProduced, Quantity, Slot
from domain.events.stack import AbilityActivated, AbilityTriggered, SpellCast
from domain.events.terms import Zone
from domain.rules.stack.granters import note_granter
from domain.rules.stack.instances import note_instance
from domain.rules.stack.team_members import for_each_player
from domain.state.state import State

if TYPE_CHECKING:
    from domain.engine.game import Game


class Found(Struct):
    entry: InForce[Pattern]
    ctx: Context
    events: list[Event]
    match: Match
    times: int = 1


def matches(game: Game, events: Sequence[Event], *, looking_back: bool) -> list[Found]:
    if game.index.keys.isdisjoint(map(type, events)):
        return []
    found: dict[object, Found] = {}
    for event in events:
        if type(event) not in game.index.keys:
            continue
        entries = game.index.about(type(event), [field for field in astuple(event) if type(field) is int])
        if len(found) > MOST_TRIGGERS:
            raise Overrun("too much would trigger at once")
        for entry in entries:
            if entry.node.looks_back is not looking_back:
                continue
            note_granter(ctx := entry.context(game), entry, type(event))
            if (match := entry.node.match(event, ctx)) is None:
                continue
            if TriggersNothing in game.index.keys and _causing(game, TriggersNothing, entry, [event]):
                continue
            once = entry.holder.once_per_batch
            ability = _instance(game, entry, type(event)) if once and len(entry.holder.patterns) > 1 else entry
            key = (ability, match[0] if entry.node.totals else None if once else event.n, entry.node.plain.doer(event))
            if earlier := found.get(key):
                earlier.events.append(event)
                earlier.match = tuple(_merged(earlier.match, match))
            else:
                found[key] = Found(entry, ctx, [event], match, entry.node.times(event))
    for item in found.values() if TriggersAgain in game.index.keys else ():
        item.times *= 1 if item.entry.effect else 1 + _causing(game, TriggersAgain, item.entry, item.events)
    if found and game.state.has_teams:
        return [
            replace(item, ctx=replace(item.ctx), match=match)
            for item in found.values()
            for match in for_each_player(item.entry.holder, item.entry.node, item.match)
        ]
    return list(found.values())


def _instance(game: Game, entry: InForce[Pattern], kind: type) -> object:
    """The same for all the patterns of one ability, but not for a second instance of it."""
    alike = [other for other in game.index.of(entry.owner, kind) if other.node is entry.node]
    return entry.owner, entry.line, alike.index(entry)


def _causing(
    game: Game, kind: type[TriggersAgain | TriggersNothing], entry: InForce[Pattern], events: list[Event]
) -> int:
    """How many effects of that kind are about this ability's source and one of these events."""
    return sum(
        not rule.causes
        or any(
            type(e) in cause.kinds and cause.match(e, ctx) is not None and _actions(entry.node, e) <= _actions(cause, e)
            for cause in rule.causes
            for e in events
        )
        for rule, ctx in game.rules(kind, entry.source)
        if isinstance(rule, TriggersAgain)
        or (isinstance(rule, TriggersNothing) and (not rule.keyword or is_instance(entry.line, rule.keyword)))
    )


def _actions(pattern: Pattern, event: Event) -> set[Verb | type]:
    """An ability that watches for an action, such as sacrificing, playing a land or creating a token, is triggered by
    that, and not by the dying or entering that comes of it."""
    nodes = [node for node in pattern.walk() if isinstance(node, Pattern) and type(event) in node.kinds]
    verbs = (node.verb for node in nodes if isinstance(node, Leaves | Arrives) and node.verb)
    return {*verbs, *(CreatesToken for node in nodes if isinstance(node, CreatesToken))}


def states(game: Game, latest: Event) -> list[Found]:
    """CR 603.8: a state trigger does not trigger again while it is waiting or on the stack."""
    state = game.state
    busy = [(trigger.source, trigger.text, trigger.bindings) for trigger in state.triggers.values()]
    stacked = map(state.object, state.stack)
    busy += [(obj.source, obj.now.abilities[0], obj.bindings) for obj in stacked if obj.source is not None]
    found: list[Found] = []
    for entry in game.index[Event]:
        own = [bindings for source, text, bindings in busy if (source, text) == (entry.source, entry.holder.text)]
        ctx, pattern = entry.context(game), entry.node
        if isinstance(pattern, WhileEachExists):
            idle = (id for id in pattern.what.select(ctx) if not any(id in each.group(Slot.IT) for each in own))
            found += [Found(entry, entry.context(game), [latest], (Slot.IT.of(id),)) for id in idle]
        elif not own and pattern.match(latest, ctx) is not None:
            found.append(Found(entry, ctx, [latest], ()))
    return found


def _merged(first: Match, second: Match) -> Iterator[Group | Figure | ManaProduced]:
    for one, other in zip(first, second, strict=False):
        if isinstance(one, Group) and isinstance(other, Group):
            yield replace(one, entities=tuple(dict.fromkeys(one.entities + other.entities)))
        elif isinstance(one, Figure) and isinstance(other, Figure) and one.quantity is not Quantity.MOMENT:
            yield replace(one, number=one.number + other.number)
        else:
            yield one


def trigger(game: Game, found: list[Found]) -> None:
    state, start = game.state, len(game.state.log) + 1
    for item in (each for each in found for _ in range(each.times)):
        entry, ctx, effect = item.entry, item.ctx, item.entry.effect
        ability: Triggered = entry.holder
        if effect and effect.id not in state.effects:
            continue
        if not effect and _stays_out_of_sight(state, item):
            continue
        _bind(item)
        if ability.only_if and not ability.only_if.holds(ctx):
            continue
        if ability.per_turn is not None:
            period = state.history.this_game if ability.ever else state.this_turn
            its = (past for past in period(AbilityTriggered) if past.source == entry.source)
            before = since_acquired(game, entry.source, ability.text, its)
            own = ability.text, instance_of(ctx.bindings)
            if sum((past.text, instance_of(past.bindings)) == own for past in before) >= ability.per_turn:
                continue
        text, clause = (effect.clause.text, effect.clause.words) if effect else (ability.text, None)
        cause = item.events[0].n
        game.record(
            AbilityTriggered(state.next_id, entry.source, ctx.controller, text, ctx.bindings, clause, cause=cause)
        )
        if effect and ability.once:
            game.record(EffectEnded(effect.id, cause=cause, rule="603.7b"))
            game.index.update(effect.id)
    if AbilityTriggered in game.index.keys and (new := state.history.since(AbilityTriggered, start)):
        trigger(game, matches(game, new, looking_back=False))


def _stays_out_of_sight(state: State, item: Found) -> bool:
    """CR 603.2f: the source is in a hand or library, and at no time visible to all."""
    source = state.object(item.entry.source)
    if source.zone not in (Zone.HAND, Zone.LIBRARY) or is_open_to(state, source, None):
        return False
    for event in item.events:
        if isinstance(event, RevealedAsDrawn) and event.object == source.id:
            return False
        if isinstance(event, ObjectMoved) and source.id in (event.object, event.became):
            ends = map(state.object, (event.object, event.became))
            if any(end.seen_by is None for end in ends):
                return False
    return True


def _bind(item: Found) -> None:
    ctx = item.ctx
    note_instance(ctx, item.entry, type(item.events[0]))
    ctx.note(*item.match)
    for event in item.events:
        if isinstance(event, ObjectMoved) and event.seen_by is None:
            ctx.follow((event.object,))  # CR 400.7e
        if isinstance(event, AbilityActivated) and event.object and ctx.this.was == event.source:
            ctx.bindings = replace(ctx.bindings, x=ctx.state.object(event.object).bindings.x)  # It was cycled.
        entered = isinstance(event, ObjectMoved) and event.became == ctx.source and event.zone is Zone.BATTLEFIELD
        if entered or (isinstance(event, SpellCast) and event.spell == ctx.source):
            ctx.bindings = replace(ctx.bindings, x=ctx.this.bindings.x)  # CR 107.3m
        elif isinstance(event, SpellCast) and not item.entry.effect:
            ctx.bindings = replace(ctx.bindings, x=ctx.state.object(event.spell).bindings.x)  # CR 107.3e
        elif isinstance(event, TurnedFaceUp) and (paid := ctx.this.fact(XPaid)):
            ctx.bindings = replace(ctx.bindings, x=paid.x)  # CR 702.37f
        elif isinstance(event, Noted) and item.entry.node.x_from and (by := resolving_at(ctx.state, event)):
            ctx.bindings = replace(ctx.bindings, x=by.bindings.x)  # CR 701.37c
