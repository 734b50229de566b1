"""What a replay needs besides the table for a position to be saved. Ids become the viewer's own, or are dropped."""

from collections import defaultdict

from msgspec.structs import replace

from domain.events.base import Irrevocable
from domain.events.combat import Attacked
from domain.events.facts import About, renumbered, visible
from domain.events.game import Asked, Returned
from domain.events.objects import ObjectMoved, Verb
from domain.events.positions import renumbered_effect
from domain.events.stack import AbilityTriggered
from domain.events.terms import Entity, ObjectId, Step, Zone, is_player
from domain.events.turn import StepBegan, TurnBegan
from domain.events.values import Bindings, LastingEffect
from domain.state.objects import GameObject
from domain.state.state import State
from projections.recent_events import RecentEvents
from projections.replay.replay import NO_PARTICULARS, FullView, Particulars, Progress
from projections.sight import Sight
from projections.view import Onlooker, ViewId

_ON_THE_TABLE = (Zone.BATTLEFIELD, Zone.EXILE, Zone.COMMAND)
_HIDING = (Zone.LIBRARY, Zone.HAND, Zone.EXILE)


def changed_particulars(recent: RecentEvents, sight: Sight, last: FullView) -> tuple[tuple[ViewId, Particulars], ...]:
    state, touched = recent.state, recent.touched
    if Returned in recent.kinds:
        touched = touched.union(state.objects)
    elif TurnBegan in recent.kinds or state.step is Step.FIRST_STRIKE_DAMAGE:
        touched = touched.union(state.battlefield)
    subjects = [each for each in map(state.objects.get, touched) if each and each.zone in _ON_THE_TABLE]
    attacked = defaultdict[ObjectId, list[Entity]](list)
    for attack in state.this_turn(Attacked) if subjects else ():
        attacked[attack.creature].append(attack.defender)
    seen = [(sight.ids[each.id], _of(each, state, sight, attacked[each.id])) for each in subjects]
    return tuple(sorted((id, now) for id, now in seen if now != last.particulars.get(id, NO_PARTICULARS)))


def _of(subject: GameObject, state: State, sight: Sight, attacked: list[Entity]) -> Particulars:
    facts = renumbered(subject.facts, sight.known_ids)
    if sight.viewpoint is not Onlooker.EVERYTHING:
        facts = visible(facts, known=sight.knows(subject))
    if subject.zone is not Zone.BATTLEFIELD:
        return Particulars(facts, seen_by=subject.seen_by)
    cast = subject.bindings
    return Particulars(
        facts,
        Bindings(cast.x, way=cast.way, paid=cast.paid),
        subject.default_controller if subject.default_controller != subject.controller else None,
        None if subject.face_down else subject.face,
        subject.face_down
        or bool(subject.components)
        or (bool(subject.card) and subject.own != _printed(subject, state)),
        () if subject.face_down else subject.sides,
        subject.summoning_sick,
        subject.struck_first,
        attacked=sight.known_ids(attacked),
    )


def _printed(subject: GameObject, state: State) -> object:
    return None if subject.sides else state.cards[subject.card].shown(subject.face)


def shown_effects(state: State, sight: Sight) -> list[LastingEffect]:
    """Without those on hidden cards alone. That one began at all can say what such a card is, as with "you may cast
    creature spells from among them"."""

    def is_hidden(entity: Entity) -> bool:
        card = None if is_player(entity) else state.object(entity)
        return card is not None and card.zone in _HIDING and not sight.knows(card)

    return [each for each in state.effects.values() if not (each.affected and all(map(is_hidden, each.affected)))]


def lasting(effect: LastingEffect, sight: Sight) -> LastingEffect | None:
    """None unless it affects objects or players that the viewer knows of, and no others."""
    seen = renumbered_effect(effect, sight.known_ids)
    if not effect.affected or len(seen.affected) < len(effect.affected):
        return None
    shown = visible(seen.bindings.values, known=True)  # The numbers that the effect needs are in `amounts`.
    values = tuple(each for each in shown if not isinstance(each, About) or each.entities)
    bindings = Bindings(seen.bindings.x, targets=seen.bindings.targets, values=values, copied=seen.bindings.copied)
    return replace(seen, id=0, bindings=bindings)


def progress(recent: RecentEvents, last: Progress | None, since: int) -> Progress:
    """`last` is what it was after the first `since` events."""
    state, history = recent.state, recent.state.history
    if last is None or not {Returned, TurnBegan}.isdisjoint(recent.kinds):
        lands, moves = 0, state.this_turn(ObjectMoved)
    else:
        lands, moves = last.lands_played, history.since(ObjectMoved, since + 1)
    lands += sum(move.verb is Verb.PLAY and move.controller == state.active for move in moves)
    if not (steps := state.this_turn(StepBegan)):
        return Progress(Step.UNTAP, True)
    began = steps[-1]
    # What no return undoes is not play, and some of it is private, as a change of stops is.
    since_then = map(state.log.__getitem__, range(began.n, len(state.log)))
    idle = all(isinstance(event, Asked | AbilityTriggered | Irrevocable) for event in since_then)
    added = bool(state.extra_turns) or not state.turns_pass_left or any(by for _, by in state.phases)
    return Progress(began.step, idle, lands, 0 if idle else len(state.triggers), added)
