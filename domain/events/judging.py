"""Calls for a judge, and what judges do. None of it bears on a rule: each comes into the log by a `Notice`."""

from enum import StrEnum

from domain.events.base import Irrevocable
from domain.events.terms import Seat


class Act(StrEnum):
    CALLED = "called"
    CANCELLED = "cancelled"
    TOOK_CALL = "took_call"
    WENT_AWAY = "went_away"
    """Any call that they took is back in the queue."""
    LOOKED = "looked"
    DOWNLOADED = "downloaded"
    SPOKE = "spoke"
    """To one player in private, or else to all."""
    REPLIED = "replied"
    """A player, in private."""
    ANNOTATED = "annotated"
    WARNED = "warned"
    REWOUND = "rewound"
    CORRECTED = "corrected"
    ADDED_TIME = "added_time"
    AWARDED_GAME = "awarded_game"
    AWARDED_MATCH = "awarded_match"
    VOIDED_MATCH = "voided_match"
    ALL_LOST = "all_lost"
    """The match, as when neither player comes."""
    RULED = "ruled"
    """It closes the call."""


ENDING_A_MATCH = (Act.AWARDED_MATCH, Act.VOIDED_MATCH, Act.ALL_LOST)


class Judging(Irrevocable, frozen=True, tag="judging"):
    """All of it is public. What is said in private stays out of the log, which both players get in the end."""

    act: Act
    judge: str = ""
    """Empty for a player's act."""
    player: Seat | None = None
    """Who did it, or whom the judge did it to."""
    text: str = ""
    about: int = 0
    """The event that is annotated."""
    quote: str = ""
    """What a spectator was told of that event."""
    winners: tuple[Seat, ...] = ()
    """Of what is awarded; empty for a draw."""
