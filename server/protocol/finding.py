"""Finding a game: the lobby's queues, challenges and chat, and players' ratings."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from server.model.finding import MatchKind, OfferEnd
from server.model.table_facts import Settings
from server.protocol.fairness import MAX_CHAT
from server.protocol.frames import Count, Enter, Id, Reply, Request, RoomRequest
from server.protocol.moderation import Reason

LOBBY_ROOM = "lobby/"


class JoinLobby(Enter, frozen=True, tag="join_lobby"):
    """After `identify`. Answered with `lobby_chat`, `lobby`, `own_offers` and `acknowledged`.

    The first three come again whenever they change. Send it again after changing your name.
    """

    cost: ClassVar[int] = 50

    @property
    def room(self) -> str:
        return LOBBY_ROOM


class EnterQueue(RoomRequest, frozen=True, tag="enter_queue"):
    """Answered with `acknowledged`, as are the lobby's other requests. Your deck is checked when you take your seat."""

    creates: ClassVar[int] = 1
    kind: MatchKind


class MakeChallenge(RoomRequest, frozen=True, tag="challenge"):
    creates: ClassVar[int] = 1
    player: Id
    """An id, a claimed name, or the name of somebody in the lobby."""
    kind: MatchKind


class WithdrawOffer(RoomRequest, frozen=True, tag="withdraw"):
    """Your challenge or your place in a queue, if you have either."""


class AnswerChallenge(RoomRequest, frozen=True, tag="answer_challenge"):
    """To accept also ends any offer of your own."""

    player: Id
    number: Count
    accept: bool


class SayInLobby(RoomRequest, frozen=True, tag="say_in_lobby"):
    cost: ClassVar[int] = 200
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]


class BlockInLobby(RoomRequest, frozen=True, tag="block_in_lobby"):
    """As `block` at a table. Answered with `blocked`."""

    creates: ClassVar[int] = 1
    player: Id


class ReportInLobby(RoomRequest, frozen=True, tag="report_in_lobby"):
    """The server adds their latest lines, and the lobby's. Answered with `reported`."""

    cost: ClassVar[int] = 200
    creates: ClassVar[int] = 1
    player: Id
    reason: Reason


class NamedPlayer(Struct, frozen=True, omit_defaults=True):
    player: str
    name: str
    claimed: bool = False


class LobbyLine(Struct, frozen=True):
    by: NamedPlayer
    text: str
    at: int


class LobbyChat(Reply, frozen=True, tag="lobby_chat"):
    lines: tuple[LobbyLine, ...]
    earlier: bool = False
    """These replace all that you have, since some may have been erased or hidden."""


class Queue(Struct, frozen=True):
    kind: MatchKind
    waiting: int


class LobbyStatus(Reply, frozen=True, tag="lobby"):
    present: int
    players: tuple[NamedPlayer, ...]
    """The latest 100 to arrive, of those who have a name."""
    queues: tuple[Queue, ...]
    """Those in which anybody waits."""


class OpenChallenge(Struct, frozen=True):
    by: NamedPlayer
    number: int
    kind: MatchKind
    rating: int
    provisional: bool
    ends_in: int
    """Milliseconds."""


class OwnOffer(Struct, frozen=True, omit_defaults=True):
    kind: MatchKind
    ends_in: int
    """Milliseconds."""
    to: NamedPlayer | None = None
    """None in a queue."""


class FoundTable(Struct, frozen=True):
    """Send `take_seat`, which needs no invitation."""

    table: str
    kind: MatchKind
    settings: Settings


class OwnOffers(Reply, frozen=True, tag="own_offers"):
    player: str
    """Your id."""
    offer: OwnOffer | None = None
    ended: OfferEnd | None = None
    """Why your last offer ended, if it did lately."""
    found: FoundTable | None = None
    challenges: tuple[OpenChallenge, ...] = ()
    """To you, newest first."""


class ReadChallenges(Request, frozen=True, tag="read_challenges"):
    """For a socket that is not in the lobby. Answered with `challenges`."""

    cost: ClassVar[int] = 1


class Challenges(Reply, frozen=True, tag="challenges"):
    challenges: tuple[OpenChallenge, ...]


class ReadRatings(Request, frozen=True, tag="read_ratings"):
    """Answered with `ratings`."""

    player: Id | None = None
    """An id or a claimed name. By default, yourself."""
    after: Id | None = None
    """The `next` of the page before."""


class LadderRating(Struct, frozen=True):
    format: str
    pod: bool
    """It is for matches of three or more."""
    rating: int
    provisional: bool
    wins: int
    losses: int
    draws: int


class RatedResult(Struct, frozen=True, omit_defaults=True):
    at: int
    format: str
    opponents: tuple[NamedPlayer, ...]
    """As they were named at the table. An erased player has an empty id."""
    result: str
    """`win`, `loss`, `draw` or `no_result`."""
    rating: int
    """After it."""
    change: int
    table: str | None = None
    """Only for the player themselves, since a table's id lets one watch it."""


class PlayerRatings(Reply, frozen=True, tag="ratings"):
    of: NamedPlayer
    ladders: tuple[LadderRating, ...]
    """The most played first."""
    matches: tuple[RatedResult, ...]
    """A page of them, newest first."""
    next: str | None = None
    you: bool = False
    updating: bool = False
    """Results are still being worked in, as after an amendment: ask again."""
