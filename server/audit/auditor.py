"""The audit of archives, check after check. docs/trust.md lists what each one catches."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from domain.events.game import CardsPinned, GameEnded, PlayerLost
from domain.events.inputs import Assist, Correct, Decide, Notice, Rewind, Start
from domain.events.move import Move
from domain.events.table import BackupRestored, Paused, TimeAdded
from domain.events.values import Card
from projections.clocks import Clocks
from server.audit import card_data, integrity, receipts, setup
from server.audit.account import give_account
from server.audit.findings import (
    BadMove,
    Finding,
    PlayerAccount,
    Report,
    Unverifiable,
    UnverifiedMoves,
    Verdict,
    Voucher,
)
from server.audit.forks import Lineage, check_descent
from server.audit.integrity import Envelope
from server.audit.matches import MatchGame, check_sequel, kept_games, stops_of, who_chose
from server.audit.other_release import opinion_of, settled
from server.audit.receipts import History, Kept
from server.audit.versions import Versions, describe
from server.cards.catalogue import Catalogue
from server.trust.chain import stored_notice
from server.trust.secret import Secret
from server.trust.statements import Receipt
from server.trust.tape import Corrupt, Header, Tape, parse, parse_move
from server.trust.texts import REFERENCE, by_reference, named_moves, references_in, shown_name

_FIRST_FORMAT = (
    "in the format of release 0.1.0, nothing binds the host to the players' lists, to the table's format, "
    "or to the cards' texts before the shuffle: --cards checks the texts"
)
_OTHER_TABLE = "the commitment has another format or other house rules than the receipts"
_RESTORED = str(BackupRestored.__struct_config__.tag)


@dataclass(frozen=True)
class Evidence:
    """What the user brings besides the archives."""

    kept: Sequence[Kept] | None = None
    keys: Collection[str] = ()
    """Those that the user trusts."""
    catalogue: Catalogue | None = None
    strict_cards: bool = False
    """A card that is not as the catalogue has it leaves the game unverified. Otherwise it gets a note."""
    releases: Sequence[str] = ()
    """The commands of other installations, whose rules check the moves that these do not reproduce."""


def audit(tape: Tape, name: str, kept: Sequence[Kept] | None = None, keys: Collection[str] = ()) -> Report:
    return conclude([Audit(tape, name, Evidence(kept, keys))])[0]


def conclude(audits: Sequence["Audit"]) -> list[Report]:
    """Games of one match are also held to each other, and a fork to its parent."""
    by_table: dict[str, list[MatchGame]] = {}
    kept = kept_games(audits[0].evidence.kept or ()) if audits else ()
    for game in [*kept, *(each.game for each in audits if each.game and not each.proven)]:
        by_table.setdefault(integrity.place_of(game.commitment.game)[0], []).append(game)
    by_game: dict[str | None, list[Lineage | None]] = {}
    for each in audits:
        by_game.setdefault(each.report.game, []).append(each.lineage)
    for each in audits:
        each.check_fork(by_game.get(each.report.forked_from, ()))
        each.check_match(by_table.get(integrity.place_of(each.report.game)[0], ()))
    return [each.conclude() for each in audits]


class Audit:
    """A check that fails does not stop those that can do without it: a later one may find an earlier move."""

    def __init__(self, tape: Tape, name: str, evidence: Evidence) -> None:
        """`name` stands for the game if the header does not say which it is."""
        self.evidence = evidence
        self.report = Report(name, moves=len(tape.lines))
        self.game: MatchGame | None = None
        self.lineage: Lineage | None = None
        self._texts = by_reference(tape.texts)
        self._names: dict[str, str] = {}
        """The seats', by what the log has in their place."""
        self._findings: list[Finding] = []
        self._deciding: set[int] = set()
        """The moves in which a player loses or the game ends."""
        self._unreadable = False
        try:
            with self._check():
                self._run(tape)
        except integrity.UnknownTable as unknown:
            # Receipts that can be read are of another table than the archive says.
            self._unreadable = not receipts.any_of_table(self.report.game, evidence.kept or ())
            self._findings.append(Finding(str(unknown) if self._unreadable else _OTHER_TABLE, BadMove(0)))

    @property
    def proven(self) -> list[Finding]:
        return [finding for finding in self._findings if not isinstance(finding, Unverifiable)]

    def check_fork(self, parents: Sequence[Lineage | None]) -> None:
        """None stands for an archive of the parent that failed its audit, or whose start could not be read."""
        if self.lineage is None or self.report.forked_from is None:
            return
        with self._check():
            check_descent(self.lineage, [parent for parent in parents if parent])
        if parents and not any(parents):
            self._findings.append(Unverifiable("the archive of the game that it is forked from fails its own audit"))
        if not parents:
            self.report.notes.append("audit it together with that game, to check that the events are the same")

    def check_match(self, others: Sequence[MatchGame]) -> None:
        if (game := self.game) is None:
            return
        before = [other for other in others if game.is_next_after(other)]
        with self._check():
            check_sequel(game, before)
        if integrity.place_of(self.report.game)[1] != "1" and not any(other.pools for other in before):
            note = "audit it with the match's game before, to check the cards and clocks that it kept"
            if game.commitment.terms.assisted and self.report.table and not self.report.table.assisted:
                note += ", and that the players agreed to manual steps"
            self.report.notes.append(note)

    def conclude(self) -> Report:
        report, findings = self.report, self.proven or self._findings
        report.problems = list(dict.fromkeys(self._with_names(str(finding)) for finding in findings))
        report.notes = list(map(self._with_names, report.notes))
        report.verdict = Verdict.TAMPERED if self.proven else Verdict.UNVERIFIED if findings else Verdict.OK
        report.ok, report.first_bad = not findings, self._first_bad()
        if self._unreadable:
            report.verdict, report.first_bad = Verdict.UNREADABLE, None
        report.winners = report.claimed_winners if report.ok else None
        if not report.ok:
            # A move that was not made again can hold any event, such as the award of the match.
            claims = self._deciding.union(*(range(run.first, run.last + 1) for run in report.unverified))
            report.incidents = [
                replace(each, text=f"the archive claims: {each.text}") if each.move in claims else each
                for each in report.incidents
            ]
        return report

    def _with_names(self, text: str) -> str:
        return REFERENCE.sub(lambda found: self._names.get(found[0], found[0]), text)

    @contextmanager
    def _check(self) -> Iterator[None]:
        try:
            yield
        except Finding as finding:
            self._findings.append(finding)
        except Corrupt as corrupt:
            self._findings.append(Finding(str(corrupt)))

    def _first_bad(self) -> BadMove | None:
        """Of two findings about one move, one that shows events says more."""
        places = [finding.at for finding in self.proven or self._findings if finding.at]
        return min(places, key=lambda at: (at.move, not isinstance(at.expected, dict)), default=None)

    def _run(self, tape: Tape) -> None:
        report, secret = self.report, None
        try:
            report.game = parse(tape.header, Header, "the header").game
        except Corrupt as corrupt:
            raise Finding(str(corrupt), BadMove(0)) from corrupt
        envelope = integrity.open_envelope(tape)
        commitment, kept = envelope.commitment, receipts.about(envelope, self.evidence.kept or ())
        report.played_under, report.table = envelope.seal.rules, commitment.match.rules if commitment.match else None
        self._names = {
            each.name: shown_name(self._texts, each.name, seat) for seat, each in enumerate(commitment.seats)
        }
        self._vouch(envelope, kept)
        before = len(self._findings)
        with self._check():
            integrity.check_lines(tape, envelope.seal)
        edited = self._findings[before].at if self._findings[before:] else None
        if not edited and self._texts.keys() - {*self._names, *references_in(b"".join(tape.lines))}:
            self._findings.append(Finding("a text at the end of the archive is not one that its log refers to"))
        with self._check():
            secret = integrity.revealed_secret(envelope)
        with self._check():
            integrity.check_nonces(envelope)
        moves, unread = _read(tape.lines[: edited.move if edited else None])
        self._deciding = {number for number, move in enumerate(moves, 1) if _decides(move)}
        if not edited:
            with self._check():
                self._check_history(tape, envelope, secret, kept, moves, whole=unread is None)
        versions = None
        with self._check():
            versions = Versions(envelope, moves, whole=not edited and unread is None)
            versions.check_formats(tape.lines)
        if unread:
            newer = versions and versions.may_be_newer(tape.lines[len(moves) :])
            self._findings.append(
                Unverifiable(f"{unread}; audit it with a newer Tapedeck", unread.at) if newer else unread
            )
        if moves or not tape.lines:
            self._check_game(tape, envelope, secret, moves, versions)
        for seat, player in enumerate(report.players):
            player.receipts = any(isinstance(each.statement, Receipt) and each.statement.seat == seat for each in kept)
        if unread and versions:
            report.unverified.append(UnverifiedMoves(len(moves) + 1, len(tape.lines), versions.later))
        if report.claimed_winners is None and not self.proven:
            report.notes += _kept_results(envelope, kept)

    def _vouch(self, envelope: Envelope, kept: Sequence[Kept]) -> None:
        keys, given = self.evidence.keys, self.evidence.kept
        key = self.report.key = envelope.header.commitment.key
        if key in keys:
            self.report.vouched_by.append(Voucher.KEY)
        elif keys:
            self._findings.append(Finding(f"it was signed by the key {key}, which is not one that you gave"))
        if any(entry.signed.key in envelope.keys for entry in kept):
            self.report.vouched_by.append(Voucher.RECEIPTS)
        if envelope.sealed_by not in (*envelope.keys, *keys):
            cause = f"it was sealed with another key, {envelope.sealed_by}: if its host replaced a lost key, give both"
            self._findings.append(Unverifiable(cause))
        if given is not None and not kept:
            self._findings.append(Unverifiable("none of the receipts is about this game"))
        with self._check():
            receipts.check_origin(envelope, kept)
        with self._check():
            receipts.check_only_attempt(envelope, given or ())

    def _check_history(
        self,
        tape: Tape,
        envelope: Envelope,
        secret: Secret | None,
        kept: Sequence[Kept],
        moves: Sequence[Move],
        *,
        whole: bool,
    ) -> None:
        keyed = secret or (envelope.seal if envelope.seal.chain else None)
        if keyed:
            integrity.check_chain_key(envelope.commitment, keyed.chain_key())
        history = History(keyed, tape.header, tape.lines, [seat.name for seat in envelope.commitment.seats])
        last = moves[-1].events[-1:] if moves and whole else ()
        winners = last[0].winners if last and isinstance(last[0], GameEnded) else None
        if keyed and history.chain.head.hex() != envelope.seal.head:
            raise Finding("the chain does not lead to the sealed head")
        if restored := _is_restored(moves) or _RESTORED in map(stored_notice, tape.lines[len(moves) :]):
            self._findings.append(Unverifiable("the host says that it restored a backup, so moves may have been lost"))
        if whole and (secret or envelope.seal.secret is None):
            with self._check():
                integrity.check_secrecy(envelope, winners)
        if Voucher.RECEIPTS in self.report.vouched_by and not self.proven:
            agreeing = history.check(kept, winners, ended=winners is not None or bool(secret), restored=restored)
            self.report.receipts = agreeing + sum(not isinstance(entry.statement, Receipt) for entry in kept)
            self.report.notes += history.unvouched(kept, setup.bound_seats(envelope, self.evidence.kept or ()))

    def _check_game(
        self, tape: Tape, envelope: Envelope, secret: Secret | None, moves: list[Move], versions: Versions | None
    ) -> None:
        report, nonces = self.report, envelope.header.nonces
        if not moves or not isinstance(start := moves[0].input, Start):
            raise Finding("the first move does not start a game", BadMove(1))
        if secret:
            with self._check():
                integrity.check_commitment(envelope, secret, start, tape.lines[0])
        if start.fork:
            with self._check():
                integrity.check_past(envelope, start.fork, tape.lines[0])
        cards = [card for event in moves[0].events if isinstance(event, CardsPinned) for card in event.cards]
        self._check_setup(envelope, start, cards)
        for command in self.evidence.releases:
            if not self.proven:
                self._findings = settled(self._findings, command, tape, self.evidence.kept or ())
        seats = zip(envelope.commitment.seats, nonces, strict=False)
        report.players = [
            PlayerAccount(self._names[seat.name], seat.remote, nonce is not None) for seat, nonce in seats
        ]
        report.forked_from = start.fork.game if start.fork else None
        key, readable = secret.stream_key(nonces) if secret else None, len(moves)
        try:
            give_account(report, key, start, envelope.commitment.terms, named_moves(self._texts, moves))
        except Finding as finding:
            self._findings.append(finding)
            readable = finding.at.move if finding.at else 0
        if versions and readable:
            with self._check():
                self._check_rules(tape, key, moves[:readable], versions)
        report.notes += _notes(report, envelope, start, moves, whole=len(moves) == report.moves and not self.proven)
        if envelope.hosted and not self.proven:
            clocks, pools = Clocks.after(moves), [setup.pool(seat) for seat in start.seats]
            signer, left, winners = envelope.header.commitment.key, clocks.left(clocks.at), report.claimed_winners
            restored, stops, chose = _is_restored(moves), stops_of(start, moves), who_chose(start, moves)
            assisted = any(isinstance(move.input, Assist) for move in moves)
            self.game = MatchGame(
                signer, envelope.commitment, winners, start.chooser, pools, left, restored, stops, chose, assisted
            )
            self.lineage = Lineage.of(envelope, start, moves, whole=winners is not None and not restored)

    def _check_setup(self, envelope: Envelope, start: Start, cards: Sequence[Card]) -> None:
        evidence, kept, by_name = self.evidence, self.evidence.kept or (), {card.name: card for card in cards}
        with self._check():
            setup.check_start(envelope, start)
            setup.check_pins(cards)
            setup.check_assisted(envelope, start, cards)
            self._findings += setup.illegal_decks(envelope, start, by_name)
            self._findings += setup.false_companions(envelope, start, by_name)
            setup.check_seatings(envelope, start, kept)
            self._findings += setup.changed_lists(envelope, by_name, kept)
            bound = setup.bound_seats(envelope, kept)
            self.report.receipts += len(bound) if self.report.receipts else 0
            if doubts := list(setup.passed_over(envelope, kept)):
                self._findings += doubts
            elif kept and not bound and any(seat.seating for seat in envelope.commitment.seats):
                self.report.notes.append("the receipts lack the seating, which only the device that took the seat has")
            self.report.notes += setup.unsigned(envelope)
            self.report.notes += setup.unlisted(envelope, kept)
            self.report.notes += setup.provided(envelope, start, kept)
            self._findings += setup.lost_companions(envelope, start, by_name, kept)
        if evidence.catalogue and not self.proven:
            misread = setup.misread(envelope, kept, evidence.catalogue)
            for doubt in (*card_data.doubts(cards, start, self.report.table, evidence.catalogue), *misread):
                if evidence.strict_cards:
                    self._findings.append(Unverifiable(doubt))
                else:
                    self.report.notes.append(doubt)

    def _check_rules(self, tape: Tape, key: bytes | None, moves: Sequence[Move], versions: Versions) -> None:
        opinions = [own := versions.own_opinion(key or b"", moves)]
        versions.check(opinions)
        if key and not self.proven and not versions.all_ours:
            opinions += [opinion_of(command, tape) for command in self.evidence.releases]
            versions.check(opinions)
        self.report.unverified = versions.unverified(opinions)
        if key:
            self._findings += describe(self.report.unverified, own)


def _read(lines: Sequence[bytes]) -> tuple[list[Move], Finding | None]:
    """As many as can be read, and why the next cannot."""
    moves: list[Move] = []
    for number, line in enumerate(lines, 1):
        try:
            moves.append(parse_move(line, number))
        except Corrupt as corrupt:
            return moves, Finding(str(corrupt), BadMove(number))
    return moves, None


def _decides(move: Move) -> bool:
    return any(isinstance(event, PlayerLost | GameEnded) for event in move.events)


def _is_restored(moves: Sequence[Move]) -> bool:
    return any(isinstance(move.input, Notice) and isinstance(move.input.event, BackupRestored) for move in moves)


def _kept_results(envelope: Envelope, kept: Sequence[Kept]) -> Iterator[str]:
    """A host can hand out an archive that stops before the end that it signed."""
    signed = [entry.statement for entry in kept if entry.signed.key in envelope.keys]
    for winners in dict.fromkeys(each.winners for each in signed if isinstance(each, Receipt) and each.winners):
        names = [each.name for seat, each in enumerate(envelope.commitment.seats) if seat in winners]
        yield f"the host signed in a receipt that this game ended with a win for {' and '.join(names)}"


def _notes(report: Report, envelope: Envelope, start: Start, moves: Sequence[Move], *, whole: bool) -> Iterator[str]:
    if envelope.commitment.version == 1 and envelope.hosted:
        yield _FIRST_FORMAT
    if start.position is not None:
        yield "the game started from a set position, not from shuffled decks"
    if start.fork:
        yield f"its first {start.fork.at} events are another game's, and only that game's audit checks them"
    if any(map(_is_judges, moves)):
        yield "the game was changed or decided in a judge's name, and no check shows that a judge did it"
    if envelope.commitment.terms.clocks and any(map(_is_judges_timing, moves)):
        yield "the clocks were stopped or given time in a judge's name, and no check shows that a judge did it"
    if report.claimed_winners is None and whole:
        yield "the game did not reach its end"


def _is_judges_timing(move: Move) -> bool:
    event = move.input.event if isinstance(move.input, Notice) else None
    return isinstance(event, Paused | TimeAdded) and bool(event.judge)


def _is_judges(move: Move) -> bool:
    match move.input:
        case Correct() | Rewind(by=str()):
            return True
        case Decide(judge=judge):
            return bool(judge)
    return False
