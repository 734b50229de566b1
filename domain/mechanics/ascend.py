"""Ascend and the city's blessing (CR 702.131)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from domain.abilities.keywords import Keyword
from domain.events.players import Designated
from domain.events.terms import Seat

if TYPE_CHECKING:
    from domain.engine.game import Game

BLESSING = "city's blessing"
_PERMANENTS_NEEDED = 10


def ascend(game: Game, seat: Seat) -> None:
    state = game.state
    controlled = (state.objects[id].controller == seat for id in state.battlefield)
    if BLESSING not in state.players[seat].titles and sum(controlled) >= _PERMANENTS_NEEDED:
        game.emit(Designated(seat, BLESSING, rule="702.131"))


def ascend_by_permanents(game: Game) -> None:
    """As soon as the battlefield has changed, and before anything triggers (CR 702.131b, 702.131d)."""
    sources = (game.state.objects[entry.source] for entry in game.index[Keyword] if entry.line == Keyword.ASCEND)
    for seat in dict.fromkeys(obj.controller for obj in sources):
        ascend(game, seat)
