"""`tapedeck games`."""

from enum import StrEnum
from itertools import groupby, islice
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from server.cli.rows import CsvOption, say_rows
from server.cli.terminal import DatabaseOption, JsonOption, progress, say, say_json
from server.system.errors import Unusable

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="List and export the results of matches and games.")

_PlayerOption: TypeAlias = Annotated[
    str | None, typer.Option(metavar="ID", help="Only the matches of this stable player id.")
]
_TournamentOption: TypeAlias = Annotated[str | None, typer.Option(metavar="NAME", help="Only this tournament's.")]
_LimitOption: TypeAlias = Annotated[int | None, typer.Option(min=1, max=10**9, help="Only the latest so many matches.")]


class Unit(StrEnum):
    MATCH = "match"
    GAME = "game"


@app.command("list")
def list_results(
    by: Annotated[
        Unit, typer.Option(help="By game, a row also has the deck, play or draw, and mulligans.")
    ] = Unit.MATCH,
    player: _PlayerOption = None,
    tournament: _TournamentOption = None,
    limit: _LimitOption = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
    csv: CsvOption = False,
) -> None:
    """Give the result of each match or game that has ended, the latest first, with a row for each of its players."""
    from server.services.records.games import GameRow
    from server.services.records.reading import played_tables, rows_of
    from server.services.tournaments.results import Result, results
    from server.store.store import Store

    with Store(db) as store:
        if by is Unit.GAME:
            tables = played_tables(store, tournament, player, limit)
            say_rows(GameRow, (row for table in tables for row in rows_of(store, table, player)), json, csv)
            return
        if tournament is not None:
            tournament = store.tournament(tournament).id
        matches = islice(groupby(results(store, tournament, player), key=lambda row: row.match), limit)
        say_rows(Result, (row for _, rows in matches for row in rows), json, csv)


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False, help="Where the two files are written.")],
    player: _PlayerOption = None,
    tournament: _TournamentOption = None,
    limit: _LimitOption = None,
    db: DatabaseOption = None,
) -> None:
    """Write games.csv, with a row for each player and game, and events.csv, with one for each event.

    They show every card. With --player they hold only what that player may have.
    """
    from projections.event_rows import EventRow
    from server.services.records.games import GameRow
    from server.services.records.reading import events_of, played_tables, rows_of
    from server.store.store import Store
    from server.system.spreadsheets import csv_file

    files = {folder / "games.csv": csv_file(GameRow, ()), folder / "events.csv": csv_file(EventRow, ())}
    for file, header in files.items():
        if file.is_file() and _start(file, len(header)) not in (b"", header):
            raise Unusable(f"{file} exists and is not an earlier export, so it is not overwritten")
    with Store(db) as store:
        tables = played_tables(store, tournament, player, limit)
        folder.mkdir(parents=True, exist_ok=True)
        for file, header in files.items():
            file.write_bytes(header)
        with (folder / "games.csv").open("ab") as games, (folder / "events.csv").open("ab") as events:
            for table in progress(tables, "Exporting"):
                games.write(csv_file(GameRow, rows_of(store, table, player), header=False))
                events.write(csv_file(EventRow, events_of(store, table, player), header=False))
    say(f"Wrote the games of {len(tables):,} matches to {' and '.join(map(str, files))}", err=True)


@app.command()
def record(
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="A stable player id, as `games list` gives it.")],
    tournament: _TournamentOption = None,
    limit: _LimitOption = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Give a player's results by deck, opponent's colors, play or draw, and mulligans."""
    from server.cli.summaries import say_summary
    from server.services.records import figures
    from server.services.records.reading import played_tables, rows_of
    from server.store.store import Store

    with Store(db) as store:
        if not (player and (tables := played_tables(store, tournament, player, limit))):
            raise Unusable(f"no finished game has a player with the id {player!r}: `games list` gives the ids")
        rows = figures.counting([row for it in progress(tables, "Reading") for row in rows_of(store, it, player)])
    if json:
        say_json(figures.record(rows))
    else:
        say_summary(figures.summary(rows))


def _start(file: Path, size: int) -> bytes:
    with file.open("rb") as opened:
        return opened.read(size)
