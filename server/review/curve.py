"""Each player's chance to win, from the position alone. It runs no move, so it works whatever rules made the log."""

from collections.abc import Iterator
from math import asinh, exp
from statistics import fmean

from domain.engine.game import Game
from domain.events.base import Event
from domain.events.game import GameEnded
from domain.events.terms import Step
from domain.events.turn import PriorityGained, TurnBegan
from domain.oracle import reader
from domain.state.fold import fold
from domain.state.state import State
from server.bots.valuing.chances import strengths
from server.protocol.review import Point

Chances = tuple[float, ...]
"""By seat. Teammates each have their team's."""


def chances_in(game: Game) -> Chances:
    """A great lead counts for less than its size, since the weights cannot see a combination or a sweeper coming."""
    each = strengths(game)
    middle = fmean(each.values() or [0])
    odds = {primary: exp(asinh(strength - middle)) for primary, strength in each.items()}
    return tuple(odds.get(player.team[0], 0) / (sum(odds.values()) or 1) for player in game.state.players)


def chances(state: State) -> Chances | None:
    """None if a card has text that today's rules cannot read. In a draw, those who are left have equal shares."""
    if state.winners is not None:
        seats = state.winners or state.in_turn_order() or range(len(state.players))
        return tuple((player.seat in seats) / len(state.teams_of(seats)) for player in state.players)
    try:
        return chances_in(Game(state, reader, b""))
    except reader.Unsupported:
        return None


def standing(final: State) -> Iterator[tuple[State, Event]]:
    """Each event that was not taken back, with the one state as it is just before that event."""
    state = State()
    for event in final.log:
        if event.n not in final.undone:
            yield state, event
        fold(state, event)


class Curve:
    """A point as each turn's first main phase begins, which is what the weights were fitted to, and one for the result.

    A turn that has no such phase gets its point as it ends.
    """

    def __init__(self, final: State) -> None:
        self.points: list[Point] = []
        self.unread: list[int] = []
        """The turns whose points only repeat the one before."""
        last: Event | None = None
        for state, event in standing(final):
            begins = isinstance(last, PriorityGained) and state.step is Step.PRECOMBAT_MAIN
            if last and last.n == len(state.log) and (begins or isinstance(event, TurnBegan)) and self._lacks(state):
                self._add(state)
            last = event
        if self._lacks(final) or not self.points or final.history.this_game(GameEnded):
            self._add(final)

    def _lacks(self, state: State) -> bool:
        return state.turn > (self.points[-1].turn if self.points else 0)

    def _add(self, state: State) -> None:
        if (win := chances(state)) is None:
            self.unread.append(state.turn)
            win = (
                self.points[-1].win
                if self.points
                else (len(state.active_team) / len(state.players),) * len(state.players)
            )
        self.points.append(Point(len(state.log), state.turn, win))
