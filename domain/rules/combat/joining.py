"""Attacking or blocking without having been declared (CR 508.4, 509.4)."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from domain.events.combat import BecameBlocked, Blocked, EnteredAttacking
from domain.events.terms import CardType, Entity, ObjectId, Phase, Step
from domain.events.turn import StepsChanged
from domain.rules.combat.defenders import defending_player
from domain.state.objects import GameObject
from domain.state.state import State

if TYPE_CHECKING:
    from domain.engine.game import Game


def can_be_attacking(state: State, obj: GameObject) -> bool:
    """CR 506.3a-g."""
    return _can_fight(obj) and state.is_active(obj.controller) and state.phase is Phase.COMBAT


def _can_fight(obj: GameObject) -> bool:
    return obj.is_creature and CardType.BATTLE not in obj.now.types


def join_attack(game: "Game", creature: ObjectId, defender: Entity) -> None:
    state = game.state
    unblocked = state.step not in (Step.BEGIN_COMBAT, Step.DECLARE_ATTACKERS)
    game.emit(EnteredAttacking(creature, defender, defending_player(state, defender), unblocked, rule="508.4"))
    if state.step is Step.DECLARE_ATTACKERS and state.steps == (Step.END_COMBAT,):
        game.emit(StepsChanged((Step.DECLARE_BLOCKERS, Step.COMBAT_DAMAGE, Step.END_COMBAT), rule="508.8"))


def start_blocking(game: "Game", blocker: ObjectId, attackers: Iterable[ObjectId], *, entered: bool = False) -> None:
    """Only what attacks its controller's team or what they defend (CR 506.3e, 509.4a). Call it inside a batch."""
    state = game.state
    creature = state.objects[blocker]
    for foe in map(state.object, with_bands(state, attackers) if _can_fight(creature) else ()):
        if foe.id in state.attackers and foe.defending_player in state.team(creature.controller):
            if foe.id not in creature.blocking:
                game.emit(Blocked(blocker, foe.id, entered))
            if not foe.blocked:
                game.emit(BecameBlocked(foe.id))


def band_of(state: State, attacker: ObjectId) -> list[ObjectId]:
    """It and those that are still in its band (CR 702.22f)."""
    band = state.object(attacker).band
    return [id for id in band if id in state.objects and state.objects[id].band == band] or [attacker]


def with_bands(state: State, attackers: Iterable[ObjectId]) -> list[ObjectId]:
    """What blocks one member of a band blocks them all (CR 702.22h-i)."""
    return list(dict.fromkeys(member for attacker in attackers for member in band_of(state, attacker)))
