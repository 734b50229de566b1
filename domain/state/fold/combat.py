from domain.events import combat as e
from domain.state.fold.registry import folds, only_history
from domain.state.state import State

only_history(e.DamagePrevented)


def _attack(state: State, event: e.Attacked | e.EnteredAttacking) -> None:
    creature = state.objects[event.creature]
    creature.attacking, creature.defending_player = event.defender, event.defending_player
    state.attackers.append(creature.id)


@folds
def attacked(state: State, event: e.Attacked) -> None:
    _attack(state, event)


@folds
def entered_attacking(state: State, event: e.EnteredAttacking) -> None:
    _attack(state, event)
    if event.unblocked:
        state.objects[event.creature].blocked = False


@folds
def attack_reselected(state: State, event: e.AttackReselected) -> None:
    creature = state.objects[event.creature]
    creature.attacking, creature.defending_player = event.defender, event.defending_player


@folds
def banded(state: State, event: e.Banded) -> None:
    for id in event.creatures:
        state.objects[id].band = event.creatures


@folds
def blocked(state: State, event: e.Blocked) -> None:
    blocker = state.objects[event.blocker]
    if not blocker.blocking:
        state.blockers.append(blocker.id)
    blocker.blocking += (event.attacker,)


@folds
def stopped_blocking(state: State, event: e.StoppedBlocking) -> None:
    blocker = state.objects[event.blocker]
    blocker.blocking = tuple(id for id in blocker.blocking if id not in event.attackers)
    if not blocker.blocking:
        state.blockers.remove(blocker.id)


@folds
def became_blocked(state: State, event: e.BecameBlocked) -> None:
    state.objects[event.attacker].blocked = True


@folds
def went_unblocked(state: State, event: e.WentUnblocked) -> None:
    state.objects[event.attacker].blocked = False


@folds
def struck_first(state: State, event: e.StruckFirst) -> None:
    for id in event.creatures:
        state.objects[id].struck_first = True


@folds
def removed_from_combat(state: State, event: e.RemovedFromCombat) -> None:
    for id in event.creatures:
        creature = state.objects[id]
        creature.attacking = creature.blocked = None
        creature.blocking, creature.band, creature.struck_first = (), (), False
    state.attackers = [id for id in state.attackers if state.objects[id].attacking is not None]
    state.blockers = [id for id in state.blockers if state.objects[id].blocking]


@folds
def damage_dealt(state: State, event: e.DamageDealt) -> None:
    if event.marked:
        state.objects[event.to].damage += event.amount
    if event.deathtouch:
        state.objects[event.to].deathtouched = True


@folds
def damage_removed(state: State, event: e.DamageRemoved) -> None:
    for permanent in map(state.object, event.objects):  # It may be phased out.
        permanent.damage, permanent.deathtouched = 0, False


@folds
def deathtouch_survived(state: State, event: e.DeathtouchSurvived) -> None:
    state.objects[event.object].deathtouched = False
