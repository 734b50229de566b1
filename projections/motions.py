"""What the players are voting on, from the moves alone."""

from collections import Counter

from domain.events import table as e
from domain.events.game import Asked, GameEnded
from domain.events.inputs import Answer, ByHand, Repeat
from domain.events.move import Move
from domain.events.terms import Seat

LAPSES_AFTER = 60_000
"""Milliseconds for which a motion can be voted on. Audits hold every archive to it."""


class Motions:
    def __init__(self) -> None:
        self.open: e.MotionMade | None = None
        """Until it is declined, lapses or has been carried out."""
        self.made_at = 0
        self.awaiting: set[Seat] = set()
        self.overtaken = False
        """Play has gone on since it was made."""
        self.outlived = False
        """Play has gone on after its time was up. It takes no more votes, even if the machine's clock is set back."""
        self.made: Counter[tuple[Seat, e.Motion]] = Counter()
        self.last_play = 0
        """The number of the latest move that took the game further."""

    @property
    def number(self) -> int:
        """Of the latest motion. An event's own number would tell of hidden events."""
        return self.made.total()

    def add(self, move: Move) -> None:
        if self.open and isinstance(move.input, Answer | Repeat | ByHand):
            self.outlived |= move.at > self.made_at + LAPSES_AFTER
        match last := move.events[-1]:
            case Asked() | GameEnded():
                self.last_play, self.overtaken = move.number, True
                if not self.awaiting or isinstance(last, GameEnded):
                    self.open = None
            case e.MotionMade():
                self.open, self.made_at, self.awaiting, self.overtaken = last, move.at, set(last.voters), False
                self.outlived = False
                self.made[last.player, last.motion] += 1
            case e.Voted(yes=True):
                self.awaiting.discard(last.player)
            case e.Voted() | e.MotionLapsed():
                self.open = None
            case e.Paused() | e.Resumed() if not self.awaiting:
                self.open = None
