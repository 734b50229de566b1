"""The audit of one archive, check after check."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

import msgspec

from domain.events.inputs import Start
from domain.events.move import Move
from domain.rules.engine import RULES_VERSION
from server.audit.account import give_account
from server.audit.findings import BadMove, Finding, PlayerAccount, Report, Unverifiable, Verdict, Voucher
from server.audit.integrity import Envelope, check_commitment, check_lines, open_envelope, revealed_secret
from server.audit.play import check_rules
from server.audit.receipts import Kept, check_history, check_origin, unvouched
from server.trust.chain import Chain
from server.trust.secret import Secret
from server.trust.tape import Corrupt, Header, Tape, parse, parse_move


def audit(tape: Tape, name: str, kept: Sequence[Kept] | None = None, keys: Collection[str] = ()) -> Report:
    """`name` stands for the game if the header does not say which it is. `keys` are those that the user trusts."""
    audit = _Audit(tape, Report(name, moves=len(tape.lines)))
    with audit.check():
        audit.run(kept, keys)
    return audit.conclude()


class _Audit:
    """A check that fails does not stop those that can do without it: a later one may find an earlier move."""

    def __init__(self, tape: Tape, report: Report) -> None:
        self._tape = tape
        self._report = report
        self._findings: list[Finding] = []

    @contextmanager
    def check(self) -> Iterator[None]:
        try:
            yield
        except Finding as finding:
            self._findings.append(finding)
        except Corrupt as corrupt:
            self._findings.append(Finding(str(corrupt)))

    def run(self, given: Sequence[Kept] | None, keys: Collection[str]) -> None:
        report, secret = self._report, None
        try:
            report.game = parse(self._tape.header, Header, "the header").game
        except Corrupt as corrupt:
            raise Finding(str(corrupt), BadMove(0)) from corrupt
        envelope = open_envelope(self._tape)
        kept = [entry for entry in given or () if entry.statement.game == report.game]
        self._vouch(envelope, kept, keys)
        with self.check():
            check_lines(self._tape, envelope.seal)
        edited = self._first_bad()
        with self.check():
            secret = revealed_secret(envelope)
        if secret and not edited:
            with self.check():
                self._check_chain(envelope, secret, kept)
        self._check_game(envelope, secret, self._read(envelope, edited.move if edited else None))
        if given is not None and not kept:
            raise Unverifiable("none of the receipts is about this game")

    def conclude(self) -> Report:
        report, findings = self._report, self._findings
        proven = [finding for finding in findings if not isinstance(finding, Unverifiable)]
        report.problems = [str(finding) for finding in proven or findings]
        report.verdict = Verdict.TAMPERED if proven else Verdict.UNVERIFIED if findings else Verdict.OK
        report.ok, report.first_bad = not findings, self._first_bad()
        return report

    def _first_bad(self) -> BadMove | None:
        """Of two findings about one move, one that shows events says more."""
        proven = [finding for finding in self._findings if not isinstance(finding, Unverifiable)]
        places = [finding.at for finding in proven or self._findings if finding.at]
        return min(places, key=lambda at: (at.move, not isinstance(at.expected, dict)), default=None)

    def _vouch(self, envelope: Envelope, kept: Sequence[Kept], keys: Collection[str]) -> None:
        key = self._report.key = envelope.header.commitment.key
        if key in keys:
            self._report.vouched_by.append(Voucher.KEY)
        elif keys:
            self._findings.append(Finding(f"it was signed by the key {key}, which is not one that you gave"))
        if any(entry.signed.key == key for entry in kept):
            self._report.vouched_by.append(Voucher.RECEIPTS)
        with self.check():
            check_origin(envelope.header, kept)

    def _check_chain(self, envelope: Envelope, secret: Secret, kept: Sequence[Kept]) -> None:
        chain = Chain(secret, self._tape.header)
        try:
            check_history(chain, self._tape.lines, kept if Voucher.RECEIPTS in self._report.vouched_by else ())
        except (msgspec.DecodeError, UnicodeError, RecursionError, IndexError) as error:
            raise Finding(f"move {chain.moves} is sealed, but is not a move: {error}", BadMove(chain.moves)) from error
        if chain.head.hex() != envelope.seal.head:
            raise Finding("the chain does not lead to the sealed head")
        self._report.receipts = 0 if self._findings else len(kept)
        self._report.notes += unvouched(chain, kept, [seat.name for seat in envelope.commitment.seats])

    def _read(self, envelope: Envelope, last: int | None) -> list[Move]:
        """As many as can be read. After an edited one, the rest say nothing."""
        moves = []
        for number, line in enumerate(self._tape.lines[:last], 1):
            try:
                moves.append(parse_move(line, number))
            except Corrupt as corrupt:
                self._findings.append(_under_these_rules(envelope, Finding(str(corrupt), BadMove(number))))
                break
        return moves

    def _check_game(self, envelope: Envelope, secret: Secret | None, moves: list[Move]) -> None:
        report, nonces = self._report, envelope.header.nonces
        if not moves and self._tape.lines:
            return
        if not moves or not isinstance(start := moves[0].input, Start):
            raise Finding("the first move does not start a game", BadMove(1))
        key = secret.stream_key(nonces) if secret else None
        if secret and key:
            with self.check():
                check_commitment(envelope, secret, start, self._tape.lines[0])
            try:
                check_rules(key, moves)
            except Finding as finding:
                self._findings.append(_under_these_rules(envelope, finding))
        seats = zip(envelope.commitment.seats, nonces, strict=False)
        report.players = [PlayerAccount(seat.name, seat.remote, nonce is not None) for seat, nonce in seats]
        report.notes += _notes(report, start)
        report.forked_from = start.fork.game if start.fork else None
        give_account(report, key, start, envelope.commitment.terms, moves)
        if report.winners is None and len(moves) == report.moves:
            report.notes.append("the game did not reach its end")


def _under_these_rules(envelope: Envelope, finding: Finding) -> Finding:
    if set(envelope.seal.rules) == {RULES_VERSION}:
        return finding
    versions = " and ".join(envelope.seal.rules)
    return Unverifiable(f"it was played under rules {versions}, and these are {RULES_VERSION}; {finding}", finding.at)


def _notes(report: Report, start: Start) -> Iterator[str]:
    if start.position is not None:
        yield "the game started from a set position, not from shuffled decks"
    if start.fork:
        yield f"its first {start.fork.at} events are another game's, and only that game's audit checks them"
    silent = [player.name for player in report.players if player.remote and not player.nonce]
    yield from (f"the game began without a nonce from {name}" for name in silent)
    if silent and not any(player.nonce for player in report.players):
        yield "no player gave a nonce, so the host could have chosen the shuffles"
