"""Calling a judge, and what a judge can do. Each act is answered with `docket`, sent to the players and the judges."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from domain.cards.formats import DeckFormat
from domain.engine.limits import MOST_BY_HAND
from domain.events.by_hand import HandStep
from domain.events.judging import Act
from domain.events.terms import MAX_PLAYERS, Seat
from server.model.judge_calls import Call
from server.protocol.frames import Count, EnterTable, Id, Reply, Request, RoomRequest, SeatNumber

Remark: TypeAlias = Annotated[str, Meta(max_length=500)]


class CallJudge(RoomRequest, frozen=True, tag="call_judge"):
    """A player's, at any time, also after the match. The other players are told of the call, but not of its text."""

    text: Remark = ""


class CancelCall(RoomRequest, frozen=True, tag="cancel_call"):
    """The caller's, unless a judge has taken the call and is at the table."""


class TellJudge(RoomRequest, frozen=True, tag="tell_judge"):
    """A player's, in private, while a call is open or a judge is at the table."""

    text: Remark


class ListCalls(Request, frozen=True, tag="list_calls"):
    """Answered with `calls`. To be alerted, send it again with `wait` whenever that comes."""

    token: Id
    wait: bool = False
    """Answer after a second, and not at once."""


class QueuedCall(Struct, frozen=True, omit_defaults=True):
    table: str
    format: DeckFormat
    players: tuple[str, ...]
    seat: Seat
    text: str
    waited: int
    """In milliseconds."""
    judge: str = ""
    """Who has taken it."""
    tournament: str | None = None


class Calls(Reply, frozen=True, tag="calls"):
    """Oldest first, without those at tables where this judge sits."""

    judge: str
    """The name that the token was issued to."""
    calls: tuple[QueuedCall, ...]


class JoinAsJudge(EnterTable, frozen=True, tag="join_as_judge"):
    """Answered as `join` is, with everything shown. The socket must have identified itself."""

    token: Id


class TakeCall(RoomRequest, frozen=True, tag="take_call"):
    """Stops the clocks. A call can be taken over from a judge who has left the table."""


class HoldClocks(RoomRequest, frozen=True, tag="hold_clocks"):
    """Stops the clocks without a call, or starts them again before the ruling."""

    hold: bool


class Address(RoomRequest, frozen=True, tag="address"):
    text: Remark
    seat: SeatNumber | None = None
    """To that player alone; the others are told only that they were spoken to."""


class Annotate(RoomRequest, frozen=True, tag="annotate"):
    line: Count
    """Of the judge's history, from 1."""
    text: Remark


class Warn(RoomRequest, frozen=True, tag="warn"):
    seat: SeatNumber
    text: Remark


class RewindGame(RoomRequest, frozen=True, tag="rewind"):
    line: Count
    """Of the judge's history, from 1. The game returns to the last time before it that a player was given priority."""


class CorrectGame(RoomRequest, frozen=True, tag="correct"):
    """Any step of `by_hand`, in any game, while a player has priority."""

    seat: SeatNumber
    """Whom the step is taken for."""
    step: HandStep
    objects: Annotated[tuple[Count, ...], Meta(max_length=MOST_BY_HAND)]


class AddTime(RoomRequest, frozen=True, tag="add_time"):
    seat: SeatNumber
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class Award(RoomRequest, frozen=True, tag="award"):
    """Decides the game being played or, at any time, the match. For a match that is over, this amends its result."""

    winners: Annotated[tuple[SeatNumber, ...], Meta(max_length=MAX_PLAYERS)]
    """Empty for a draw."""
    match: bool = False
    text: Remark = ""


class VoidMatch(RoomRequest, frozen=True, tag="void_match"):
    """Ends the match with no winner and no result, or amends its result to that."""

    text: Remark = ""
    all_lose: bool = False
    """Every player has a loss instead, as when neither has come."""


class Rule(RoomRequest, frozen=True, tag="rule"):
    """Gives the ruling, closes the call and starts the clocks again."""

    text: Remark


class GetArchive(RoomRequest, frozen=True, tag="get_archive"):
    """A judge's. Answered with `archive`, which lacks the secret until the match is over."""

    game: Id


class Archive(Reply, frozen=True, tag="archive"):
    game: str
    tape: bytes
    """The `.tape` file, in base64."""


class ReadDecks(RoomRequest, frozen=True, tag="read_decks"):
    """A judge's, for the cards that no view holds. Answered with `seat_decks`."""


class SeatDeck(Struct, frozen=True):
    """One name for each card."""

    name: str
    main: tuple[str, ...]
    sideboard: tuple[str, ...]
    library: tuple[str, ...]
    """From the top, while a game is being played."""


class SeatDecks(Reply, frozen=True, tag="seat_decks"):
    decks: tuple[SeatDeck, ...]


class JudgeLogLine(Struct, frozen=True, omit_defaults=True):
    at: int
    act: Act
    told: str
    """Who did what, as a sentence."""
    text: str = ""
    """What they said, if this viewer may read it."""
    private: bool = False


class JudgeLog(Reply, frozen=True, tag="docket"):
    """For players and judges. Names and texts are users' text."""

    lines: tuple[JudgeLogLine, ...]
    call: Call | None = None
    """The open call. Its text is empty for the other players."""
    earlier: bool = False
    """These lines are from before you joined, and replace what you hold."""
