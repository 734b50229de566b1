"""Rows of a report as aligned columns, JSON Lines or CSV."""

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeAlias, TypeVar

import typer
from msgspec import Struct
from msgspec.structs import astuple

from server.cli.terminal import say, say_json
from server.system.errors import Unusable
from server.system.spreadsheets import ENCODING, write_csv

CsvOption: TypeAlias = Annotated[bool, typer.Option("--csv", help="Print CSV, in UTF-8, for a spreadsheet.")]
R = TypeVar("R", bound=Struct)


def check_form(json: bool, as_csv: bool) -> None:
    if json and as_csv:
        raise Unusable("give --json or --csv, not both")


def say_rows(kind: type[R], rows: Iterable[R], json: bool, as_csv: bool) -> None:
    check_form(json, as_csv)
    if json:
        for row in rows:
            say_json(row)
    elif as_csv:
        sys.stdout.reconfigure(encoding=ENCODING, newline="")  # type: ignore[union-attr]
        write_csv(sys.stdout, kind, rows)
    else:
        _say_columns(
            kind.__struct_fields__, [["" if cell is None else str(cell) for cell in astuple(row)] for row in rows]
        )


def say_aligned(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        say(indent + "  ".join(cells).rstrip())


def _say_columns(header: Iterable[str], rows: list[list[str]]) -> None:
    """Columns that are empty throughout are left out."""
    if not rows:
        say("There are none.", err=True)
    columns = [column for column in zip(map(str.upper, header), *rows, strict=True) if any(column[1:])]
    say_aligned(list(zip(*columns, strict=True)))
