"""Rows as CSV that a spreadsheet opens as it is, and in which no user's text runs as a formula."""

import csv
import io
from collections.abc import Iterable
from typing import TextIO, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

ENCODING = "utf-8-sig"
"""Excel reads UTF-8 only after a byte order mark."""
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")

R = TypeVar("R", bound=Struct)


def write_csv(file: TextIO, kind: type[R], rows: Iterable[R], *, header: bool = True) -> None:
    """The file is to be opened with `newline=""`."""
    # All in quotes, so that a spreadsheet that splits at semicolons finds no formula inside a name either.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    if header:
        writer.writerow(kind.__struct_fields__)
    for row in rows:
        writer.writerow([_inert(cell) if isinstance(cell, str) else cell for cell in astuple(row)])


def csv_file(kind: type[R], rows: Iterable[R], *, header: bool = True) -> bytes:
    """Without the header, it is a later part of a file."""
    write_csv(text := io.StringIO(newline=""), kind, rows, header=header)
    return text.getvalue().encode(ENCODING if header else "utf-8")


def _inert(text: str) -> str:
    return f"'{text}" if text.startswith(_STARTS_A_FORMULA) else text
