"""What can be attacked, and who defends it (CR 506.2, 310.8)."""

from domain.events.combat import Attacked, AttackReselected, EnteredAttacking
from domain.events.facts import Relation
from domain.events.objects import CharacteristicsChanged, ControlChanged, PhasedOut
from domain.events.terms import CardType, Entity, Seat, is_player
from domain.events.values import Bindings
from domain.state.objects import GameObject
from domain.state.state import State

_ATTACKABLE = frozenset({CardType.PLANESWALKER, CardType.BATTLE})


def defending_player(state: State, defender: Entity) -> Seat:
    if is_player(defender):
        return defender
    permanent = state.object(defender)
    protectors = permanent.linked(Relation.PROTECTOR) if CardType.BATTLE in permanent.now.types else ()  # CR 506.4e
    return next(iter(protectors), permanent.controller)


def defenders(state: State, attacker: Seat) -> list[Entity]:
    """Opponents first."""
    opponents = state.opponents(attacker)
    permanents = (id for id in state.battlefield if not _ATTACKABLE.isdisjoint(state.objects[id].now.types))
    return [*opponents, *(id for id in permanents if defending_player(state, id) in opponents)]


def attackers_against(state: State, seat: Seat) -> list[GameObject]:
    """Those that this player's creatures may block (CR 802.4a, 805.10d)."""
    team = state.team(seat)
    return [obj for obj in map(state.objects.__getitem__, state.attackers) if obj.defending_player in team]


def is_attacked(state: State, attacker: GameObject, defender: Entity) -> bool:
    """A planeswalker or battle that was removed from combat stays out of it, even if it is as it was (CR 506.4)."""
    if is_player(defender) or not state.exists(defender):
        return state.exists(defender)
    history = state.history
    attacks: list[Attacked | EnteredAttacking | AttackReselected] = [*state.this_turn(Attacked)]
    attacks += state.this_turn(EnteredAttacking)
    attacks += state.this_turn(AttackReselected)
    start = max((attack.n for attack in attacks if attack.creature == attacker.id), default=len(state.log))
    changes = (change for event in history.since(CharacteristicsChanged, start) for change in event.changes)
    looks = (change.characteristics or state.objects[defender].own for change in changes if defender in change.objects)
    return not (
        defending_player(state, defender) != attacker.defending_player
        or any(event.object == defender for event in history.since(ControlChanged, start))
        or any(event.object == defender for event in history.since(PhasedOut, start))
        or any(_ATTACKABLE.isdisjoint(look.types) for look in looks)
    )


def defender_of_returned(state: State, paid: Bindings) -> Entity | None:
    """What the creature returned for a ninjutsu or sneak cost was attacking, if that is still there."""
    attacked = (state.object(id).attacking for id in paid.followed)
    return next((defender for defender in attacked if defender is not None and state.exists(defender)), None)
