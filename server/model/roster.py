"""The roster aggregate: who the operator has made a judge. It is read afresh for each use, by every server alike."""

import secrets
from dataclasses import dataclass, field
from typing import ClassVar

from domain.events.judging import Act
from server.model.aggregate import Aggregate
from server.model.records import Fact
from server.model.table import Table, token_hash


class JudgeAppointed(Fact, frozen=True, tag="roster.judge_appointed"):
    at: int
    name: str
    token_hash: str


class JudgeRecognised(Fact, frozen=True, tag="roster.judge_recognised"):
    """That judge is this player, and so cannot judge where this player sits."""

    name: str
    player: str


class JudgeRevoked(Fact, frozen=True, tag="roster.judge_revoked"):
    at: int
    name: str


@dataclass
class Judge:
    name: str
    appointed: int = 0
    token_hash: str = ""
    revoked: int | None = None
    players: list[str] = field(default_factory=list)
    """The ids that they have been known under, a player's or an organiser's, with this token or an earlier one."""

    def is_among(self, *players: str | None) -> bool:
        return any(player in self.players for player in players)

    def sits_at(self, table: Table) -> bool:
        entrants = (reserved.player or reserved.entrant for reserved in table.reserved.values())
        return self.is_among(*(taken.player for taken in table.seats if taken), *entrants)


@dataclass
class Roster(Aggregate):
    prefix: ClassVar[str] = "roster/"
    id: str = "judges"
    judges: dict[str, Judge] = field(default_factory=dict)

    @property
    def serving(self) -> list[Judge]:
        return [judge for judge in self.judges.values() if judge.revoked is None]

    def holder(self, digest: str) -> Judge | None:
        return next((judge for judge in self.serving if secrets.compare_digest(judge.token_hash, digest)), None)

    def has_looked(self, token: str, table: Table, since: int) -> bool:
        """Whether the token is a judge's who may judge there, and whom the players have been told of since then."""
        judge = self.holder(token_hash(token))
        looked = {
            fact.event.judge for fact in table.judge_calls.facts if fact.event.act is Act.LOOKED and fact.at >= since
        }
        return judge is not None and judge.name in looked and not judge.sits_at(table)

    def apply(self, fact: Fact) -> None:
        match fact:
            case JudgeAppointed():
                judge = self.judges.setdefault(fact.name, Judge(fact.name))
                judge.appointed, judge.token_hash, judge.revoked = fact.at, fact.token_hash, None
            case JudgeRecognised():
                self.judges[fact.name].players.append(fact.player)
            case JudgeRevoked():
                self.judges[fact.name].revoked = fact.at
