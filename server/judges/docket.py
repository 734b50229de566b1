"""What judges have done at one table."""

from dataclasses import dataclass, field

from server.store.records import Fact


class JudgingFact(Fact, frozen=True):
    """Stored with the table."""


@dataclass
class Docket:
    facts: list[JudgingFact] = field(default_factory=list)

    def apply(self, fact: JudgingFact) -> None:
        self.facts.append(fact)
