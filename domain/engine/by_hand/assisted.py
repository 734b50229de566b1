"""Assisted cards in play: when their controller is needed, and which card to hand over after a fault."""

from collections.abc import Iterator

from domain.abilities.by_hand import OnArrival, Unread
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.by_hand import LeftToHand
from domain.events.terms import Seat, Zone
from domain.events.turn import PriorityGained
from domain.state.objects import GameObject
from domain.state.state import State


def may_act_by_hand(game: Game, seat: Seat) -> bool:
    """The engine cannot tell when a by-hand ability could be used, so it may be at any time."""
    return any(game.state.objects[entry.source].controller == seat for entry in game.index[Unread])


def see_to_arrivals(game: Game) -> Procedure[None]:
    """For each permanent that has entered since anybody had priority, and whose entering is done by hand."""
    history = game.state.history
    since = max((gained.n for gained in history.this_game(PriorityGained)[-1:]), default=0)
    seen = {left.object for left in history.since(LeftToHand, since)}
    for entry in list(game.index[OnArrival]):
        obj = game.state.objects.get(entry.source)
        if obj and obj.timestamp > since and obj.id not in seen:
            yield from entry.node.script.effect.resolve(entry.context(game))


def assistable(state: State, seat: Seat | None = None) -> list[str]:
    """The cards that this seat, or anybody, may name for `Assist` without learning anything. Likelier causes of a fault
    come first: the stack from the top down, then the newest objects."""
    rest = sorted(state.objects.values(), key=lambda obj: (obj.zone is not Zone.BATTLEFIELD, -obj.timestamp))
    seen = (obj for obj in (*_sources(state), *rest) if _is_known(obj, seat))
    return list(
        dict.fromkeys(
            obj.card for obj in seen if any(state.cards[obj.card].texts) and "Basic" not in obj.own.supertypes
        )
    )


def suspect(failed: State, stored_events: int) -> str | None:
    """From the state in which a move failed: the card that was resolving or being played, if everybody knew of it
    before that move."""
    public = (obj for obj in _sources(failed) if _is_known(obj, None) and obj.timestamp <= stored_events)
    return next((obj.card for obj in public), None)


def _sources(state: State) -> Iterator[GameObject]:
    for obj in map(state.objects.__getitem__, reversed(state.stack)):
        yield state.object(obj.source or obj.id)


def _is_known(obj: GameObject, seat: Seat | None) -> bool:
    audience = (obj.controller,) if obj.face_down else obj.seen_by
    return bool(obj.card) and (audience is None or seat in audience)
