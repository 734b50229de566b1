"""Words for events that have no line of history, but can be a cause or be counted.

An event that gets no words, here or in the history, is hidden: a chain skips it.
"""

from bisect import bisect_right
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar, get_type_hints

from domain.events import combat, game, objects, players, stack, turn
from domain.events.base import Event
from domain.events.terms import ObjectId, Step
from projections.history.objects import place
from projections.history.sentences import Scene, Sentence, say, symbols
from projections.view import Words
from projections.why.workings import with_name

Describer: TypeAlias = Callable[[Scene, Any], Sentence | None]
F = TypeVar("F", bound=Describer)
DESCRIBERS: dict[type[Event], Describer] = {}

_STEPS = {
    Step.PRECOMBAT_MAIN: "first main phase",
    Step.POSTCOMBAT_MAIN: "postcombat main phase",
    Step.BEGIN_COMBAT: "beginning of combat step",
    Step.END_COMBAT: "end of combat step",
}


def describes(function: F) -> F:
    """Registers a function for the type of its `event` parameter."""
    DESCRIBERS[get_type_hints(function)["event"]] = function
    return function


def _begins(scene: Scene, event: Event, what: str) -> Sentence:
    turns = scene.state.history.this_game(turn.TurnBegan)
    began = turns[bisect_right(turns, event.n, key=attrgetter("n")) - 1]
    return say(scene.name(began.player), f"'s {what} begins, in turn {began.turn}")


def _ability(scene: Scene, source: ObjectId, text: str) -> Words | None:
    """Its text would give away a source that is hidden."""
    if not scene.sight.knows(scene.state.object(source)):
        return None
    return (f": {with_name(text, scene.name(source))}",)


@describes
def step_began(scene: Scene, event: turn.StepBegan) -> Sentence:
    return _begins(scene, event, _STEPS.get(event.step) or f"{event.step.replace('_', ' ')} step")


@describes
def phase_began(scene: Scene, event: turn.PhaseBegan) -> Sentence:
    return _begins(scene, event, f"{event.phase} phase")


@describes
def object_moved(scene: Scene, event: objects.ObjectMoved) -> Sentence:
    if event.verb is objects.Verb.CAST:
        return say(scene.name(event.controller), " begins to cast ", scene.name(event.became))
    return say(scene.name(event.became), f" is put into {place(event.zone, 'the')}")


@describes
def tapped(scene: Scene, event: objects.Tapped) -> Sentence:
    return say(scene.name(event.object), " becomes tapped")


@describes
def untapped(scene: Scene, event: objects.Untapped) -> Sentence:
    return say(scene.name(event.object), " becomes untapped")


@describes
def ability_announced(scene: Scene, event: stack.AbilityAnnounced) -> Sentence:
    text = _ability(scene, event.object, event.text) or ()
    return say(scene.name(event.player), " begins to activate ", scene.name(event.object), *text)


@describes
def mana_ability_activated(scene: Scene, event: stack.AbilityActivated) -> Sentence:
    text = _ability(scene, event.source, event.text) or ()
    return say(scene.name(event.player), " activates ", scene.name(event.source), *text)


@describes
def ability_triggered(scene: Scene, event: stack.AbilityTriggered) -> Sentence | None:
    text = _ability(scene, event.source, event.text)
    return say(scene.name(event.source), " triggers", *text) if text else None


@describes
def targeted(scene: Scene, event: stack.Targeted) -> Sentence:
    return say(scene.name(event.by), " targets ", scene.name(event.target))


@describes
def permanent_spell_resolved(scene: Scene, event: stack.ResolutionBegan) -> Sentence:
    return say(scene.name(event.object), " resolves")


@describes
def life_lost(scene: Scene, event: players.LifeLost) -> Sentence:
    cause = scene.state.log[event.cause - 1]
    source = (" to ", scene.name(cause.source)) if isinstance(cause, combat.DamageDealt) else ()
    return say(scene.name(event.player), f" loses {event.amount} life", *source)


@describes
def mana_added(scene: Scene, event: players.ManaAdded) -> Sentence:
    return say(scene.name(event.player), f" adds {symbols(event.mana) or 'no mana'}")


@describes
def mana_spent(scene: Scene, event: players.ManaSpent) -> Sentence:
    return say(scene.name(event.player), f" spends {symbols(event.mana)} on ", scene.name(event.on))


@describes
def became_blocked(scene: Scene, event: combat.BecameBlocked) -> Sentence:
    return say(scene.name(event.attacker), " becomes blocked")


@describes
def went_unblocked(scene: Scene, event: combat.WentUnblocked) -> Sentence:
    return say(scene.name(event.attacker), " is not blocked")


@describes
def conceded(scene: Scene, event: game.Conceded) -> Sentence:
    return say(scene.name(event.player), " chooses to leave the game")
