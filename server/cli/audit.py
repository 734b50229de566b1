"""`tapedeck audit`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from server.cli.terminal import DatabaseOption, JsonOption, Status, progress, say, say_json
from server.system.errors import Unusable

if TYPE_CHECKING:
    from server.audit.findings import Report


def audit(
    games: Annotated[list[str], typer.Argument(metavar="GAME...", help="Game ids or .tape files.")],
    receipts: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="What a player's client kept, to hold the archives to. Can be repeated."),
    ] = None,
    key: Annotated[
        list[str] | None, typer.Option(metavar="HEX", help="The host's public key, which must have signed them.")
    ] = None,
    cards: Annotated[
        bool, typer.Option("--cards", help="A game is unverified unless its cards are as your own card data has them.")
    ] = False,
    releases: Annotated[
        list[str] | None,
        typer.Option(
            "--with", metavar="COMMAND", help="Another version's `tapedeck`, to check the moves that it made."
        ),
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also write the reports as one page.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Print each whole report, as for a single game.")] = False,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Check games: the signatures, the chain, the shuffles, and every move against the rules."""
    from server.audit.auditor import Audit, Evidence, conclude
    from server.audit.findings import Report, Verdict
    from server.audit.receipts import read_receipts
    from server.cards.catalogue import Catalogue
    from server.store.archives import open_tape
    from server.system.home import home

    keys = {each.strip().lower() for each in key or ()}
    if not all(re.fullmatch("[0-9a-f]{64}", each) for each in keys):
        raise Unusable("--key is 64 hexadecimal digits, as `tapedeck key` prints them on the host")
    if html and html.suffix.lower() not in (".html", ".htm") and html.is_file():
        raise Unusable(f"{html} exists and is not an .html file, so it is not overwritten")
    kept = list(dict.fromkeys(entry for file in receipts for entry in read_receipts(file))) if receipts else None
    evidence = Evidence(kept, keys, Catalogue(home()), cards, releases or ())
    results: list[Audit | Report] = []
    for game in progress(games, "Auditing"):
        try:
            tape = open_tape(game, db)
        except Unusable as error:
            results.append(Report(game, problems=[str(error)]))
        else:
            results.append(Audit(tape, game, evidence))
    conclude([each for each in results if isinstance(each, Audit)])
    reports = [each.report if isinstance(each, Audit) else each for each in results]
    if html:
        from server.audit.page import html_page

        html.write_text(html_page(reports), encoding="utf-8", errors="replace")
    for report in reports:
        if json:
            say_json(report)
        else:
            _say_text(report, full or len(reports) == 1)
    statuses = {Verdict.OK: Status.SUCCESS, Verdict.UNREADABLE: Status.UNUSABLE}
    raise typer.Exit(max(statuses.get(report.verdict, Status.NEGATIVE) for report in reports))


def _say_text(report: "Report", full: bool) -> None:
    from server.audit.wording import summary, text_report

    for depth, line in [(0, summary(report)), *(text_report(report) if full else ())]:
        # An archive's own text must not be able to pass for another line.
        say("  " * depth + " ".join(line.split()))
