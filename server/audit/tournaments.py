"""The audit of a whole tournament: its log, each round's pairings, each result against its tapes, its drafts."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, product
from typing import TypeAlias

from msgspec import Struct, field

from domain.cards.formats import DeckFormat
from domain.events.inputs import SeatSetup
from domain.limited.draft import MOST_SEATS
from projections.history.sentences import counted
from server.audit import integrity
from server.audit.auditor import Audit, Evidence, conclude
from server.audit.drafts import NO_VOUCHER, DraftReport, about_draft, audit_draft, other_drafts, tells_of_a_restore
from server.audit.findings import Finding, Verdict
from server.audit.later_releases import has_unknown_draft, has_unknown_plan
from server.audit.receipts import Kept
from server.audit.tournament_results import ended_as_reported, result_fault, tape_faults
from server.model import tournament_facts as facts
from server.model.table_facts import Ending
from server.model.tournament import FIRST_HEAD, Tournament, next_head
from server.model.tournament_facts import Presence, TournamentStage
from server.system.errors import Unusable
from server.system.time import utc
from server.tournament.matches import Entrant
from server.trust.draft_archive import DraftCommitment
from server.trust.secret import Secret
from server.trust.signing import is_genuine
from server.trust.statements import GameStatement, Receipt, Seating, Signed, TournamentCommitment, TournamentSeal
from server.trust.tape import Corrupt, Newer, Tape, parse
from server.trust.texts import by_reference
from server.trust.tournament_archive import NAMELESS, PLAYERS, TournamentArchive

_Line: TypeAlias = (
    facts.Announced
    | facts.Entered
    | facts.ListLocked
    | facts.CheckInOpened
    | facts.PresenceChanged
    | facts.RoundPaired
    | facts.RoundExtended
    | facts.RoundCancelled
    | facts.ResultReported
    | facts.BackupRestored
    | facts.TournamentEnded
)
_Commitment: TypeAlias = TournamentCommitment | DraftCommitment
_LAST_ROUND = 40
"""Beyond the largest round robin with its cut."""
_UNPLAYED = {
    Ending.CONCEDED: "ended by a concession",
    Ending.TIME: "ended on a player's clock",
    Ending.REMOVED: "ended when an absent player was removed",
    Ending.JUDGE: "was decided by a judge or the organiser",
    Ending.ALL_LOST: "was ruled a loss for every player",
    Ending.NO_RESULT: "had no result, and counts as a draw",
    Ending.NO_SHOW: "was not played, since a player did not come",
    Ending.ROUND_OVER: "ended with the round's time",
}


class TournamentReport(Struct):
    tournament: str
    title: str
    ok: bool = False
    verdict: Verdict = Verdict.TAMPERED
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What rests on the word of the host or the organiser, and not on a tape."""
    key: str | None = None
    commitment: str | None = None
    players: int = 0
    rounds: int = 0
    games: int = 0
    drafts: int = 0
    standings: list[str] = field(default_factory=list)
    """The players' names, the best first. Only if the verdict is ok."""


def audit_tournament(
    archive: TournamentArchive,
    evidence: Evidence,
    heads: Collection[str] = (),
    progress: Callable[[Sequence[str]], Iterable[str]] = iter,
) -> TournamentReport:
    """`heads` were shown while it ran. `progress` is handed the tables, which take nearly all of the time."""
    audit = _TournamentAudit(archive, evidence)
    report = audit.report
    try:
        audit.check_log(heads)
        for table in progress(list(audit.tournament.reports)):
            audit.check_table(table)
        audit.check_other_receipts()
        audit.check_names()
        audit.check_drafts()
        audit.conclude()
    except (Finding, Corrupt) as finding:
        report.problems.append(str(finding))
    if audit.unread and not report.problems:
        raise Unusable(f"{audit.unread}; audit it with a newer Tapedeck")
    report.verdict = Verdict.TAMPERED if report.problems else Verdict.UNVERIFIED if audit.doubts else Verdict.OK
    report.problems += audit.doubts
    report.ok = not report.problems
    return report


class _TournamentAudit:
    def __init__(self, archive: TournamentArchive, evidence: Evidence) -> None:
        self.report, self.tournament = TournamentReport("", archive.header.title), Tournament("")
        self.doubts: list[str] = []
        self.unread: Unusable | None = None
        """Why a tape or a draft needs a later release."""
        self._archive, self._evidence = archive, evidence
        self._heads = [head.hex() for head in accumulate(archive.lines, next_head, initial=FIRST_HEAD)]
        self._lists: list[SeatSetup | None] = []
        self._names: dict[Entrant, list[str | None]] = {}
        """In each of their games. None where the tape does not have it."""
        self._game_notes: dict[str, list[str]] = {}
        """Each with the games that have it."""
        self._kept: dict[str, list[Kept]] = {}
        """By table."""
        for entry in evidence.kept or ():
            match entry.statement:
                case Seating(table=id) | GameStatement(game=id):
                    self._kept.setdefault(integrity.place_of(id)[0], []).append(entry)

    def check_log(self, heads: Collection[str]) -> None:
        report, tournament, (promise, seal) = self.report, self.tournament, self._envelope()
        self._lists = parse(self._archive.read(PLAYERS), list[SeatSetup | None], PLAYERS)
        if self._archive.lines and has_unknown_plan(self._archive.lines[0]) and {*heads} <= {*self._heads}:
            raise Unusable("its plan has a format or rule that this Tapedeck does not know: audit it with a newer one")
        for number, line in enumerate(self._archive.lines, 1):
            fact: facts.PublicFact = parse(line, _Line, f"line {number} of the log")  # type: ignore[arg-type]
            if isinstance(fact, facts.Announced) != (number == 1):
                raise Finding("the log must begin with the tournament's announcement, and have only one")
            if cause := self._fault(fact):
                raise Finding(f"line {number} of the log {cause}")
            if isinstance(fact, facts.BackupRestored) and not tournament.is_over:
                self.doubts.append(
                    f"the host says that it restored a backup by {utc(fact.at)}, before the end, so results may have "
                    "been lost, and players may have known the pairings and lists"
                )
            report.notes += self._notes(fact)
            tournament.apply(fact)
        for head in sorted(set(heads).difference(self._heads[1:])):
            self._contradicted(f"the log never had the head {head}", self._may_replace_another())
        if not tournament.is_over:
            raise Finding("the log stops before the tournament's end")
        named = promise.draft if isinstance(promise, DraftCommitment) else promise.tournament
        if named != next(iter(tournament.drafts), seal.tournament):
            raise Finding("the commitment is about another tournament or draft")
        played = [entrant for entrant, entry in enumerate(tournament.entries) if entry.has_played]
        report.players, report.rounds = len(played), len(tournament.rounds)
        if unpaired := len(tournament.entries) - len(played):
            report.notes.append(
                f"{counted(unpaired, 'player')} entered and left, or did not check in, before any pairing"
            )
        for entrant in played:
            listed = self._lists[entrant] if entrant < len(self._lists) else None
            if not listed or tournament.secret.list_hash(entrant, listed) != tournament.entries[entrant].digest:
                raise Finding(f"the list of {self._name(entrant)} is not the one that was locked")
        if sum(listed is not None for listed in self._lists) != len(played):
            raise Finding(f"{PLAYERS} has a player who was never paired")
        if seal.standings != tournament.final_standings():
            report.problems.append("the standings do not follow from the results")

    def check_table(self, table: str) -> None:
        tournament, problems = self.tournament, self.report.problems
        reported, where, kept = tournament.reports[table], self._where(table), self._kept.get(table)
        lists = {each: listed for each in tournament.places[table].pairing.players if (listed := self._lists[each])}
        receipts = [each.statement for each in kept or () if isinstance(each.statement, Receipt)]
        for lost in sorted({receipt.game for receipt in receipts} - {named.game for named in reported.tapes}):
            self._contradicted(f"{where}: the receipts are of the game {lost}, which its result leaves out")
        audits = []
        for number, named in enumerate(reported.tapes, 1):
            try:
                envelope = integrity.open_envelope(tape := self._archive.tape(named.game))
            except (Unusable, Finding) as error:
                # Receipts that can be read show that the game has a format that this release knows.
                if isinstance(error, Newer | integrity.UnknownTable) and named.game not in {r.game for r in receipts}:
                    self.unread = error
                else:
                    problems.append(f"{where}, game {number}: {error}")
                for entrant in lists:
                    self._names.setdefault(entrant, []).append(None)
                return
            # The seal names this very tape, so the host owns to it whichever key it has.
            keys = self._evidence.keys and {*self._evidence.keys, envelope.header.commitment.key}
            audits.append(Audit(tape, named.game, replace(self._evidence, kept=kept, keys=keys)))
            faults = tape_faults(tournament, reported, number, tape, envelope, lists)
            problems += (f"{where}, game {number}: {each}" for each in faults)
            texts = by_reference(tape.texts)
            for entrant, seat in zip(lists, envelope.commitment.seats, strict=False):
                self._names.setdefault(entrant, []).append(texts.get(seat.name))
        for number, game in enumerate(conclude(audits), 1):
            self.report.games += 1
            found = self.doubts if game.verdict is Verdict.UNVERIFIED else problems
            found += (f"{where}, game {number}: {problem}" for problem in game.problems)
            if game.key != self.report.key and game.key not in self._evidence.keys:
                self.doubts.append(f"{where}, game {number} has another key: if the host replaced it, give both")
            if not ended_as_reported(reported, number, game):
                problems.append(f"{where}, game {number} did not end as its result says")
            owners = (f"the receipts are {player.name}'s" for player in game.players if player.receipts)
            for note in (*game.notes, *owners):
                self._game_notes.setdefault(note, []).append(f"{where}, game {number}")

    def check_other_receipts(self) -> None:
        """A table's id follows from the secret, so a receipt shows that its round was paired whatever the log says.

        A host can also seat a player at a table with any other id, and forge their game at the true one.
        """
        tournament = self.tournament
        if strays := self._kept.keys() - {*tournament.places, *tournament.cancelled}:
            rounds, numbers = range(1, _LAST_ROUND + 1), range(1, len(tournament.entries) + 1)
            for round, cancellations, number in product(rounds, range(facts.MOST_CANCELLATIONS + 1), numbers):
                if (table := tournament.table_id(round, cancellations, number)) in strays:
                    strays.remove(table)
                    self._contradicted(
                        f"the receipts are for table {number} of round {round}, which the log leaves out"
                    )
        drafts = other_drafts(tournament.drafts, self._evidence.kept or ())
        self.doubts += (
            f"the receipts are of the {each}, which the log does not name: leave them out if it was another event's"
            for each in (*(f"table {id}" for id in sorted(strays)), *(f"draft {id}" for id in drafts))
        )

    def check_names(self) -> None:
        """The list of players is not signed, so each name is held to the log, or to its player's last game."""
        report = self.report
        for entrant, (entry, listed) in enumerate(zip(self.tournament.entries, self._lists, strict=False)):
            if listed is None or listed.name == NAMELESS:
                continue
            names = [entry.bot.name] if entry.bot else self._names.get(entrant, [])
            if not names:
                report.notes.append(f"{listed.name} played no game, so nothing shows that this was their name")
            elif names[-1] is None:
                self.doubts.append(f"{listed.name}'s last game lacks their name: if they were erased, download again")
            elif names[-1] != listed.name:
                report.problems.append(f"entrant {entrant} is listed as {listed.name}, and played as {names[-1]}")
            elif others := [name for name in dict.fromkeys(names) if name and name != listed.name]:
                report.notes.append(f"{listed.name} also played as {' and '.join(others)}")

    def conclude(self) -> None:
        report, tournament = self.report, self.tournament
        for note, (first, *more) in self._game_notes.items():
            report.notes.append(f"{first}{f' and {len(more):,} more' if more else ''}: {note}")
        for table in tournament.cancelled:
            statements = (entry.statement for entry in self._kept.get(table, ()))
            for game in sorted({each.game for each in statements if isinstance(each, Receipt) and each.winners}):
                report.notes.append(f"the receipts show that the game {game} was won, in a round that was cancelled")
        if not (report.problems or self.doubts):
            report.standings = [self._name(row.entrant) for row in tournament.ranking()]

    def check_drafts(self) -> None:
        """Every game is held to the lists, and here the lists to the pools."""
        tournament, report, evidence, first = self.tournament, self.report, self._evidence, 0
        for number, id in enumerate(tournament.drafts, 1):
            if first >= len(tournament.entries):
                raise Finding(f"draft {number} has none of the entrants")
            # How many seats it has is not known until it has been read.
            tapes, lists = self._tapes(range(first, first + MOST_SEATS)), self._lists[first : first + MOST_SEATS]
            try:
                draft = audit_draft(self._archive.draft(id), id, about_draft(id, evidence.kept or ()), [], tapes, lists)
            except Newer as error:
                self.unread = error
                return
            except Unusable as error:
                raise Finding(f"draft {number}: {error}") from None
            problems = self.doubts if draft.verdict is Verdict.UNVERIFIED else report.problems
            problems += (f"draft {number}: {problem}" for problem in draft.problems)
            report.notes += (f"draft {number}: {note}" for note in draft.notes if note != NO_VOUCHER)
            if draft.game != id:
                raise Finding(f"draft {number} is not the one that the log names")
            if not draft.seats:
                return
            report.problems += (f"draft {number}: {fault}" for fault in self._draft_faults(draft, first))
            if draft.key != report.key and draft.key not in evidence.keys:
                self.doubts.append(f"draft {number} has another key: if the host replaced it, give both")
            report.drafts, first = number, first + draft.seats
        if tournament.drafts and first != len(tournament.entries):
            report.problems.append(f"its drafts have {first} seats, and it has {len(tournament.entries)} entrants")
        if not tournament.drafts and tournament.plan.format.definition.from_pool:
            report.notes.append("its log names no draft, so no deck is held to a pool")

    def _draft_faults(self, draft: DraftReport, first: Entrant) -> Iterator[str]:
        """Its players gave their nonces for what it committed to. Bots alone agree to nothing."""
        plan = self.tournament.plan
        for seat, entry in enumerate(self.tournament.entries[first : first + draft.seats]):
            if (seat in draft.people) == bool(entry.bot):
                drafter, entrant = ("person", "bot") if entry.bot else ("bot", "person")
                yield f"seat {seat + 1} is a {drafter}'s, and a {entrant}'s in the tournament"
        if draft.people and (plan.format, plan.settings.best_of) != (DeckFormat.LIMITED, draft.best_of):
            yield "the tournament does not have the format and the length of match that its players sat down to"

    def _tapes(self, entrants: range) -> Iterator[Tape]:
        """One that cannot be read is a problem of its table."""
        for table, _ in self.tournament.tables_of(entrants):
            for named in self.tournament.reports[table].tapes:
                with suppress(Unusable):
                    yield self._archive.tape(named.game)

    def _envelope(self) -> tuple[_Commitment, TournamentSeal]:
        signed, sealed = self._archive.header.commitment, parse(self._archive.seal, Signed, "the seal")
        if not (is_genuine(signed) and is_genuine(sealed)):
            raise Finding("the signature of the commitment or of the seal is false")
        if self._evidence.keys and signed.key not in self._evidence.keys:
            raise Finding(f"it was signed by the key {signed.key}, which is not one that you gave")
        if has_unknown_draft(signed):
            raise Unusable("its draft has a rule that this Tapedeck does not know: audit it with a newer one")
        promise: _Commitment = parse(signed.text, _Commitment, "the commitment")  # type: ignore[arg-type]
        if sealed.key not in (signed.key, promise.spare_key):
            raise Finding("the seal and the commitment have different keys")
        seal = parse(sealed.text, TournamentSeal, "the seal")
        self.report.tournament, self.report.key = seal.tournament, signed.key
        if self._heads[-1] != seal.head:
            raise Finding("the log does not lead to the sealed head")
        try:
            self.tournament.secret = Secret.from_hex(seal.secret)
        except ValueError:
            raise Finding("the seal's secret is not hexadecimal") from None
        return promise, seal

    def _may_replace_another(self) -> bool:
        """A draft that is restored from before its decks were in makes a new tournament. Its seal is checked later."""
        with suppress(Unusable):
            return any(tells_of_a_restore(self._archive.draft(id)) for id in dict.fromkeys(self.tournament.drafts))
        return False

    def _contradicted(self, cause: str, restored: bool = False) -> None:
        """By what somebody kept."""
        if restored or self.tournament.restore is not None:
            self.doubts.append(f"{cause}; the host says that it restored a backup, which may have lost that")
        else:
            self.report.problems.append(cause)

    def _fault(self, fact: facts.PublicFact) -> str | None:
        """Why that could not have come next."""
        tournament = self.tournament
        if tournament.is_over and not isinstance(fact, facts.ResultReported | facts.BackupRestored):
            return "comes after the end"
        match fact:
            case facts.Announced():
                self.report.commitment = fact.commitment
                if (fact.tournament, fact.commitment) != (self.report.tournament, tournament.secret.digest()):
                    return "commits to another secret or tournament than the seal reveals"
            case facts.ListLocked() | facts.PresenceChanged() if not 0 <= fact.entrant < len(tournament.entries):
                return "is about nobody who has entered"
            case facts.Entered() if len(tournament.entries) >= facts.MOST_ENTRIES:
                return "has more entries than a tournament takes"
            case facts.Entered() if not tournament.admits(None):
                return "lets somebody in too late"
            case facts.PresenceChanged(presence=Presence.ACTIVE) if not tournament.admits(fact.entrant):
                return "lets somebody back too late"
            case facts.PresenceChanged(presence=Presence.EXPECTED):
                return f"keeps {self._name(fact.entrant)} from being paired, and gives no cause"
            case facts.CheckInOpened() if tournament.stage is not TournamentStage.REGISTRATION:
                return "opens check-in again, or after the first round"
            case facts.ListLocked() if tournament.entries[fact.entrant].has_played:
                return f"changes the list of {self._name(fact.entrant)} after they were paired"
            case facts.RoundPaired() | facts.TournamentEnded() if tournament.unfinished:
                return "goes on before every table has a result"
            case facts.RoundPaired():
                return self._pairing_fault(fact)
            case facts.RoundExtended() if tournament.round_ends is None or fact.ends <= tournament.round_ends:
                return "gives a round less time than it had"
            case facts.RoundCancelled() if cause := tournament.why_not_cancel:
                return f"cancels a round although {cause}"
            case facts.ResultReported() if fact.table not in tournament.places:
                return "has a result for a table that was not paired"
            case facts.ResultReported():
                return result_fault(tournament, fact, self._where(fact.table))
        return None

    def _pairing_fault(self, fact: facts.RoundPaired) -> str | None:
        tournament, number = self.tournament, len(self.tournament.rounds) + 1
        if not tournament.schedule.can_go_on(active := tournament.active):
            return "pairs a round too many"
        if len(active) > tournament.plan.capacity:
            return "pairs more players than the plan takes"
        if fact.tables != tournament.paired_tables(tournament.schedule.next_round(active, tournament.stream)):
            return f"pairs round {number} otherwise than the secret and the results call for"
        if fact.ends != tournament.next_round_ends(fact.at):
            return f"gives round {number} another time limit than was announced"
        return None

    def _notes(self, fact: facts.PublicFact) -> Iterator[str]:
        tournament = self.tournament
        if isinstance(fact, facts.ResultReported) and fact.table not in tournament.reports:
            ended = "played" if fact.tapes else "decided"
            for seat, entrant in enumerate(tournament.places[fact.table].pairing.players):
                if seat in fact.absent and fact.ended.ending is not Ending.NO_SHOW:
                    yield f"{self._where(fact.table)} was {ended} without {self._name(entrant)}, who did not come"
        match fact:
            case facts.ResultReported() if fact.table in tournament.reports:
                score = "–".join(map(str, fact.result.wins))
                yield f"{self._where(fact.table)} was corrected to {score} at {utc(fact.at)}"
            case facts.ResultReported() if how := _UNPLAYED.get(fact.ended.ending):
                yield f"{self._where(fact.table)} {how}"
            case facts.PresenceChanged(presence=Presence.REMOVED | Presence.DROPPED | Presence.ABSENT) if (
                tournament.rounds
            ):
                left = {Presence.REMOVED: "was removed by the organiser", Presence.ABSENT: "was dropped as absent"}
                yield f"round {len(tournament.rounds)}: {self._name(fact.entrant)} {left.get(fact.presence, 'dropped')}"
            case facts.RoundCancelled():
                yield f"round {len(tournament.rounds)} was cancelled by the organiser at {utc(fact.at)}"
            case facts.PresenceChanged(presence=Presence.REMOVED | Presence.ABSENT):
                yield f"before the first round, {self._name(fact.entrant)} was removed by the organiser"
            case facts.PresenceChanged(presence=Presence.DROPPED) if tournament.entries[fact.entrant].has_played:
                yield f"{self._name(fact.entrant)} dropped once the first round had been cancelled"
            case facts.RoundPaired() if not tournament.rounds:
                for entrant, entry in enumerate(tournament.entries):
                    if entry.has_played and entry.presence is Presence.EXPECTED:
                        yield f"{self._name(entrant)} did not check in once the first round had been cancelled"
            case facts.RoundExtended():
                yield f"round {len(tournament.rounds)} was extended until {utc(fact.ends)}"
            case facts.BackupRestored() if tournament.is_over:
                yield f"the host says that it restored a backup by {utc(fact.at)}, after the end"
            case facts.TournamentEnded() if tournament.schedule.can_go_on(tournament.active):
                yield "the organiser ended the tournament before its last round"

    def _where(self, table: str) -> str:
        round, pairing = self.tournament.places[table]
        return f"round {round}, table {pairing.number}"

    def _name(self, entrant: int) -> str:
        listed = self._lists[entrant] if entrant < len(self._lists) else None
        return listed.name if listed else f"entrant {entrant}"
