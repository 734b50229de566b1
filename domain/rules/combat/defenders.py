"""What can be attacked, and who defends it (CR 506.2, 310.8)."""

from domain.events.facts import Relation
from domain.events.terms import CardType, Entity, Seat, is_player
from domain.events.values import Bindings
from domain.state.state import State

_ATTACKABLE = frozenset({CardType.PLANESWALKER, CardType.BATTLE})


def defending_player(state: State, defender: Entity) -> Seat:
    if is_player(defender):
        return defender
    permanent = state.object(defender)
    return next(iter(permanent.linked(Relation.PROTECTOR)), permanent.controller)


def defenders(state: State, attacker: Seat) -> list[Entity]:
    """Opponents first."""
    opponents = state.opponents(attacker)
    permanents = (id for id in state.battlefield if not _ATTACKABLE.isdisjoint(state.objects[id].now.types))
    return [*opponents, *(id for id in permanents if defending_player(state, id) in opponents)]


def defender_of_returned(state: State, paid: Bindings) -> Entity | None:
    """What the creature returned for a ninjutsu or sneak cost was attacking, if that is still there."""
    attacked = (state.object(id).attacking for id in paid.followed)
    return next((defender for defender in attacked if defender is not None and state.exists(defender)), None)
