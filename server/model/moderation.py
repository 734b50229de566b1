"""Who moderates, who is banned and who is let in. Its facts are the record of all that moderators do."""

from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar

from server.model.aggregate import Aggregate
from server.model.records import DomainEvent, Fact


class Act(Fact, frozen=True):
    at: int
    by: str | None
    """The moderator's player id, or None for the operator."""


class Appointed(Act, frozen=True, tag="moderation.appointed"):
    player: str


class Dismissed(Act, frozen=True, tag="moderation.dismissed"):
    player: str


class Banned(Act, frozen=True, tag="moderation.banned"):
    """It replaces any earlier ban of that target."""

    target: str
    """A player's id or a client's address."""
    until: int
    reason: str
    is_address: bool = False


class BanLifted(Act, frozen=True, tag="moderation.ban_lifted"):
    target: str
    is_address: bool = False


class TableClosed(Act, frozen=True, tag="moderation.table_closed"):
    table: str
    reason: str


class ReportSettled(Act, frozen=True, tag="moderation.report_settled"):
    report: str
    note: str


class AccessSet(Act, frozen=True, tag="moderation.access_set"):
    invitation_only: bool


class InvitationIssued(Act, frozen=True, tag="moderation.invitation_issued"):
    digest: str
    uses: int
    until: int


class InvitationWithdrawn(Act, frozen=True, tag="moderation.invitation_withdrawn"):
    digest: str


class Admitted(Act, frozen=True, tag="moderation.admitted"):
    """`by` is whoever issued the invitation."""

    player: str
    digest: str


@dataclass
class Moderation(Aggregate):
    prefix: ClassVar[str] = "moderation/"
    id: str = "record"
    acts: list[Act] = field(default_factory=list)
    moderators: dict[str, int] = field(default_factory=dict)
    """Each with the time when they were appointed."""
    bans: dict[str, Banned] = field(default_factory=dict)
    """By target. Some may have run out."""
    invitation_only: bool = False
    invitations: dict[str, InvitationIssued] = field(default_factory=dict)
    used: Counter[str] = field(default_factory=Counter)
    members: set[str] = field(default_factory=set)

    def next_event(self, act: Act) -> DomainEvent:
        """A process shares one copy of this aggregate, which therefore changes only by reading the store."""
        return DomainEvent(self.prefix + self.id, self.version + 1, act)

    def ban_of(self, target: str | None, at: int) -> Banned | None:
        ban = self.bans.get(target or "")
        return ban if ban and ban.until > at else None

    def uses_left(self, digest: str, at: int) -> int:
        issued = self.invitations.get(digest)
        return issued.uses - self.used[digest] if issued and issued.until > at else 0

    def apply(self, fact: Fact) -> None:
        assert isinstance(fact, Act)
        self.acts.append(fact)
        match fact:
            case Appointed():
                self.moderators[fact.player] = fact.at
                self.members.add(fact.player)
            case Dismissed():
                del self.moderators[fact.player]
            case Banned():
                self.bans[fact.target] = fact
            case BanLifted():
                del self.bans[fact.target]
            case AccessSet():
                self.invitation_only = fact.invitation_only
            case InvitationIssued():
                self.invitations[fact.digest] = fact
            case InvitationWithdrawn():
                del self.invitations[fact.digest]
            case Admitted():
                self.members.add(fact.player)
                self.used[fact.digest] += 1
