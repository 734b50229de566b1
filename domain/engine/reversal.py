"""Reversing an action that was cancelled or could not be completed (CR 733)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from domain.engine.prompts import Procedure
from domain.events.base import Event
from domain.events.game import Reason, Returned
from domain.events.objects import LibraryArranged, ObjectCeased, ObjectMoved, Revealed, Shuffled
from domain.events.terms import Seat, Zone

if TYPE_CHECKING:
    from domain.engine.game import Game


class Reversal(Exception):
    def __init__(self, reason: Reason = Reason.ILLEGAL) -> None:
        self.reason = reason


def attempt(game: Game, seat: Seat, action: Procedure[object]) -> Procedure[bool]:
    """Takes an action and says whether it stood. If it did not, look up every object and player again."""
    outer, before = game.attempt, len(game.state.log)
    game.attempt = (seat, before)
    try:
        yield from action
    except Reversal as reversal:
        if any(map(_touches_a_library, game.state.log[before:])):
            _withdraw(game, before)
        else:
            game.emit(Returned(before, reversal.reason, seat, rule="733.1"))
            game.reindex()
        return False
    finally:
        game.attempt = outer
    return True


def _withdraw(game: Game, before: int) -> None:
    """What has touched a library cannot be undone (CR 733.1), so only the spell or ability is taken back."""
    state = game.state
    for obj in [state.objects[id] for id in state.stack if state.objects[id].timestamp > before]:
        if obj.was is None:
            game.emit(ObjectCeased(obj.id, rule="733.1"))
        else:
            was = state.object(obj.was)
            back = ObjectMoved(
                obj.id, state.next_id, Zone.STACK, was.zone, was.owner, seen_by=was.seen_by, rule="733.1"
            )
            game.emit(replace(back, facts=was.facts))


def may_cancel(game: Game, seat: Seat) -> bool:
    """Not once the action has touched a library (CR 733.1), or the player would keep what they learned."""
    if game.attempt is None or game.attempt[0] != seat:
        return False
    return not any(map(_touches_a_library, game.state.log[game.attempt[1] :]))


def _touches_a_library(event: Event) -> bool:
    if isinstance(event, ObjectMoved):
        return Zone.LIBRARY in (event.origin, event.zone) and event.zone is not Zone.STACK
    return isinstance(event, Shuffled | LibraryArranged | Revealed)
