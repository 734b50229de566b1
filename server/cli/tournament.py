"""`tapedeck tournament`."""

from pathlib import Path
from typing import Annotated, TypeAlias

import typer
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from server.cli import tournament_logs
from server.cli.rows import CsvOption, check_form, say_rows
from server.cli.terminal import DatabaseOption, JsonOption, say
from server.system.errors import Unusable

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Simulate, export and audit tournaments, or pair one from a file."
)

for command in (tournament_logs.standings, tournament_logs.export, tournament_logs.audit, tournament_logs.simulate):
    app.command()(command)

Name: TypeAlias = Annotated[str, typer.Argument(metavar="NAME", help="The tournament's name.")]
Url: TypeAlias = Annotated[
    str, typer.Option("--url", metavar="URL", envvar="TAPEDECK_URL", help="The server as players reach it, for links.")
]
_LOCAL = "http://127.0.0.1:8000"


@app.command()
def pair(
    name: Name,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The pairings, as CSV.")],
    round: Annotated[str | None, typer.Option(help="Default: every round of the file, or 1 if it names none.")] = None,
    format: Annotated[DeckFormat, typer.Option(case_sensitive=False)] = DeckFormat.CASUAL,
    best_of: Annotated[int, typer.Option(help="1 or 3.")] = 1,
    minutes: Annotated[int | None, typer.Option(min=1, max=240, help="Each player's clock for the match.")] = None,
    increment: Annotated[int, typer.Option(min=0, max=600, help="Seconds added to a clock each turn.")] = 0,
    takebacks: Annotated[int, typer.Option(min=0, max=20, help="How many a player may ask for in a game.")] = 0,
    spectators: Annotated[bool, typer.Option(help="Whether anybody with a table's id may watch.")] = True,
    delay: Annotated[int, typer.Option(min=0, max=1800, help="Seconds that spectators are kept behind.")] = 0,
    assisted: Annotated[bool, typer.Option("--assisted", help="Allow cards that are played partly by hand.")] = False,
    withhold: Annotated[bool, typer.Option("--withhold", help="Keep full logs from players until `release`.")] = False,
    url: Url = _LOCAL,
    db: DatabaseOption = None,
    json: JsonOption = False,
    csv: CsvOption = False,
) -> None:
    """Open a table for each pairing, and print each player's invitation link."""
    from server.model.table_facts import Clock, Settings
    from server.services.tournaments.pairings import read_pairings
    from server.services.tournaments.rounds import Invitation, Rules, invitations, open_tables
    from server.store.store import Store
    from server.system.names import folded

    check_form(json, csv)
    _check_url(url)
    if increment and not minutes:
        raise Unusable("--increment needs a clock: give --minutes too")
    settings = Settings(
        best_of=tournament_logs.match_length(best_of),
        clock=Clock(60 * minutes, increment) if minutes else None,
        spectators=spectators,
        delay=delay,
        assisted=assisted,
        takebacks=takebacks,
    )
    pairings = [replace(each, round=each.round or round or "1") for each in read_pairings(file)]
    if not (pairings := [each for each in pairings if round is None or folded(each.round) == folded(round)]):
        raise Unusable(f"{file} has no pairings for round {round}")
    with Store(db, create=True) as store:
        tournament = store.tournament(name, create=True)
        played = [each for each in pairings if each.table]
        tables = open_tables(tournament, played, Rules(format, settings, withhold), file.parent)
        store.save(tournament, *tables)
    for bye in (each.entrants[0] for each in pairings if not each.table):
        say(f"Line {bye.line}: {bye.name} has no opponent, and so no table.", err=True)
    say_rows(Invitation, invitations(tournament, tables, url), json, csv)


@app.command()
def links(
    name: Name,
    round: Annotated[str | None, typer.Option(help="Only this round's.")] = None,
    url: Url = _LOCAL,
    db: DatabaseOption = None,
    json: JsonOption = False,
    csv: CsvOption = False,
) -> None:
    """Print the invitation links again."""
    from server.services.tournaments.rounds import Invitation, invitations
    from server.store.store import Store

    _check_url(url)
    with Store(db) as store:
        tournament = store.tournament(name)
        tables = (store.table(each.table) for each in tournament.of_round(round))
        say_rows(Invitation, invitations(tournament, filter(None, tables), url), json, csv)


@app.command()
def release(name: Name, db: DatabaseOption = None) -> None:
    """Let the players of every table paired so far have its full logs, once their match is over."""
    from projections.history.sentences import counted
    from server.model.external_tournament import LogsReleased
    from server.store.store import Store
    from server.system.time import now

    with Store(db) as store:
        tournament = store.tournament(name)
        if withheld := len(tournament.withheld):
            tournament.trigger_event(LogsReleased(now()))
            store.save(tournament)
    say(f"Released the logs of {counted(withheld, 'table')}." if withheld else "No logs were being withheld.")


def _check_url(url: str) -> None:
    if not url.startswith(("http://", "https://")) or "#" in url:
        raise Unusable("--url must be the address of the server's first page, such as https://magic.example.org")
