"""A seat's moves in a game."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from domain.engine.limits import LONGEST_TEXT, MOST_BY_HAND, MOST_REPEATS, MOST_TRIGGERS, MOST_YIELDS
from domain.engine.why_not import Attempt
from domain.events.by_hand import HandStep
from domain.events.values import Stops
from projections.view import ViewId
from server.protocol.frames import Count, Reply, RoomRequest
from server.system.rejections import ErrorCode, Rejected

MAX_PICKS = 2 * MOST_TRIGGERS


class AnswerPrompt(RoomRequest, frozen=True, tag="answer"):
    """Answers the prompt with that number. Like every move, it is acknowledged by an `update` with `accepted`."""

    cost: ClassVar[int] = 1
    prompt: Count
    picks: Annotated[tuple[Count, ...], Meta(max_length=MAX_PICKS)] = ()
    cancel: bool = False
    stops: Stops | None = None
    """Set in the same move, and only if the answer is accepted."""
    careful: bool = False
    """Refuse it with `caution` if it can only hurt its player, or wastes mana that they could use."""


class ShareDraft(RoomRequest, frozen=True, tag="draft"):
    """A half-made answer, for the seat's other sockets. If the server has a later one, it sends that back instead."""

    cost: ClassVar[int] = 1
    prompt: Count
    picks: Annotated[tuple[Count, ...], Meta(max_length=MAX_PICKS)] = ()
    revision: Count = 0
    """One more than that of the last draft for this prompt. With 0, it only asks for that draft."""


class Draft(Reply, frozen=True, tag="draft"):
    prompt: int
    picks: tuple[int, ...]
    revision: int


class ChangeStops(RoomRequest, frozen=True, tag="set_stops"):
    """Says when this seat wants priority. The open prompt may be asked again under a new number."""

    stops: Stops


class ConcedeGame(RoomRequest, frozen=True, tag="concede"):
    """Leaves the game, at any time (CR 104.3a)."""


class TakeStep(RoomRequest, frozen=True, tag="by_hand"):
    """A manual step in an assisted game. Acknowledged like an answer."""

    cost: ClassVar[int] = 10
    step: HandStep
    objects: Annotated[tuple[Count, ...], Meta(max_length=MOST_BY_HAND)]
    """The seats and objects that it acts on."""


class AskRecent(RoomRequest, frozen=True, tag="recent"):
    cost: ClassVar[int] = 5


class Recent(Reply, frozen=True, tag="recent"):
    actions: tuple[str, ...]
    """This seat's actions in this step, oldest first."""


class RepeatLoop(RoomRequest, frozen=True, tag="repeat"):
    """Answers a question of priority by taking the last so many `actions` again, with the same choices."""

    cost: ClassVar[int] = 100
    prompt: Count
    actions: Count
    times: Annotated[int, Meta(ge=1, le=MOST_REPEATS)]


class AskPreview(RoomRequest, frozen=True, tag="preview"):
    cost: ClassVar[int] = 2
    prompt: Count
    action: Count
    """Its index in that question of priority."""


class Preview(Reply, frozen=True, tag="preview"):
    """It has no cost if the action has none, or if the question is no longer open."""

    prompt: int
    action: int
    cost: str = ""
    taps: tuple[ViewId, ...] = ()
    asks: bool = False
    """There are choices to make first, or more than tapping to agree to, so the payment may differ."""


class AskWhyNot(RoomRequest, frozen=True, tag="why_not"):
    cost: ClassVar[int] = 5
    object: Count


class WhyNotReason(Struct, frozen=True, omit_defaults=True):
    attempt: Attempt
    why: str
    rule: str
    what: str = ""
    """The ability, the way to cast it, or the name of what it would attack or block."""
    text: str = ""
    """The rules text that forbids it."""
    by: ViewId | None = None
    """The object with that text."""


class WhyNot(Reply, frozen=True, tag="why_not"):
    object: ViewId
    reasons: tuple[WhyNotReason, ...]
    """Empty if nothing stops it."""


def checked(stops: Stops) -> Stops:
    """Bounded, so that a client cannot pad the log."""
    if any(len(set(steps)) < len(steps) for steps in (stops.own_turn, stops.other_turns)):
        raise Rejected(ErrorCode.MALFORMED, "a list of stops names each step at most once")
    if len(stops.yields) > MOST_YIELDS or not all(0 < len(each) <= LONGEST_TEXT for each in stops.yields):
        raise Rejected(ErrorCode.MALFORMED, f"at most {MOST_YIELDS} yields, each of 1 to {LONGEST_TEXT} characters")
    if not 0 <= stops.pass_turn < 2**31:
        raise Rejected(ErrorCode.MALFORMED, "pass_turn is the number of a turn, or 0")
    return stops
