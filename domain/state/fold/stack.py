from domain.events import stack as e
from domain.events.terms import ObjectKind, Zone
from domain.events.values import Characteristics
from domain.state.fold.objects import claim, place
from domain.state.fold.registry import folds, only_history
from domain.state.objects import GameObject
from domain.state.state import State

only_history(e.Targeted, e.SpellCast, e.AbilityActivated, e.ResolutionBegan, e.Fizzled, e.Countered, e.HistoryCounted)


def _stack(state: State, kind: ObjectKind, event: e.AbilityAnnounced | e.AbilityTriggered) -> GameObject:
    face, who = Characteristics(state.name(event.source), abilities=(event.text,)), event.player
    ability = GameObject(event.object, kind, "", who, Zone.STACK, face, face, who, who, event.n, source=event.source)
    place(state, ability)
    return ability


@folds
def ability_announced(state: State, event: e.AbilityAnnounced) -> None:
    _stack(state, ObjectKind.ACTIVATED_ABILITY, event)


@folds
def choices_made(state: State, event: e.ChoicesMade) -> None:
    state.objects[event.object].bindings = event.bindings


@folds
def ability_triggered(state: State, event: e.AbilityTriggered) -> None:
    state.triggers[event.object] = event
    claim(state, event.object)


@folds
def trigger_stacked(state: State, event: e.TriggerStacked) -> None:
    trigger = state.triggers.pop(event.object)
    ability = _stack(state, ObjectKind.TRIGGERED_ABILITY, trigger)
    ability.bindings, ability.clause = trigger.bindings, trigger.clause


@folds
def trigger_dropped(state: State, event: e.TriggerDropped) -> None:
    del state.triggers[event.object]
