"""What a question may show, and whether it may be skipped.

Everybody sees who is being asked. So to skip a question because it has only one answer would tell them about any
hidden card that left only one. A question therefore says which cards its answers depend on, and one that does not say
is taken to depend on hidden ones.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import replace

from domain.abilities.node import Amount, Condition, Filter, Node, Selector
from domain.engine.prompts import Option
from domain.engine.randomness import at_random, by_name, randomness
from domain.events.objects import LibraryArranged, Revealed, Shuffled
from domain.events.terms import Entity, ObjectId, Seat, Zone
from domain.events.turn import PriorityPassed
from domain.state.objects import GameObject
from domain.state.state import State

if TYPE_CHECKING:
    from domain.abilities.context import Context
    from domain.engine.game import Game

DependsOn: TypeAlias = Iterable[Entity] | None
"""The cards whose faces were read to find a question's answers, including those that were ruled out."""
PUBLIC: DependsOn = ()
"""No hidden card was read. To count the cards in a hand or library is not to read them."""


def skipping_would_tell(state: State, seat: Seat, depends_on: DependsOn) -> bool:
    """A player who opts in to `pass_when_idle` accepts that."""
    if state.stops(seat).pass_when_idle:
        return False
    if depends_on is None:
        return True
    revealed = _just_shown(state, None)
    return any(_stays_hidden(state, entity, revealed) for entity in depends_on)


def listed(state: State, zone: Zone, owner: Seat) -> list[ObjectId]:
    """A zone as a description finds it. A hand goes by name, since its own order tells when each card was drawn."""
    ids = state.zone(zone, owner)
    return by_name(state, ids) if zone is Zone.HAND else ids


def in_safe_order(state: State, entities: Sequence[Entity]) -> Sequence[Entity]:
    """Where cards lie in a hand or library is secret even from a player who may read them."""
    zones = {obj.zone for obj in map(state.objects.get, entities) if obj}
    return by_name(state, entities) if Zone.HAND in zones or Zone.LIBRARY in zones else entities


def in_order_for(game: Game, seat: Seat, entities: Sequence[Entity]) -> Sequence[Entity]:
    """A safe order in which to offer them to that player. What they may not read comes last, and not by its name.

    Such cards of a hand or library are shuffled. Even their ids would tell which was drawn last, or listed first.
    """
    state = game.state
    if (ordered := in_safe_order(state, entities)) is entities:
        return entities
    shown, unread = _just_shown(state, seat), set[Entity]()
    for obj in filter(None, map(state.objects.get, entities)):
        face_down = obj.face_down and obj.zone is not Zone.EXILE and obj.controller != seat
        if obj.id not in shown and (face_down or not is_open_to(state, obj, seat)):
            unread.add(obj.id)
    blind = sorted(id for id in unread if state.objects[id].zone in (Zone.HAND, Zone.LIBRARY))
    if len(blind) > 1:
        with randomness(game) as stream:
            stream.shuffle(blind)
    return [*(entity for entity in ordered if entity not in unread), *sorted(unread.difference(blind)), *blind]


def may_go_by_name(state: State, cards: Iterable[ObjectId]) -> set[ObjectId]:
    """Those that a player could have picked by their faces: from a hand, or from a library that they looked into."""
    zones = {id: state.object(id).zone for id in cards}
    lookers = state.players if Zone.LIBRARY in zones.values() else ()
    shown = {id for player in lookers for id in _just_shown(state, player.seat)}
    return {id for id, zone in zones.items() if zone is Zone.HAND or (zone is Zone.LIBRARY and id in shown)}


def in_face_down_order(game: Game, cards: Sequence[ObjectId]) -> Sequence[ObjectId]:
    """Everybody can tell face-down cards apart. In the order of their names, to see one would tell of the others."""
    return at_random(game, cards, len(cards)) if len(cards) > 1 and may_go_by_name(game.state, cards) else cards


def as_seen_by(state: State, seat: Seat, options: Iterable[Option]) -> tuple[Option, ...]:
    """A card that the player may not read loses its label, so it is picked blind."""
    seen, shown = [], _just_shown(state, seat)
    for option in options:
        if option.entity and (obj := state.objects.get(option.entity)) and obj.seen_by is not None:
            readable = obj.id in shown or is_open_to(state, obj, seat)
            option = Option(option.label if readable else "", obj.id, readable)
        seen.append(option)
    return tuple(seen)


def cards_read(node: Node, ctx: Context) -> Iterator[Entity]:
    """What a description, condition, cost or instruction depends on. It is worked out only if it is needed."""
    for part in node.walk():
        if isinstance(part, Selector):
            read = [part.mapped(_without_reading)] if any(map(reads_faces, part.children())) else []
        elif isinstance(part, Filter | Amount | Condition) and part.reads_faces:
            read = [child for child in part.children() if isinstance(child, Selector)]
        else:
            continue
        for selector in filter(_needs_no_choice, read):
            yield from selector.select(replace(ctx))


class _AnyCard(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return True


def reads_faces(node: Node) -> bool:
    """Whether it is a filter that asks what a card is."""
    return isinstance(node, Filter) and any(isinstance(part, Filter) and part.reads_faces for part in node.walk())


def _without_reading(node: Node) -> Node:
    return _AnyCard() if reads_faces(node) else node


def _needs_no_choice(selector: Selector) -> bool:
    return all(type(part).select is not Selector.select for part in selector.walk() if isinstance(part, Selector))


def is_open_to(state: State, obj: GameObject, seat: Seat | None) -> bool:
    """With no seat, to everybody."""
    top = state.players[obj.owner].open_top if obj.zone is Zone.LIBRARY else None
    audience = top.to if top and top.card == obj.id else obj.seen_by
    return audience is None or seat in audience


def _stays_hidden(state: State, entity: Entity | None, revealed: set[ObjectId]) -> bool:
    """From anybody, wherever it has gone since."""
    obj = None if entity is None else state.objects.get(entity) or state.former.get(entity)
    if obj is None or obj.id in revealed or is_open_to(state, obj, None):
        return False
    return obj.became is None or _stays_hidden(state, obj.became, revealed)


def _just_shown(state: State, seat: Seat | None) -> set[ObjectId]:
    """Since a player last passed. With no seat, to everybody, and not so that they may have lost track since."""
    ends = (PriorityPassed,) if seat is not None else (PriorityPassed, Shuffled, LibraryArranged)
    start = max((event.n for kind in ends for event in state.history.this_game(kind)[-1:]), default=0)
    looks = (look for look in state.history.since(Revealed, start) if look.to is None or seat in look.to)
    return {id for look in looks for id in look.objects}
