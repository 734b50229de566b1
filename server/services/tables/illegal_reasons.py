"""Words the engine's reasons against an action for one seat, with only the names that it may know."""

from collections.abc import Iterator, Sequence

from domain.engine.game import Game
from domain.engine.why_not import Attempt, Obstacle, grounds, obstacles
from domain.events.base import Event
from domain.events.combat import Attacked
from domain.events.objects import ObjectMoved, Verb
from domain.events.stack import SpellCast
from domain.events.terms import ObjectId, Seat
from domain.events.turn import TurnBegan
from domain.events.values import with_names
from domain.state.state import State
from projections.sight import Sight
from server.protocol.play import WhyNotReason

_MOST_ACTIONS = 3


def illegal_reasons(game: Game, seat: Seat, sight: Sight, id: ObjectId) -> tuple[WhyNotReason, ...]:
    if id in game.state.phased_out:
        return (WhyNotReason(Attempt.ACTIVATE, "it is phased out", "702.26b"),)
    if not sight.knows(game.state.objects[id]):
        return (WhyNotReason(Attempt.CAST, "you may not look at it", "406.3"),)
    return tuple(dict.fromkeys(_worded(game, seat, sight, obstacle) for obstacle in obstacles(game, seat, id)))


def _worded(game: Game, seat: Seat, sight: Sight, obstacle: Obstacle) -> WhyNotReason:
    state, reason = game.state, obstacle.reason
    what = obstacle.what if obstacle.foe is None else sight.mention(state, obstacle.foe).name
    if (by := reason.by) is None or not sight.knows(source := state.object(by.source)):
        return WhyNotReason(obstacle.attempt, reason.why, reason.rule, what)
    name = sight.mention(state, source.id).name
    text = with_names(by.text, name)
    why = _past(state, seat, sight, grounds(game, reason, seat)) or text
    return WhyNotReason(obstacle.attempt, f"{name}: {why}", reason.rule, what, text, sight.id(source.id))


def _past(state: State, seat: Seat, sight: Sight, events: Sequence[Event]) -> str:
    actions = list(dict.fromkeys(_past_actions(state, seat, sight, events)))
    if not actions:
        return ""
    this_turn = events[0].n > state.history.this_game(TurnBegan)[-1].n
    more = " and more" * (len(actions) > _MOST_ACTIONS)
    return f"you {', '.join(actions[:_MOST_ACTIONS])}{more} {'this turn' if this_turn else 'earlier'}"


def _past_actions(state: State, seat: Seat, sight: Sight, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        match event:
            case SpellCast(spell, player) if player == seat:
                yield f"cast {sight.mention(state, spell).name}"
            case Attacked(creature, player) if player == seat:
                yield f"attacked with {sight.mention(state, creature).name}"
            case ObjectMoved(verb=Verb.PLAY) if event.controller == seat:
                yield f"played {sight.mention(state, event.became).name}"
