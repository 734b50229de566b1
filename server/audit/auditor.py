"""The audit of one archive, check after check."""

from collections.abc import Sequence

import msgspec

from domain.events.game import GameEnded
from domain.events.inputs import PlaceCounters, Recover, Start
from domain.events.move import Move
from domain.rules.engine import RULES_VERSION
from server.audit.findings import Finding, Report, Unverifiable, Verdict
from server.audit.integrity import Envelope, Kept, check_chain, check_commitment, open_envelope, revealed_secret
from server.audit.play import check_shuffles, first_difference
from server.trust.tape import Corrupt, Header, Tape, parse


def audit(tape: Tape, name: str, kept: Sequence[Kept] | None = None) -> Report:
    """`name` stands for the game if the header does not say which it is."""
    report = Report(name, moves=len(tape.lines))
    try:
        report.game = parse(tape.header, Header, "the header").game
        _check(tape, kept, report)
    except Finding as finding:
        report.verdict, report.problems = finding.verdict, [str(finding)]
    except Corrupt as corrupt:
        report.verdict, report.problems = Verdict.TAMPERED, [str(corrupt)]
    else:
        report.verdict, report.ok = Verdict.OK, True
    return report


def _check(tape: Tape, kept: Sequence[Kept] | None, report: Report) -> None:
    envelope = open_envelope(tape)
    report.key = envelope.header.commitment.key
    secret = revealed_secret(envelope)
    relevant = [entry for entry in kept or () if entry.statement.game == report.game]
    try:
        check_chain(tape, envelope, secret, relevant)
    except (msgspec.DecodeError, UnicodeError, RecursionError, IndexError) as error:
        raise Finding(f"a sealed line is not a move: {error}") from error
    report.receipts = len(relevant)

    try:
        moves = tape.moves()
    except Corrupt as corrupt:
        raise _mismatch(envelope, str(corrupt)) from corrupt
    if not moves or not isinstance(start := moves[0].input, Start):
        raise Finding("the first move does not start a game")
    for number, move in enumerate(moves, 1):
        if move.number != number:
            raise Finding(f"move {number} says that it is move {move.number}")
    check_commitment(envelope, secret, start)
    key = secret.stream_key(envelope.header.nonces)
    check_shuffles(key, moves)
    report.notes += _interventions(envelope, start, moves)
    if difference := first_difference(key, moves):
        raise _mismatch(envelope, difference)
    if kept is not None and not relevant:
        raise Unverifiable("none of the receipts is about this game")


def _mismatch(envelope: Envelope, difference: str) -> Finding:
    if set(envelope.seal.rules) == {RULES_VERSION}:
        return Finding(difference)
    versions = " and ".join(envelope.seal.rules)
    return Unverifiable(f"it was played under rules {versions}, and these are {RULES_VERSION}; {difference}")


def _interventions(envelope: Envelope, start: Start, moves: Sequence[Move]) -> list[str]:
    """The rules accept these from the host, so running them again would not bring them to light."""
    notes = ["the game started from a set position, not from shuffled decks"] if start.position is not None else []
    for move in moves:
        if isinstance(move.input, PlaceCounters):
            if any(seat.remote for seat in envelope.commitment.seats):
                raise Finding(f"move {move.number}: the host placed counters by hand in a game with people in it")
            notes.append(f"move {move.number}: counters were placed by hand")
        elif isinstance(move.input, Recover):
            notes.append(f"move {move.number}: the host went back to a checkpoint, saying that its rules had changed")
    if not any(isinstance(event, GameEnded) for event in moves[-1].events):
        notes.append("the game did not reach its end")
    return notes
