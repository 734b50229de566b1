"""Rows of a report as aligned columns, JSON Lines or CSV."""

import csv
import sys
from collections.abc import Iterable
from typing import Annotated, TypeAlias, TypeVar

import typer
from msgspec import Struct
from msgspec.structs import astuple

from server.cli.terminal import say, say_json
from server.system.errors import Unusable

CsvOption: TypeAlias = Annotated[bool, typer.Option("--csv", help="Print CSV, in UTF-8, for a spreadsheet.")]
R = TypeVar("R", bound=Struct)

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def check_form(json: bool, as_csv: bool) -> None:
    if json and as_csv:
        raise Unusable("give --json or --csv, not both")


def say_rows(kind: type[R], rows: Iterable[R], json: bool, as_csv: bool) -> None:
    check_form(json, as_csv)
    cells = (["" if cell is None else str(cell) for cell in astuple(row)] for row in rows)
    if json:
        for row in rows:
            say_json(row)
    elif as_csv:
        _say_csv(kind.__struct_fields__, cells)
    else:
        _say_columns(kind.__struct_fields__, list(cells))


def _say_csv(header: Iterable[str], rows: Iterable[list[str]]) -> None:
    # Excel reads UTF-8 only after a byte order mark.
    sys.stdout.reconfigure(encoding="utf-8-sig", newline="")  # type: ignore[union-attr]
    # All in quotes, so that a spreadsheet that splits at semicolons finds no formula inside a name either.
    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_ALL)
    writer.writerow(header)
    writer.writerows([f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell for cell in row] for row in rows)


def _say_columns(header: Iterable[str], rows: list[list[str]]) -> None:
    """Columns that are empty throughout are left out."""
    from rich.cells import cell_len

    if not rows:
        say("There are none.", err=True)
    columns = [column for column in zip(map(str.upper, header), *rows, strict=True) if any(column[1:])]
    widths = [max(map(cell_len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        say("  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip())
