"""The table aggregate: who sits where, and the games of their match."""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field

from domain.cards.formats import DeckFormat
from domain.events.terms import Seat
from domain.events.values import Card
from server.store.records import (
    GameCommitted,
    GameSealed,
    MoveFailed,
    NonceGiven,
    Record,
    RulesChanged,
    SeatTaken,
    TableFact,
    TableOpened,
)
from server.trust.secret import Secret

PREFIX = "table/"


def token_hash(token: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass
class TableGame:
    """What a table knows of one of its games."""

    committed: GameCommitted
    rules: tuple[str, ...]
    nonces: list[str | None]
    sealed: GameSealed | None = None
    last_failure: int = 0
    """The number of the latest move that the engine failed on."""

    @property
    def id(self) -> str:
        return self.committed.game

    @property
    def secret(self) -> Secret:
        return Secret.from_hex(self.committed.secret)


@dataclass
class Table:
    id: str
    version: int = -1
    invitation: str = ""
    format: DeckFormat = DeckFormat.CASUAL
    seats: list[SeatTaken | None] = field(default_factory=list)
    games: list[TableGame] = field(default_factory=list)

    @property
    def game(self) -> TableGame | None:
        return self.games[-1] if self.games else None

    @property
    def match_over(self) -> bool:
        """A match is one game."""
        return any(game.sealed for game in self.games)

    @property
    def people(self) -> list[Seat]:
        return [taken.seat for taken in self.seats if taken and taken.token_hash]

    @property
    def cards(self) -> list[Card]:
        """One for each name: two decks may have brought the same card in different wordings."""
        return list({card.name: card for taken in self.seats if taken for card in taken.cards}.values())

    def seat_of(self, token: str) -> Seat | None:
        digest = token_hash(token)
        return next((s.seat for s in self.seats if s and hmac.compare_digest(s.token_hash or "", digest)), None)

    def record(self, fact: TableFact) -> Record:
        """Applies a new fact and returns the record to store. If storing fails, this object must be dropped."""
        self._apply(fact)
        return Record(PREFIX + self.id, self.version, fact)

    def _apply(self, fact: object) -> None:
        self.version += 1
        match fact:
            case TableOpened():
                self.invitation, self.format, self.seats = fact.invitation, fact.format, [None] * fact.seats
            case SeatTaken():
                self.seats[fact.seat] = fact
            case GameCommitted():
                self.games.append(TableGame(fact, (fact.rules,), [None] * len(self.seats)))
            case NonceGiven():
                self.games[-1].nonces[fact.seat] = fact.nonce
            case RulesChanged():
                self.games[-1].rules += (fact.rules,)
            case MoveFailed():
                self.games[-1].last_failure = fact.number
            case GameSealed():
                self.games[-1].sealed = fact

    @staticmethod
    def project(table: "Table | None", records: Iterable[Record]) -> "Table | None":
        for record in records:
            table = table or Table(record.originator_id.removeprefix(PREFIX))
            table._apply(record.fact)
        return table
