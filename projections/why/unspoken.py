"""Words for events that have no line of history, but can be a cause or be counted.

An event that gets no words, here or in the history, is hidden: a chain skips it.
"""

from bisect import bisect_right
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar, get_type_hints

from domain.events import combat, game, objects, players, stack, turn
from domain.events.base import Event
from domain.events.terms import ObjectId
from projections.history.sentences import Sentence, ViewedState, say, step_name, symbols
from projections.history.zones import place
from projections.quotes import delayed_part
from projections.view import Words
from projections.why.workings import with_name

Describer: TypeAlias = Callable[[ViewedState, Any], Sentence | None]
F = TypeVar("F", bound=Describer)
DESCRIBERS: dict[type[Event], Describer] = {}


def describes(function: F) -> F:
    """Registers a function for the type of its `event` parameter."""
    DESCRIBERS[get_type_hints(function)["event"]] = function
    return function


def _begins(viewed: ViewedState, event: Event, what: str) -> Sentence:
    turns = viewed.state.history.this_game(turn.TurnBegan)
    began = turns[bisect_right(turns, event.n, key=attrgetter("n")) - 1]
    return say(*viewed.team(began.player), f"'s {what} begins, in turn {began.turn}")


def _ability(viewed: ViewedState, source: ObjectId, text: str) -> Words | None:
    """Its text would give away a source that is hidden."""
    if not viewed.sight.knows(viewed.state.object(source)):
        return None
    return (f": {with_name(text, viewed.name(source))}",)


@describes
def step_began(viewed: ViewedState, event: turn.StepBegan) -> Sentence:
    return _begins(viewed, event, step_name(event.step))


@describes
def phase_began(viewed: ViewedState, event: turn.PhaseBegan) -> Sentence:
    return _begins(viewed, event, f"{event.phase} phase")


@describes
def object_moved(viewed: ViewedState, event: objects.ObjectMoved) -> Sentence:
    if event.verb is objects.Verb.CAST:
        return say(viewed.name(event.controller), " begins to cast ", viewed.name(event.became))
    return say(viewed.name(event.became), f" is put into {place(event.zone, 'the')}")


@describes
def tapped(viewed: ViewedState, event: objects.Tapped) -> Sentence:
    return say(viewed.name(event.object), " becomes tapped")


@describes
def untapped(viewed: ViewedState, event: objects.Untapped) -> Sentence:
    return say(viewed.name(event.object), " becomes untapped")


@describes
def ability_announced(viewed: ViewedState, event: stack.AbilityAnnounced) -> Sentence:
    text = _ability(viewed, event.object, event.text) or ()
    return say(viewed.name(event.player), " begins to activate ", viewed.name(event.object), *text)


@describes
def mana_ability_activated(viewed: ViewedState, event: stack.AbilityActivated) -> Sentence:
    text = _ability(viewed, event.source, event.text) or ()
    return say(viewed.name(event.player), " activates ", viewed.name(event.source), *text)


@describes
def ability_triggered(viewed: ViewedState, event: stack.AbilityTriggered) -> Sentence | None:
    text = _ability(
        viewed, event.source, event.text if event.clause is None else delayed_part(event.text, event.clause)
    )
    return say(viewed.name(event.source), " triggers", *text) if text else None


@describes
def targeted(viewed: ViewedState, event: stack.Targeted) -> Sentence:
    return say(viewed.name(event.by), " targets ", viewed.name(event.target))


@describes
def permanent_spell_resolved(viewed: ViewedState, event: stack.ResolutionBegan) -> Sentence:
    return say(viewed.name(event.object), " resolves")


@describes
def life_lost(viewed: ViewedState, event: players.LifeLost) -> Sentence:
    cause = viewed.state.log[event.cause - 1]
    source = (" to ", viewed.name(cause.source)) if isinstance(cause, combat.DamageDealt) else ()
    return say(viewed.name(event.player), f" loses {event.amount} life", *source)


@describes
def mana_added(viewed: ViewedState, event: players.ManaAdded) -> Sentence:
    return say(viewed.name(event.player), f" adds {symbols(event.mana) or 'no mana'}")


@describes
def mana_spent(viewed: ViewedState, event: players.ManaSpent) -> Sentence:
    return say(viewed.name(event.player), f" spends {symbols(event.mana)} on ", viewed.name(event.on))


@describes
def became_blocked(viewed: ViewedState, event: combat.BecameBlocked) -> Sentence:
    return say(viewed.name(event.attacker), " becomes blocked")


@describes
def went_unblocked(viewed: ViewedState, event: combat.WentUnblocked) -> Sentence:
    return say(viewed.name(event.attacker), " is not blocked")


@describes
def conceded(viewed: ViewedState, event: game.Conceded) -> Sentence:
    return say(viewed.name(event.player), " chooses to leave the game")
