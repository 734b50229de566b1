"""What players do about somebody at their table, and what moderators do. Times are milliseconds since 1970."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct

from server.model.report import ReportMade
from server.protocol.fairness import MAX_CHAT
from server.protocol.frames import Count, EnterTable, Id, Reply, Request, RoomRequest, SeatNumber

Reason: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_CHAT)]
LONGEST_BAN_HOURS = 10 * 365 * 24
MOST_USES, MOST_DAYS = 1000, 365
"""Of an invitation."""


class RemovePlayer(RoomRequest, frozen=True, tag="remove_player"):
    """For the table's `host`, while its stage is `seating`. That player cannot sit there again."""

    seat: SeatNumber


class AboutSomebody(RoomRequest, frozen=True):
    """It has one of these fields."""

    creates: ClassVar[int] = 1
    seat: SeatNumber | None = None
    line: int | None = None
    """The `at` of a line that a spectator said."""


class Block(AboutSomebody, frozen=True, tag="block"):
    """You are sent no more of their chat, and neither of you can join the other's table. Answered with `blocked`."""


class Blocked(Reply, frozen=True, tag="blocked"):
    name: str


class MakeReport(AboutSomebody, frozen=True, tag="report", kw_only=True):
    """The server adds the chat that you could read, and the table's games. Answered with `reported`."""

    cost: ClassVar[int] = 200
    reason: Reason


class Reported(Reply, frozen=True, tag="reported"):
    name: str


class ListReports(Request, frozen=True, tag="list_reports"):
    """For moderators, as are the rest. Answered with `reports`: a page of them, newest first."""

    closed: bool = False
    after: Id | None = None


class ShownReport(Struct, frozen=True, omit_defaults=True):
    id: str
    made: ReportMade
    outcome: str = ""
    """Who closed it, and their note."""


class ReportPage(Reply, frozen=True, tag="reports"):
    reports: tuple[ShownReport, ...]
    next: str | None = None


class ReadModeration(Request, frozen=True, tag="read_moderation"):
    """Answered with `moderation`, as are the requests that change it."""

    before: Count | None = None
    """The `next` of the page before."""


class ShownBan(Struct, frozen=True):
    target: str
    """A player's id or an address."""
    who: str
    until: int
    reason: str


class ShownInvitation(Struct, frozen=True):
    id: str
    uses_left: int
    until: int


class RecordedAct(Struct, frozen=True):
    at: int
    by: str
    text: str


class ModerationStatus(Reply, frozen=True, tag="moderation"):
    invitation_only: bool
    bans: tuple[ShownBan, ...]
    """The latest 200 of those in force."""
    invitations: tuple[ShownInvitation, ...]
    record: tuple[RecordedAct, ...]
    """A page of it, newest first."""
    next: int | None = None


class CloseReport(Request, frozen=True, tag="close_report"):
    report: Id
    note: Reason


class Ban(Request, frozen=True, tag="ban"):
    """It replaces any ban of that target."""

    target: Id
    """A player's id, a claimed name or an address."""
    hours: Annotated[int, Meta(ge=1, le=LONGEST_BAN_HOURS)]
    reason: Reason
    """Whoever is banned is told it."""


class LiftBan(Request, frozen=True, tag="lift_ban"):
    target: Id


class CloseTable(EnterTable, frozen=True, tag="close_table"):
    """Ends its match with no result."""

    reason: Reason
    """Everybody at the table is told it."""


class IssueInvitation(Request, frozen=True, tag="issue_invitation"):
    """To an invitation-only server. Answered with `invitation_issued`."""

    creates: ClassVar[int] = 1
    uses: Annotated[int, Meta(ge=1, le=MOST_USES)] = 1
    days: Annotated[int, Meta(ge=1, le=MOST_DAYS)] = 7


class InvitationCode(Reply, frozen=True, tag="invitation_issued"):
    code: str


class WithdrawInvitation(Request, frozen=True, tag="withdraw_invitation"):
    id: Id
