"""A player's series of offers or of lines: adding to it, and how fast that may be done."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from server.model.finding import OfferFact, SaidInLobby
from server.model.records import DomainEvent
from server.store.store import Store
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now


class Limit(NamedTuple):
    facts: int
    seconds: int
    wording: str

    def check(self, earliest: int) -> None:
        """Given the time of the earliest of the latest so many."""
        if (wait := earliest + 1000 * self.seconds - now()) > 0:
            raise Rejected(ErrorCode.RATE_LIMITED, f"{self.wording}: try again in {math.ceil(wait / 1000)} s")


def next_event(store: Store, player: str, fact: OfferFact | SaidInLobby, limits: Iterable[Limit] = ()) -> DomainEvent:
    """The limits go by what is stored, so neither another socket nor a restart lifts them."""
    id = fact.prefix + player
    version = last.originator_version + 1 if (last := store.last_event(id)) else 0
    for limit in (each for each in limits if version >= each.facts):
        earlier = next(store.events_after(id, version - limit.facts - 1, limit=1)).fact
        if isinstance(earlier, OfferFact | SaidInLobby):
            limit.check(earlier.at)
    return DomainEvent(id, version, fact)
