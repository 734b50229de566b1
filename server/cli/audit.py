"""`tapedeck audit`."""

from pathlib import Path
from typing import Annotated

import typer

from server.audit.findings import Report, Verdict
from server.cli.terminal import DatabaseOption, JsonOption, Status, progress, say, say_json
from server.errors import Unusable

_STATUSES = {Verdict.OK: Status.SUCCESS, Verdict.UNREADABLE: Status.UNUSABLE}


def audit(
    games: Annotated[list[str], typer.Argument(metavar="GAME...", help="Game ids or .tape files.")],
    receipts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="What a player's client kept, to hold the archives to.")
    ] = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Check games: the signatures, the chain, the shuffles, and every move against the rules."""
    from server.archives import open_tape
    from server.audit import auditor
    from server.audit.integrity import read_receipts

    kept = read_receipts(receipts) if receipts else None
    reports = []
    for game in progress(games, "Auditing"):
        try:
            reports.append(auditor.audit(open_tape(game, db), game, kept))
        except Unusable as error:
            reports.append(Report(game, problems=[str(error)]))
    for report in reports:
        if json:
            say_json(report)
        else:
            say(_line(report))
    raise typer.Exit(max(_STATUSES.get(report.verdict, Status.NEGATIVE) for report in reports))


def _line(report: Report) -> str:
    details = list(report.problems)
    if report.ok:
        vouched = f", and {report.receipts} kept statements agree" if report.receipts else ""
        details.append(f"{report.moves} moves signed by key {report.key}{vouched}")
    # An archive's own text must not be able to pass for another game's line.
    return " ".join(f"{report.game}: {report.verdict}: {'; '.join(details + report.notes)}".split())
