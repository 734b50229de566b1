"""The review of a game whose match is over. Every `event` is a number in the log, and every chance runs from 0 to 1."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from domain.events.terms import Seat, Step
from server.protocol.frames import Count, Reply, Request
from server.protocol.replay import Ordinal, Source


class Point(Struct, frozen=True):
    """Each seat's chance to win after that event, from nothing that came later."""

    event: int
    turn: int
    win: tuple[float, ...]


class TurningPoint(Struct, frozen=True):
    """A large change from one point to the next, and the moment that did most of it."""

    event: int
    line: int
    """The line of history for that event, with everything shown."""
    turn: int
    seat: Seat
    """Who gained most."""
    before: float
    after: float
    text: str


class Estimate(Struct, frozen=True):
    """A mean with its 95% interval."""

    mean: float
    low: float
    high: float


class Sureness(StrEnum):
    PROVEN = "proven"
    """The better line wins this turn against every block and every reply that the player could see."""
    CLEAR = "clear"
    LIKELY = "likely"


class Mistake(Struct, frozen=True):
    event: int
    """The question that the player answered."""
    turn: int
    step: Step | None
    seat: Seat
    played: str
    better: tuple[str, ...]
    """What to do instead, and then for the rest of the turn."""
    line: int
    """The number of that among the decision's `lines`."""
    cost: Estimate
    """Of the player's chance to win."""
    games: int
    """In how many guessed games the two were compared."""
    sureness: Sureness


class ValuedDraw(Struct, frozen=True):
    event: int
    turn: int
    """0 for a card of the opening hand."""
    card: str
    gain: float
    """To its player's chance, beyond that of an average card from their library."""


class Luck(Struct, frozen=True):
    """One seat's. `cards` are the hand that they last drew before keeping, and every later draw of an unknown card."""

    mulligans: int
    cards: int
    lands: int
    expected_lands: float
    odds: float
    """Of a count of lands at least as far from the expected one, on that side."""
    own_draws: float
    """The sum of their draws' gains."""
    all_draws: float
    """What everybody's draws did to their chance."""
    best: ValuedDraw | None
    worst: ValuedDraw | None
    text: str


class Review(Struct, frozen=True):
    players: tuple[str, ...]
    chances: tuple[Point, ...]
    turning_points: tuple[TurningPoint, ...]
    luck: tuple[Luck, ...]
    result: str
    """Who won, and how much of that came from draws."""
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    decisions: int
    """How many there are to judge."""
    judged: int
    """How many have been tried so far."""
    caveats: tuple[str, ...]
    """What could not be judged, and why."""


class AskReview(Request, frozen=True, tag="review"):
    """Answered with `reviewed`. It starts the work: ask again until that is `done`."""

    cost: ClassVar[int] = 4
    source: Source


class Reviewed(Reply, frozen=True, tag="reviewed"):
    done: bool
    review: Review | None
    """So far. None while it waits its turn."""


class AskLines(Request, frozen=True, tag="list_lines"):
    """Answered with `lines`, for the first decision at or after that event, or else for the last."""

    source: Source
    event: Count


class Lines(Reply, frozen=True, tag="lines"):
    event: int
    turn: int
    step: Step | None
    seat: Seat
    lines: tuple[tuple[str, ...], ...]
    """Each is an answer, and then the rest of the turn. Number 0 begins with the answer that was given."""
    previous: int | None = None
    next: int | None = None
    """The events of the decisions on either side."""


class AskComparison(Request, frozen=True, tag="compare_lines"):
    """Answered with `compared`. It starts the work: ask again until that is `done`."""

    cost: ClassVar[int] = 4
    source: Source
    event: Ordinal
    lines: tuple[Count, Count]


class Comparison(Struct, frozen=True):
    games: int
    """How many each line has been played out in."""
    planned: int
    wins: tuple[Estimate, Estimate]
    gain: Estimate
    """Of the second over the first."""


class Compared(Reply, frozen=True, tag="compared"):
    done: bool
    comparison: Comparison | None
    """So far. None while it waits its turn."""
