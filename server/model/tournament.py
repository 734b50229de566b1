"""A tournament that this server runs, with its locked lists and its seal."""

from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from typing import ClassVar, NamedTuple

import msgspec

from domain.engine.randomness import Stream
from server.cards.playable_deck import PlayableDeck
from server.model import tournament_facts as facts
from server.model.aggregate import Aggregate
from server.model.installation import StoreRestored
from server.model.records import Fact
from server.model.tournament_facts import Plan, Presence, TournamentStage
from server.tournament.matches import Entrant, Group, Pairing
from server.tournament.schedule import Schedule, Structure
from server.tournament.standings import Standing
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.statements import FinalStanding, Signed, TournamentSeal

FIRST_HEAD = bytes(32)


def next_head(head: bytes, line: bytes) -> bytes:
    """A plain hash will do, since no line holds anything that could be guessed from it."""
    return sha256(head + line).digest()


@dataclass
class Entry:
    bot: facts.BotEntry | None
    player: str | None = None
    presence: Presence = Presence.ACTIVE
    deck: str = ""
    """The id of its `LockedDeck`."""
    digest: str = ""
    changes: int = 0
    has_played: bool = False
    """It stays so if their round is cancelled: they know their pairing, and their list may have been seen."""
    rounds: int = 0


class Place(NamedTuple):
    round: int
    pairing: Pairing


@dataclass
class Tournament(Aggregate):
    prefix: ClassVar[str] = "event/"
    """Not `tournament/`, under which an external one may have any name."""
    title: str = ""
    organiser: str | None = None
    secret: Secret = field(default_factory=lambda: Secret(b""))
    committed: facts.TournamentCommitted | None = None
    plan: Plan = field(default_factory=Plan)
    stage: TournamentStage = TournamentStage.REGISTRATION
    entries: list[Entry] = field(default_factory=list)
    entrants: dict[str, Entrant] = field(default_factory=dict)
    """By player."""
    schedule: Schedule = field(default_factory=lambda: Schedule(Structure.SWISS))
    rounds: list[facts.RoundPaired] = field(default_factory=list)
    round_ends: int | None = None
    drafts: tuple[str, ...] = ()
    places: dict[str, Place] = field(default_factory=dict)
    """By table, like `reports`."""
    reports: dict[str, facts.ResultReported] = field(default_factory=dict)
    corrected: set[str] = field(default_factory=set)
    cancellations: int = 0
    cancelled: list[str] = field(default_factory=list)
    """The tables of the rounds that were cancelled."""
    announced: int = 0
    restore: str | None = None
    """The id of the latest that its log tells of."""
    restored_before_end: bool = False
    foreseeable_packs: bool = False
    last_news: int = 0
    """The time of the latest pairing, cancellation or result."""
    lines: list[bytes] = field(default_factory=list)
    head: bytes = FIRST_HEAD

    @property
    def active(self) -> set[Entrant]:
        return {entrant for entrant, entry in enumerate(self.entries) if entry.presence is Presence.ACTIVE}

    @property
    def is_over(self) -> bool:
        return self.stage is TournamentStage.OVER

    @property
    def unfinished(self) -> list[str]:
        tables = self.rounds[-1].tables if self.rounds else ()
        return [each.table for each in tables if each.table and each.table not in self.reports]

    @property
    def why_not_cancel(self) -> str | None:
        """The latest round. Once it has a result, cancelling it would take a win from somebody."""
        if self.is_over or not self.rounds:
            return "no round is being played"
        if done := next((each for each in self.rounds[-1].tables if each.table in self.reports), None):
            return f"table {done.number} has a result already"
        if self.cancellations >= facts.MOST_CANCELLATIONS:
            return f"a tournament can have {facts.MOST_CANCELLATIONS} rounds cancelled"
        return None

    def admits(self, entrant: Entrant | None) -> bool:
        """Whether that entrant, or with None a new one, could be paired from now on."""
        schedule = self.schedule
        if self.is_over or not self.rounds:
            return not self.is_over
        if entrant is not None and self.entries[entrant].rounds:
            return not schedule.has_cut
        late = self.plan.late_entries and schedule.structure.takes_latecomers
        return late and len(self.rounds) < schedule.scored_rounds

    def tables_of(self, entrants: range) -> list[tuple[str, Group]]:
        """Those at which any of them sat, each with all of its players."""
        tables = ((id, place.pairing.players) for id, place in self.places.items())
        return [(id, players) for id, players in tables if any(each in entrants for each in players)]

    def stream(self, round: int) -> Stream:
        return round_stream(self.secret, round)

    def paired_tables(self, groups: dict[int, Group]) -> tuple[facts.PairedTable, ...]:
        """For the next round."""
        table_id = partial(self.table_id, len(self.rounds) + 1, self.cancellations)
        return tuple(
            facts.PairedTable(number, players, table_id(number) if players[1:] else None)
            for number, players in groups.items()
        )

    def table_id(self, round: int, cancellations: int, number: int) -> str:
        return self.secret.public_id("table", round, *([cancellations] if cancellations else []), number)

    def next_round_ends(self, begun: int) -> int | None:
        minutes = None if self.schedule.is_bracket_next(len(self.active)) else self.plan.round_minutes
        return minutes and begun + minutes * 60_000

    def ranking(self) -> list[Standing]:
        return self.schedule.ranking(() if self.is_over else self.active, self.stream(0))

    def final_standings(self) -> tuple[FinalStanding, ...]:
        return tuple(
            FinalStanding(row.entrant, row.points, float(row.omw), float(row.gw), float(row.ogw))
            for row in self.ranking()
        )

    def seal(self, host: Signer) -> Signed:
        assert self.committed
        seal = TournamentSeal(self.id, self.head.hex(), self.secret.hex(), self.final_standings())
        return host.after(self.committed.commitment, self.committed.spare_key).sign(seal)

    def heed(self, restore: StoreRestored | None) -> None:
        """Logs the store's latest restore, if that is news. The line is the same whoever does that, and whenever."""
        if restore and restore.id != self.restore and self.announced <= restore.at:
            self.trigger_event(facts.BackupRestored(restore.at, restore.id))

    def apply(self, fact: Fact) -> None:
        if isinstance(fact, facts.PublicFact):
            self.lines.append(msgspec.json.encode(fact))
            self.head = next_head(self.head, self.lines[-1])
        match fact:
            case facts.TournamentOpened():
                self.title, self.organiser, self.secret = fact.title, fact.organiser, Secret.from_hex(fact.secret)
                self.foreseeable_packs = fact.foreseeable_packs
            case facts.TournamentCommitted():
                self.committed = fact
            case facts.Announced(plan=plan):
                self.plan, self.schedule = plan, Schedule(plan.structure, plan.rounds, plan.cut)
                self.drafts, self.announced = fact.drafts, fact.at
            case facts.Entered():
                self.entries.append(Entry(fact.bot))
            case facts.EntrantIdentified():
                self.entries[fact.entrant].player, self.entrants[fact.player] = fact.player, fact.entrant
            case facts.ListLocked():
                entry = self.entries[fact.entrant]
                entry.deck, entry.digest, entry.changes = f"{self.id}/{self.version}", fact.digest, entry.changes + 1
            case facts.CheckInOpened():
                self.stage = TournamentStage.CHECK_IN
                for entry in self.entries:
                    if entry.presence is Presence.ACTIVE and not entry.bot:
                        entry.presence = Presence.EXPECTED
            case facts.PresenceChanged():
                entry = self.entries[fact.entrant]
                entry.presence, entry.changes = fact.presence, entry.changes + 1
            case facts.RoundPaired():
                self._begin_round(fact)
            case facts.RoundExtended():
                self.round_ends = fact.ends
            case facts.RoundCancelled():
                self._cancel_round(fact)
            case facts.ResultReported():
                if fact.table in self.reports:
                    self.corrected.add(fact.table)
                self.places[fact.table].pairing.result = fact.result
                self.reports[fact.table], self.last_news = fact, fact.at
            case facts.BackupRestored():
                self.restore = fact.restore
                self.restored_before_end |= not self.is_over
            case facts.TournamentEnded():
                self.stage = TournamentStage.OVER

    def _begin_round(self, fact: facts.RoundPaired) -> None:
        self.stage, self.round_ends, self.last_news = TournamentStage.PLAYING, fact.ends, fact.at
        self.rounds.append(fact)
        self.schedule.add({each.number: each.players for each in fact.tables})
        for paired, pairing in zip(fact.tables, self.schedule.rounds[-1], strict=True):
            if paired.table:
                self.places[paired.table] = Place(len(self.rounds), pairing)
            for entrant in paired.players:
                self.entries[entrant].has_played = True
                self.entries[entrant].rounds += 1

    def _cancel_round(self, fact: facts.RoundCancelled) -> None:
        for paired in self.rounds.pop().tables:
            if paired.table:
                del self.places[paired.table]
                self.cancelled.append(paired.table)
            for entrant in paired.players:
                self.entries[entrant].rounds -= 1
        self.schedule = replace(self.schedule, rounds=self.schedule.rounds[:-1])
        self.stage = TournamentStage.PLAYING if self.rounds else TournamentStage.REGISTRATION
        self.round_ends, self.last_news, self.cancellations = None, fact.at, self.cancellations + 1


def round_stream(secret: Secret, round: int) -> Stream:
    return Stream(secret.stream_key([str(round)]))


class DeckKept(Fact, frozen=True, tag="event.deck_kept"):
    deck: PlayableDeck
    checked_by: str
    """The version of the rules that accepted it."""


@dataclass
class LockedDeck(Aggregate):
    """It is apart from its tournament, so that loading that reads no cards."""

    prefix: ClassVar[str] = "event-deck/"
    kept: DeckKept | None = None

    def apply(self, fact: Fact) -> None:
        assert isinstance(fact, DeckKept)
        self.kept = fact


class Sealed(Fact, frozen=True, tag="event.sealed"):
    seal: Signed


@dataclass
class Seals(Aggregate):
    """Of the tournament with the same id: one as it ends, and another with each later correction.

    They are apart from it, so that a table can learn quickly whether its tournament is over.
    """

    prefix: ClassVar[str] = "event-seals/"
    latest: Signed | None = None

    def apply(self, fact: Fact) -> None:
        assert isinstance(fact, Sealed)
        self.latest = fact.seal
