"""The time that each player has used and has left, from the moves' times alone. All times are in milliseconds."""

from collections.abc import Iterable
from typing import Self

from domain.events import table as e
from domain.events.game import Asked, GameCreated, GameEnded
from domain.events.move import Move
from domain.events.terms import MAX_PLAYERS, Seat
from domain.events.turn import TurnBegan

PATIENCE = 300_000
"""How long one question must have waited before its player can be voted out. Audits hold every archive to it."""


class Clocks:
    """Whoever is being asked is charged, except during a pause, the server's downtime and their grace."""

    def __init__(self) -> None:
        self.used = [0] * MAX_PLAYERS
        """Counted with or without clocks."""
        self.absent: set[Seat] = set()
        self.pause_ends: int | None = None
        """When the pause that the players agreed on runs out."""
        self.stopped_by = ""
        """The judge who has stopped the clocks."""
        self.resumed_at = 0
        """When the latest pause ended."""
        self.setting: e.ClocksSet | None = None
        self.at = 0
        """The time of the latest move, apart from a notice of an upgrade."""
        self._created: GameCreated | None = None
        self._asked: Seat | None = None
        self._waited = 0
        self._left: list[int | None] = []
        self._grace = [0] * MAX_PLAYERS

    @classmethod
    def after(cls, moves: Iterable[Move]) -> Self:
        clocks = cls()
        for move in moves:
            clocks.add(move)
        return clocks

    @property
    def running(self) -> Seat | None:
        return None if self.pause_ends is not None or self.stopped_by else self._asked

    @property
    def flag_falls(self) -> int | None:
        """When the running clock reaches zero, unless a move comes first."""
        if (seat := self.running) is None or not self._left or (left := self._left[seat]) is None:
            return None
        return self.at + self.grace(self.at) + left

    @property
    def waiting_since(self) -> int:
        """When the open question would have been asked, had there been no pause since."""
        return self.at - self._waited

    def grace(self, at: int) -> int:
        """How much longer the running clock waits for its disconnected player."""
        seat = self.running
        return max(self._grace[seat] - max(at - self.at, 0), 0) if seat is not None and seat in self.absent else 0

    def left(self, at: int) -> tuple[int | None, ...]:
        """For each seat; empty in a game without clocks."""
        running, charge = self.running, self._charge(at)
        return tuple(left and max(left - charge * (seat == running), 0) for seat, left in enumerate(self._left))

    def add(self, move: Move) -> None:
        if isinstance(last := move.events[-1], e.RulesChanged):
            return  # It comes before the notice of the upgrade's downtime, which says what to charge.
        until = min(last.since, move.at) if isinstance(last, e.ServerWasDown) else move.at
        if (seat := self.running) is not None:
            self.used[seat] += (charge := self._charge(until))
            self._waited += charge
            if self.setting:
                self._left = list(self.left(until))
                if seat in self.absent:
                    self._grace[seat] = self.grace(until)
        self.at = move.at
        if isinstance(move.events[0], GameCreated):
            self._created = move.events[0]
        if self.setting and self.setting.increment:
            for event in move.events:
                if isinstance(event, TurnBegan):
                    for seat in self._created.team_of(event.player) if self._created else (event.player,):
                        self._give(seat, self.setting.increment)
        match last:
            case Asked():
                self._asked, self._waited = last.player, 0
            case GameEnded() | e.PlayStuck():
                self._asked = None
            case e.ClocksSet():
                self.setting, self._left, self._grace = last, list(last.left), [last.grace] * MAX_PLAYERS
            case e.TimeAdded():
                self._give(last.player, last.amount)
            case e.Paused() if last.judge:
                self.stopped_by = last.judge
            case e.Paused():
                self.pause_ends = move.at + 60_000 * last.minutes
            case e.Resumed():
                self.resumed_at = move.at
                if last.stop:
                    self.stopped_by = ""
                else:
                    self.pause_ends = None
            case e.Disconnected():
                self.absent.add(last.player)
            case e.Reconnected():
                self.absent.discard(last.player)
            case e.ServerWasDown():
                self.absent = set(last.disconnected)
                self._grace = [self.setting.grace if self.setting else 0] * MAX_PLAYERS

    def _charge(self, at: int) -> int:
        """What the running clock has lost since the latest move. The machine's own clock may have been set back."""
        return max(at - self.at - self.grace(self.at), 0)

    def _give(self, seat: Seat, amount: int) -> None:
        if self._left and (left := self._left[seat]) is not None:
            self._left[seat] = left + amount
