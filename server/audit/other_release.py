"""Asking another installed Tapedeck what its rules make of an archive."""

import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from msgspec import Raw, Struct, json

from server.audit.findings import BadMove, DeckDoubt, Finding, UnverifiedMoves, Verdict
from server.audit.receipts import Kept
from server.audit.versions import Opinion
from server.system.errors import Unusable
from server.trust.rules_version import FIRST_RELEASE, release_name, same_rules
from server.trust.tape import Corrupt, Tape, parse


class _Report(Struct):
    """As much of one as every release writes, or has a default for."""

    verdict: Verdict
    problems: list[str]
    first_bad: BadMove | None
    rules: str = FIRST_RELEASE
    unverified: list[UnverifiedMoves] | None = None
    players: list[Raw] = []
    """Empty if it did not get as far as the game's start."""


def opinion_of(command: str, tape: Tape) -> Opinion:
    """The caller has checked all that needs no rules, so only what the report says of the moves counts."""
    report, moves = _report(command, tape), range(1, len(tape.lines) + 1)
    opinion = Opinion(report.rules, set())
    refutes = report.verdict is Verdict.TAMPERED or report.rules == FIRST_RELEASE
    if refutes and (refutation := next(filter(None, map(_REFUTED.match, report.problems)), None)):
        number, at = int(refutation[2]), report.first_bad
        cause = f"{refutation[1]} (by {release_name(report.rules)})"
        opinion.differences[number] = Finding(cause, at if at and at.move == number else BadMove(number))
    if report.verdict is Verdict.OK:
        opinion.verified.update(moves)
    elif report.verdict is Verdict.UNVERIFIED and report.unverified is not None:
        opinion.verified.update(set(moves).difference(*(range(run.first, run.last + 1) for run in report.unverified)))
    elif report.verdict is Verdict.UNVERIFIED and report.first_bad:
        # Release 0.1.0 runs its rules up to the first move that it cannot read or reproduce.
        opinion.verified.update(range(1, report.first_bad.move))
    return opinion


def settled(findings: Sequence[Finding], command: str, tape: Tape, kept: Sequence[Kept]) -> list[Finding]:
    """With that version's word in place of each doubt about a deck that it accepted."""
    doubts = [finding for finding in findings if isinstance(finding, DeckDoubt)]
    rules = _report(command, tape).rules if doubts else FIRST_RELEASE
    # Release 0.1.0 audits no deck, and cannot read a seating.
    if rules == FIRST_RELEASE or not (own := [doubt for doubt in doubts if same_rules(doubt.rules, rules)]):
        return list(findings)
    report = _report(command, tape, kept)
    if report.verdict is Verdict.TAMPERED:
        return [
            *findings,
            *(Finding(f"{each} (by {release_name(rules)})", report.first_bad) for each in report.problems),
        ]
    return [finding for finding in findings if not (report.players and finding in own)]


_REFUTED = re.compile(r"(?:it was played under rules [^;]*; )?(move (\d+): the rules .*)", re.DOTALL)
"""A whole problem, since a player's name can be part of one. Release 0.1.0 begins so if the game spans an upgrade."""


def _report(command: str, tape: Tape, kept: Sequence[Kept] = ()) -> _Report:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "game.tape").write_bytes(tape.pack())
        (receipts := Path(folder) / "receipts.jsonl").write_bytes(json.Encoder().encode_lines(e.signed for e in kept))
        options = [f"--receipts={receipts}"] if kept else []
        try:
            done = subprocess.run([command, "audit", str(path), "--json", *options], capture_output=True, check=False)
        except OSError as error:
            raise Unusable(f"--with {command} cannot be run: {error.strerror}") from error
    try:
        return parse(done.stdout, _Report, "its report")
    except Corrupt as error:
        raise Unusable(f"--with {command} is not the `tapedeck` command of another installation") from error
