"""What happens at the table and bears on no rule: clocks, absences, and what the players agree on.

Each comes into the log by a `Notice`. Times are in milliseconds.
"""

from enum import StrEnum
from typing import TypeAlias

from domain.events.base import Irrevocable
from domain.events.terms import Seat


class ClocksSet(Irrevocable, frozen=True, tag="clocks_set"):
    left: tuple[int | None, ...]
    """For each seat, what it has for the rest of the match; None for one without a clock."""
    increment: int
    """Added as each of that player's turns begins. An increment for each answer could be farmed."""
    grace: int
    """How long in all the game waits for each disconnected player before their clock runs."""


class TimeAdded(Irrevocable, frozen=True, tag="time_added"):
    player: Seat
    amount: int
    judge: str


class Paused(Irrevocable, frozen=True, tag="paused"):
    """By agreement for some `minutes`, or by a `judge` until they resume it."""

    minutes: int = 0
    judge: str = ""


class Resumed(Irrevocable, frozen=True, tag="resumed"):
    stop: bool = False
    """It ends a judge's stop, and not the players' pause."""
    judge: str = ""


class PlayStuck(Irrevocable, frozen=True, tag="play_stuck"):
    """The engine fails even on the default answer. No clock runs until somebody is next asked."""


class Disconnected(Irrevocable, frozen=True, tag="disconnected"):
    player: Seat


class Reconnected(Irrevocable, frozen=True, tag="reconnected"):
    player: Seat


class ServerWasDown(Irrevocable, frozen=True, tag="server_was_down"):
    """The time from `since` to this move is charged to nobody, and everybody's grace is whole again."""

    since: int
    disconnected: tuple[Seat, ...] = ()


class RulesChanged(Irrevocable, frozen=True, tag="rules_changed"):
    """The server was upgraded. The moves after this one are made by that version of the rules."""

    rules: str


class BackupRestored(Irrevocable, frozen=True, tag="backup_restored"):
    """The store went back to an earlier copy. The game may have ended since and shown its secret, so it ends here."""


class Motion(StrEnum):
    TAKEBACK = "takeback"
    DRAW = "draw"
    PAUSE = "pause"
    RESUME = "resume"
    REMOVE = "remove"
    """A player who stays disconnected from a game without clocks."""
    ASSIST = "assist"
    """To go on with a card that made the engine fail, played by hand."""
    NO_RESULT = "no_result"


class Back(StrEnum):
    """How far a takeback goes."""

    ACTION = "action"
    """To just before the player's last action or decision. Passing priority is neither."""
    PASS = "pass"
    """To the last time that they were asked and passed."""
    TURN = "turn"
    """To the first time in this turn that anybody was asked about priority."""


class MotionMade(Irrevocable, frozen=True, tag="motion_made"):
    player: Seat
    motion: Motion
    voters: tuple[Seat, ...]
    """Whose consent it needs. With none, it is carried at once."""
    seat: Seat | None = None
    """Whom to remove."""
    minutes: int = 0
    card: str = ""
    to: int = 0
    """The checkpoint that a takeback returns to. The rules fill in this and `seen`."""
    back: Back | None = None
    seen: bool = False
    """Hidden cards or random results have been seen since then."""


class Voted(Irrevocable, frozen=True, tag="voted"):
    player: Seat
    yes: bool


class MotionLapsed(Irrevocable, frozen=True, tag="motion_lapsed"):
    """It was not answered in time, or play went on."""


TableEvent: TypeAlias = (
    ClocksSet
    | TimeAdded
    | Paused
    | Resumed
    | PlayStuck
    | Disconnected
    | Reconnected
    | ServerWasDown
    | RulesChanged
    | BackupRestored
    | MotionMade
    | Voted
    | MotionLapsed
)
