"""What an object was when something happened, for questions about the past."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.node import Selector
from domain.events.base import Event
from domain.events.objects import Attached, CharacteristicsChanged, ControlChanged, ObjectCeased, ObjectMoved
from domain.events.stack import AbilityAnnounced, AbilityTriggered, ResolutionBegan
from domain.events.terms import Entity, ObjectId, Seat, is_player
from domain.events.turn import StepBegan
from domain.events.values import Characteristics
from domain.state.objects import GameObject
from domain.state.state import State


def fitted(what: Selector, entity: Entity, when: int, ctx: Context) -> bool:
    """As it was before anything else resolved or the step ended: a land animated later did not enter as a creature."""
    state = ctx.state
    # An event that is only foreseen, as when mana is planned, has no number.
    if is_player(entity) or not when or not any(state.history.count_since(kind, when) for kind in _NEXT_MOMENT):
        return what.includes(entity, ctx)
    if (former := as_it_was(state, entity, when)) is not state.object(entity):
        ctx = replace(ctx, state=replace(state, objects=state.objects | {entity: former}))
    return what.includes(entity, ctx)


def as_it_was(state: State, id: ObjectId, when: int) -> GameObject:
    obj, later = state.object(id), (event.n for kind in _NEXT_MOMENT for event in state.history.since(kind, when)[:1])
    until = min(later, default=len(state.log) + 1)
    then, controller = _characteristics_before(state, obj, until), controller_before(state, obj, until)
    return obj if (then, controller) == (obj.now, obj.controller) else replace(obj, now=then, controller=controller)


_NEXT_MOMENT = (ResolutionBegan, StepBegan)


def _characteristics_before(state: State, obj: GameObject, when: int) -> Characteristics:
    later = state.history.since(CharacteristicsChanged, when)
    if not any(obj.id in change.objects for event in later for change in event.changes):
        return obj.now
    earlier = (event for event in reversed(state.history.this_game(CharacteristicsChanged)) if event.n < when)
    changes = (change for event in earlier for change in event.changes if obj.id in change.objects)
    return next((change.characteristics or obj.own for change in changes), obj.own)


def controller_before(state: State, obj: GameObject, when: int) -> Seat:
    changes = [change for change in state.history.this_game(ControlChanged) if change.object == obj.id]
    if not changes or changes[-1].n < when:
        return obj.controller
    arrivals = (move for move in state.history.this_game(ObjectMoved) if move.became == obj.id)
    first = next((move.controller for move in arrivals), obj.owner)
    return next((change.controller for change in reversed(changes) if change.n < when), first)


def last_attached(state: State, host: ObjectId) -> list[ObjectId]:
    """What is attached to it, or was just before it left the battlefield (CR 608.2h)."""
    gone: list[ObjectMoved | ObjectCeased] = [
        *state.history.this_game(ObjectMoved),
        *state.history.this_game(ObjectCeased),
    ]
    left = {event.object: event.batch or event.n for event in gone}
    now = len(state.log) + 1
    when = left.get(host, now)
    hosts = {event.object: event.to for event in state.history.this_game(Attached) if event.n < when}
    return [id for id, to in hosts.items() if to == host and left.get(id, now) >= when]


def has_resolved(state: State, spell: ObjectId) -> bool:
    """Or is resolving. One that is countered, or has lost its targets, never does."""
    return any(began.object == spell for began in state.this_turn(ResolutionBegan))


def resolving_at(state: State, event: Event) -> GameObject | None:
    """The spell or ability whose resolution the event is a part of."""
    while event.cause:
        if isinstance(event := state.log[event.cause - 1], ResolutionBegan):
            return state.object(event.object)
        if isinstance(event, AbilityTriggered | AbilityAnnounced):
            break
    return None
