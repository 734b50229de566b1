"""The causes that the log leaves to the rules: a state-based action has no `cause`, but something led to it.

Each function is given the state just before the event, and finds an earlier one.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from domain.events.base import Event
from domain.events.combat import Attacked, Blocked, DamageDealt, EnteredAttacking
from domain.events.facts import About
from domain.events.game import Reason, Returned
from domain.events.objects import CharacteristicsChanged, CountersAdded, CountersRemoved, ObjectMoved, Verb
from domain.events.players import DrewFromEmptyLibrary, LifeLost, ManaAdded, ManaLost
from domain.events.table import MotionLapsed, MotionMade, Voted
from domain.events.terms import Entity, ObjectId, Zone
from domain.events.turn import ExtraTurnAdded, TurnBegan
from domain.state.history import E
from domain.state.objects import GameObject
from domain.state.state import State

Ground: TypeAlias = Callable[[State, Any], int]


def latest(state: State, kind: type[E], fits: Callable[[E], object] = bool) -> int:
    """The number of the last such event that stands; 0 if there is none."""
    return next((event.n for event in reversed(state.history.this_game(kind)) if fits(event)), 0)


def departure(state: State, entity: Entity | None) -> int:
    gone = entity in state.former
    return latest(state, ObjectMoved, lambda moved: moved.object == entity) if gone else 0


def _damaged(state: State, event: ObjectMoved) -> int:
    return latest(state, DamageDealt, lambda damage: damage.to == event.object)


def _shrunk(state: State, event: ObjectMoved) -> int:
    changes = reversed(state.this_turn(CharacteristicsChanged))
    return next((e.n for e in changes if any(event.object in change.objects for change in e.changes)), 0)


def _drained(state: State, event: ObjectMoved) -> int:
    return latest(state, CountersRemoved, lambda removal: removal.of == event.object)


def _host_left(state: State, event: Any) -> int:
    return departure(state, state.object(event.object).attached_to)


def _newest_namesake(state: State, event: ObjectMoved) -> int:
    name = state.name(event.object)
    return max(state.object(id).timestamp for id in state.battlefield if state.name(id) == name)


def _fought(state: State, event: Any) -> int:
    source = event.source
    if state.object(source).attacking is None:
        return latest(state, Blocked, lambda block: block.blocker == source)
    return _attacked(state, source)


def _attacked(state: State, creature: Entity) -> int:
    entered = (e.n for e in state.this_turn(EnteredAttacking) if e.creature == creature)
    return max(next(entered, 0), latest(state, Attacked, lambda attack: attack.creature == creature))


def _jailer_left(state: State, event: ObjectMoved) -> int:
    """CR 610.3."""
    if event.cause or event.origin is not Zone.EXILE or event.verb is not Verb.PUT:
        return 0
    return latest(state, ObjectMoved, lambda e: _remembers(state.object(e.object), event.object))


def _motion(state: State, event: Event) -> int:
    return latest(state, MotionMade)


_BY_RULE: dict[str, Ground] = {
    "704.5a": lambda state, lost: latest(state, LifeLost, lambda loss: loss.player == lost.player),
    "704.5b": lambda state, lost: latest(state, DrewFromEmptyLibrary, lambda draw: draw.player == lost.player),
    "704.5c": lambda state, lost: latest(state, CountersAdded, lambda added: added.to == lost.player),
    "704.5f": _shrunk,
    "704.5g": lambda state, event: max(_damaged(state, event), _shrunk(state, event)),
    "704.5h": _damaged,
    "704.5i": _drained,
    "704.5j": _newest_namesake,
    "704.5m": _host_left,
    "704.5n": _host_left,
    "704.5v": _drained,
    "704.6c": lambda state, lost: latest(
        state, DamageDealt, lambda damage: damage.to == lost.player and state.object(damage.source).commander
    ),
}
_BY_KIND: dict[type[Event], Ground] = {
    DamageDealt: lambda state, event: event.combat and _fought(state, event),
    ObjectMoved: _jailer_left,
    Blocked: lambda state, event: _attacked(state, event.attacker),
    ManaLost: lambda state, event: latest(state, ManaAdded, lambda added: any(map(event.mana[0].is_like, added.mana))),
    TurnBegan: lambda state, event: event.extra and latest(state, ExtraTurnAdded, lambda e: e.player == event.player),
    Returned: lambda state, event: _motion(state, event) if event.reason is Reason.TAKEBACK else 0,
    Voted: _motion,
    MotionLapsed: _motion,
}


def cause_of(state: State, event: Event) -> int:
    ground = _BY_RULE.get(event.rule) or _BY_KIND.get(type(event))
    return (ground and ground(state, event)) or event.cause


def _remembers(holder: GameObject, id: ObjectId) -> bool:
    return any(isinstance(fact, About) and fact.public and id in fact.entities for fact in holder.facts)
