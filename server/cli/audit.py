"""`tapedeck audit`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from server.cli.terminal import DatabaseOption, JsonOption, Status, progress, say, say_json
from server.system.errors import Unusable

if TYPE_CHECKING:
    from server.audit.auditor import Evidence
    from server.audit.drafts import DraftReport
    from server.audit.findings import Report

ReceiptsOption: TypeAlias = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="What a player's client kept, to hold the archives to. Can be repeated."),
]
KeyOption: TypeAlias = Annotated[
    list[str] | None, typer.Option(metavar="HEX", help="The host's public key, which must have signed them.")
]
CardsOption: TypeAlias = Annotated[
    bool, typer.Option("--cards", help="A game is unverified unless its cards are as your own card data has them.")
]
ReleasesOption: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="COMMAND", help="Another version's `tapedeck`, to check the moves that it made."),
]


def audit(
    games: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="Ids of games or drafts, or their .tape and .draft files.")
    ],
    receipts: ReceiptsOption = None,
    key: KeyOption = None,
    cards: CardsOption = False,
    releases: ReleasesOption = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Also write the reports as one page.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Print each whole report, as for a single game.")] = False,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Check games: the signatures, the chain, the shuffles, and every move against the rules."""
    from server.audit.auditor import Audit, conclude
    from server.audit.drafts import audit_drafts
    from server.audit.findings import Report, Verdict
    from server.store.archives import open_tape
    from server.store.draft_archives import open_draft

    if html and html.suffix.lower() not in (".html", ".htm") and html.is_file():
        raise Unusable(f"{html} exists and is not an .html file, so it is not overwritten")
    evidence = given_evidence(receipts, key, cards, releases)
    results: list[Audit | Report] = []
    drafts, tapes = {}, []
    for game in progress(games, "Auditing"):
        try:
            if archive := open_draft(game, db):
                drafts[game] = archive
                continue
            tape = open_tape(game, db)
        except Unusable as error:
            results.append(Report(game, problems=[str(error)]))
        else:
            results.append(Audit(tape, game, evidence))
            tapes.append(tape)
    pods = audit_drafts(drafts, evidence.kept or (), evidence.keys, tapes)
    conclude([each for each in results if isinstance(each, Audit)])
    reports = [each.report if isinstance(each, Audit) else each for each in results]
    if html and reports:
        from server.audit.page import html_page

        html.write_text(html_page(reports), encoding="utf-8", errors="replace")
    for pod in pods:
        if json:
            say_json(pod)
        else:
            _say_draft(pod)
    for report in reports:
        if json:
            say_json(report)
        else:
            _say_text(report, full or len(reports) == 1)
    verdicts = [pod.verdict for pod in pods] + [report.verdict for report in reports]
    statuses = {Verdict.OK: Status.SUCCESS, Verdict.UNREADABLE: Status.UNUSABLE}
    raise typer.Exit(max(statuses.get(verdict, Status.NEGATIVE) for verdict in verdicts))


def given_evidence(
    receipts: list[Path] | None, keys: list[str] | None, cards: bool, releases: list[str] | None
) -> "Evidence":
    from server.audit.auditor import Evidence
    from server.audit.receipts import read_receipts
    from server.cards.catalogue import Catalogue
    from server.system.home import home

    trusted = hex_values(keys, "--key is 64 hexadecimal digits, as `tapedeck key` prints them on the host")
    kept = list(dict.fromkeys(entry for file in receipts for entry in read_receipts(file))) if receipts else None
    return Evidence(kept, trusted, Catalogue(home()), cards, releases or ())


def hex_values(given: list[str] | None, refusal: str) -> set[str]:
    values = {each.strip().lower() for each in given or ()}
    if not all(re.fullmatch("[0-9a-f]{64}", each) for each in values):
        raise Unusable(refusal)
    return values


def _say_draft(report: "DraftReport") -> None:
    lines = [f"draft {report.game}: {report.verdict}", *report.problems, *(f"note: {note}" for note in report.notes)]
    for at, line in enumerate(lines):
        say("  " * bool(at) + " ".join(line.split()))


def _say_text(report: "Report", full: bool) -> None:
    from server.audit.wording import summary, text_report

    for depth, line in [(0, summary(report)), *(text_report(report) if full else ())]:
        # An archive's own text must not be able to pass for another line.
        say("  " * depth + " ".join(line.split()))
