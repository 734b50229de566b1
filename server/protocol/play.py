"""A seat's moves in a game."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta

from domain.events.values import Stops
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.frames import Count, TableRequest

MAX_PICKS = 10_000


class AnswerPrompt(TableRequest, frozen=True, tag="answer"):
    """Answers the prompt with that number. Like the next two, it is acknowledged by an `update` with `accepted`."""

    cost: ClassVar[int] = 1
    prompt: Count
    picks: Annotated[tuple[Count, ...], Meta(max_length=MAX_PICKS)] = ()
    cancel: bool = False


class ChangeStops(TableRequest, frozen=True, tag="set_stops"):
    """Says when this seat wants priority. The open prompt may be asked again under a new number."""

    stops: Stops


class ConcedeGame(TableRequest, frozen=True, tag="concede"):
    """Leaves the game, at any time (CR 104.3a)."""


def checked(stops: Stops) -> Stops:
    """Without repeats, so that a client cannot pad the log."""
    if any(len(set(steps)) < len(steps) for steps in (stops.own_turn, stops.other_turns)):
        raise Rejected(ErrorCode.MALFORMED, "a list of stops names each step at most once")
    return stops


Requests: TypeAlias = AnswerPrompt | ChangeStops | ConcedeGame
