"""The calls for a judge at one table, and what judges have done there, in and between its games."""

from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from domain.events.judging import Act, Judging
from domain.events.terms import Seat
from server.model.records import Fact


class JudgingFact(Fact, frozen=True, tag="table.judging"):
    at: int
    event: Judging
    confided: str = ""
    """What only the event's player and the judges may read."""


class Call(Struct, frozen=True):
    at: int
    seat: Seat
    text: str
    """Only for the caller and the judges: it may name a hidden card."""
    judge: str = ""
    """Who has taken it."""


@dataclass
class JudgeCalls:
    facts: list[JudgingFact] = field(default_factory=list)
    call: Call | None = None
    """A table has one open call at most."""

    def apply(self, fact: JudgingFact) -> None:
        self.facts.append(fact)
        match fact.event:
            case Judging(Act.CALLED, player=int(seat)):
                self.call = Call(fact.at, seat, fact.confided)
            case Judging(Act.TOOK_CALL, judge) if self.call:
                self.call = replace(self.call, judge=judge)
            case Judging(Act.WENT_AWAY) if self.call:
                self.call = replace(self.call, judge="")
            case Judging(Act.CANCELLED | Act.RULED):
                self.call = None

    @property
    def called(self) -> int | None:
        return self.call.at if self.call else None

    def count(self, act: Act, seat: Seat) -> int:
        return sum(fact.event.act is act and fact.event.player == seat for fact in self.facts)
