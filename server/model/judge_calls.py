"""The calls for a judge at one table, and what judges have done there, in and between its games."""

from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from domain.events.judging import ENDING_A_MATCH, Act, Judging
from domain.events.terms import Seat
from server.model.records import Fact


class Call(Struct, frozen=True):
    at: int
    seat: Seat
    text: str
    """Only for the caller and the judges: it may name a hidden card."""
    judge: str = ""
    """Who has taken it."""


class JudgingFact(Fact, frozen=True, tag="table.judging"):
    at: int
    event: Judging
    confided: str = ""
    """What only the event's player and the judges may read."""
    author: str | None = None
    """The player who, as a judge or a moderator, typed any of it."""

    @property
    def ends_match(self) -> bool:
        return self.event.act in ENDING_A_MATCH

    def call_after(self, call: Call | None) -> Call | None:
        match self.event:
            case Judging(Act.CALLED, player=int(seat)):
                return Call(self.at, seat, self.confided)
            case Judging(Act.TOOK_CALL, judge) if call:
                return replace(call, judge=judge)
            case Judging(Act.WENT_AWAY) if call:
                return replace(call, judge="")
            case Judging(Act.CANCELLED | Act.RULED):
                return None
        return None if self.ends_match else call


@dataclass
class JudgeCalls:
    facts: list[JudgingFact] = field(default_factory=list)
    call: Call | None = None
    """A table has one open call at most."""

    def apply(self, fact: JudgingFact) -> None:
        self.facts.append(fact)
        self.call = fact.call_after(self.call)

    def count(self, act: Act, seat: Seat) -> int:
        return sum(fact.event.act is act and fact.event.player == seat for fact in self.facts)
