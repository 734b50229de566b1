"""The audit of a whole tournament: its log, each round's pairings, each result against its tapes, its drafts."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import TypeAlias

from msgspec import Struct, field

from domain.cards.formats import DeckFormat
from domain.events.inputs import SeatSetup, Start
from domain.limited.draft import MOST_SEATS
from server.audit import integrity
from server.audit.auditor import Audit, Evidence, conclude
from server.audit.drafts import NO_VOUCHER, audit_draft
from server.audit.findings import Finding, Verdict
from server.audit.setup import pool
from server.model import tournament_facts as facts
from server.model.match_results import DECIDED_BY_GAMES, match_result, played_score
from server.model.table_facts import MAX_GAMES, Ending
from server.model.tournament import FIRST_HEAD, Tournament, next_head
from server.model.tournament_facts import Presence
from server.system.errors import Unusable
from server.system.time import utc
from server.trust.secret import Secret
from server.trust.signing import is_genuine
from server.trust.statements import Signed, TournamentSeal
from server.trust.tape import Corrupt, Tape, parse, parse_move
from server.trust.tournament_archive import PLAYERS, TournamentArchive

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
    | facts.TournamentEnded
)
_BY_A_JUDGE = (Ending.JUDGE, Ending.ALL_LOST, Ending.NO_RESULT)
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
        audit.check_drafts()
    except (Finding, Corrupt) as finding:
        report.problems.append(str(finding))
    report.verdict = Verdict.TAMPERED if report.problems else Verdict.UNVERIFIED if audit.doubts else Verdict.OK
    report.problems += audit.doubts
    report.ok = not report.problems
    return report


class _TournamentAudit:
    def __init__(self, archive: TournamentArchive, evidence: Evidence) -> None:
        self.report, self.tournament = TournamentReport("", archive.title), Tournament("")
        self.doubts: list[str] = []
        self._archive, self._evidence = archive, evidence
        self._lists: list[SeatSetup | None] = []

    def check_log(self, heads: Collection[str]) -> None:
        report, tournament, seal = self.report, self.tournament, self._seal(heads)
        self._lists = parse(self._archive.read(PLAYERS), list[SeatSetup | None], PLAYERS)
        for number, line in enumerate(self._archive.lines, 1):
            fact: facts.PublicFact = parse(line, _Line, f"line {number} of the log")  # type: ignore[arg-type]
            if isinstance(fact, facts.Announced) != (number == 1):
                raise Finding("the log must begin with the tournament's announcement, and have only one")
            if cause := self._fault(fact):
                raise Finding(f"line {number} of the log {cause}")
            report.notes += self._notes(fact)
            tournament.apply(fact)
        if not tournament.is_over:
            raise Finding("the log stops before the tournament's end")
        played = [entrant for entrant, entry in enumerate(tournament.entries) if entry.has_played]
        report.players, report.rounds = len(played), len(tournament.rounds)
        for entrant in played:
            listed = self._lists[entrant] if entrant < len(self._lists) else None
            if not listed or tournament.secret.list_hash(entrant, listed) != tournament.entries[entrant].digest:
                raise Finding(f"the list of {self._name(entrant)} is not the one that was locked")
        if seal.standings != tournament.final_standings():
            report.problems.append("the standings do not follow from the results")

    def check_table(self, table: str) -> None:
        reported, where = self.tournament.reports[table], self._where(table)
        audits = []
        for number, named in enumerate(reported.tapes, 1):
            try:
                tape = self._archive.tape(named.game)
                kept = [each for each in self._evidence.kept or () if table in each.signed.text] or None
                audits.append(Audit(tape, named.game, replace(self._evidence, kept=kept)))
                self.report.problems += (
                    f"{where}, game {number}: {each}" for each in self._tape_faults(reported, number, tape)
                )
            except (Unusable, Finding) as error:
                self.report.problems.append(f"{where}, game {number}: {error}")
                return
        for number, (named, game) in enumerate(zip(reported.tapes, conclude(audits), strict=True), 1):
            self.report.games += 1
            problems = self.doubts if game.verdict is Verdict.UNVERIFIED else self.report.problems
            problems += (f"{where}, game {number}: {problem}" for problem in game.problems)
            if game.key != self.report.key and game.key not in self._evidence.keys:
                self.doubts.append(f"{where}, game {number} has another key: if the host replaced it, give both")
            cut_short = named.winners is None and named is reported.tapes[-1] and reported.ended.ending in _BY_A_JUDGE
            if not cut_short and (named.winners is None or named.winners != game.claimed_winners):
                self.report.problems.append(f"{where}, game {number} did not end as its result says")

    def check_drafts(self) -> None:
        """Every game is held to the lists, and here the lists to the pools."""
        tournament, report, evidence, first = self.tournament, self.report, self._evidence, 0
        for number, id in enumerate(tournament.drafts, 1):
            # How many seats it has is not known until it has been read.
            tapes, lists = self._tapes(range(first, first + MOST_SEATS)), self._lists[first : first + MOST_SEATS]
            try:
                draft = audit_draft(self._archive.draft(id), id, evidence.kept or (), [], tapes, lists)
            except Unusable as error:
                raise Finding(f"draft {number}: {error}") from None
            problems = self.doubts if draft.verdict is Verdict.UNVERIFIED else report.problems
            problems += (f"draft {number}: {problem}" for problem in draft.problems)
            report.notes += (f"draft {number}: {note}" for note in draft.notes if note != NO_VOUCHER)
            if draft.game != id:
                raise Finding(f"draft {number} is not the one that the log names")
            if not draft.seats:
                return
            if draft.key != report.key and draft.key not in evidence.keys:
                self.doubts.append(f"draft {number} has another key: if the host replaced it, give both")
            report.drafts, first = number, first + draft.seats
        if tournament.drafts and first != len(tournament.entries):
            report.problems.append(f"its drafts have {first} seats, and it has {len(tournament.entries)} entrants")
        if not tournament.drafts and tournament.plan.format is DeckFormat.LIMITED:
            report.notes.append("its log names no draft, so no deck is held to a pool")

    def _tapes(self, entrants: range) -> Iterator[Tape]:
        """One that cannot be read is a problem of its table."""
        for table, _ in self.tournament.tables_of(entrants):
            for named in self.tournament.reports[table].tapes:
                with suppress(Unusable):
                    yield self._archive.tape(named.game)

    def _seal(self, heads: Collection[str]) -> TournamentSeal:
        signed = parse(self._archive.seal, Signed, "the seal")
        if not is_genuine(signed):
            raise Finding("the seal's signature is false")
        if self._evidence.keys and signed.key not in self._evidence.keys:
            raise Finding(f"it was signed by the key {signed.key}, which is not one that you gave")
        seal = parse(signed.text, TournamentSeal, "the seal")
        self.report.tournament, self.report.key = seal.tournament, signed.key
        chain = [head.hex() for head in accumulate(self._archive.lines, next_head, initial=FIRST_HEAD)]
        if chain[-1] != seal.head:
            raise Finding("the log does not lead to the sealed head")
        self.report.problems += (f"the log never had the head {head}" for head in heads if head not in chain[1:])
        try:
            self.tournament.secret = Secret.from_hex(seal.secret)
        except ValueError:
            raise Finding("the seal's secret is not hexadecimal") from None
        return seal

    def _fault(self, fact: facts.PublicFact) -> str | None:
        """Why that could not have come next."""
        tournament = self.tournament
        if tournament.is_over and not isinstance(fact, facts.ResultReported):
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
            case facts.CheckInOpened() if tournament.rounds:
                return "opens check-in after the first round"
            case facts.ListLocked() if tournament.entries[fact.entrant].has_played:
                return f"changes the list of {self._name(fact.entrant)} after they were paired"
            case facts.RoundPaired() | facts.TournamentEnded() if tournament.unfinished:
                return "goes on before every table has a result"
            case facts.RoundPaired():
                return self._pairing_fault(fact)
            case facts.RoundCancelled() if cause := tournament.why_not_cancel:
                return f"cancels a round although {cause}"
            case facts.ResultReported():
                return self._result_fault(fact)
        return None

    def _pairing_fault(self, fact: facts.RoundPaired) -> str | None:
        tournament, number = self.tournament, len(self.tournament.rounds) + 1
        if not tournament.schedule.can_go_on(active := tournament.active):
            return "pairs a round too many"
        if fact.tables != tournament.paired_tables(tournament.schedule.next_round(active, tournament.stream)):
            return f"pairs round {number} otherwise than the secret and the results call for"
        return None

    def _result_fault(self, fact: facts.ResultReported) -> str | None:
        tournament, ended = self.tournament, fact.ended
        if (place := tournament.places.get(fact.table)) is None:
            return "has a result for a table that was not paired"
        seats, best_of, where = len(place.pairing.players), tournament.plan.settings.best_of, self._where(fact.table)
        if (earlier := tournament.reports.get(fact.table)) and (
            earlier.tapes != fact.tapes or ended.ending not in _BY_A_JUDGE
        ):
            return f"changes the result of {where} otherwise than a judge could"
        if ended.score and (len(ended.score.wins) != seats or ended.ending not in _BY_A_JUDGE):
            return f"gives {where} a score that no organiser could"
        if ended.ending is Ending.ABANDONED or fact.result != match_result(
            ended, fact.tapes, fact.absent, seats, best_of
        ):
            return f"gives {where} a result that does not follow from its games"
        score, games = played_score(fact.tapes, seats), len(fact.tapes)
        if ended.ending in DECIDED_BY_GAMES:
            whole = max(score.wins) > best_of // 2 or games == (MAX_GAMES if best_of > 1 else 1)
            winners = fact.tapes[0].winners if best_of == games == 1 else score.leaders
            if ended.winners != winners or not (whole or ended.ending is Ending.ROUND_OVER):
                return f"gives {where} a result that does not follow from its games"
        if ended.ending in (Ending.TIME, Ending.REMOVED) and not (games and fact.tapes[-1].winners == ended.winners):
            return f"gives {where} to somebody who did not win its last game"
        if ended.ending is Ending.NO_SHOW and games:
            return f"says that somebody did not come to {where}, which has games"
        return None

    def _tape_faults(self, reported: facts.ResultReported, number: int, tape: Tape) -> Iterator[str]:
        envelope, plan = integrity.open_envelope(tape), self.tournament.plan
        named, place = reported.tapes[number - 1], envelope.commitment.match
        players = self.tournament.places[reported.table].pairing.players
        if (envelope.commitment.game, envelope.seal.head) != (named.game, named.head):
            yield "the tape is not the one that the result names"
        if place is None or (place.table, place.number) != (reported.table, number):
            yield "the tape is of another table or game"
        elif place.rules != plan.settings.rules(len(players), plan.format):
            yield "the table's rules are not the tournament's"
        start = parse_move(tape.lines[0], 1).input if tape.lines else None
        if not isinstance(start, Start) or len(start.seats) != len(players):
            yield "the game does not begin with the players who were paired"
            return
        for entrant, played in zip(players, start.seats, strict=True):
            listed = self._lists[entrant]
            assert listed
            if pool(played) != pool(listed) or (number == 1 and Counter(played.deck) != Counter(listed.deck)):
                yield f"{self._name(entrant)} did not play the list that was locked"

    def _notes(self, fact: facts.PublicFact) -> Iterator[str]:
        tournament = self.tournament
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
            case facts.TournamentEnded() if tournament.schedule.can_go_on(tournament.active):
                yield "the organiser ended the tournament before its last round"

    def _where(self, table: str) -> str:
        round, pairing = self.tournament.places[table]
        return f"round {round}, table {pairing.number}"

    def _name(self, entrant: int) -> str:
        listed = self._lists[entrant] if entrant < len(self._lists) else None
        return listed.name if listed else f"entrant {entrant}"
