"""`tapedeck games`."""

from itertools import groupby, islice
from typing import Annotated

import typer

from server.cli.rows import CsvOption, say_rows
from server.cli.terminal import DatabaseOption, JsonOption

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="List the results of matches.")


@app.command("list")
def list_results(
    player: Annotated[str | None, typer.Option(metavar="ID", help="Only the matches of this stable player id.")] = None,
    tournament: Annotated[str | None, typer.Option(metavar="NAME", help="Only this tournament's.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, max=10**9, help="Only the latest so many matches.")] = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
    csv: CsvOption = False,
) -> None:
    """Give the result of each match that has ended, the latest first, with a row for each of its players."""
    from server.services.tournaments.results import Result, results
    from server.store.store import Store

    with Store(db) as store:
        if tournament is not None:
            tournament = store.tournament(tournament).id
        matches = islice(groupby(results(store, tournament, player), key=lambda row: row.match), limit)
        say_rows(Result, (row for _, rows in matches for row in rows), json, csv)
