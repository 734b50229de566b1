"""Deck lists as CSV with a header row, from Scryfall, TappedOut, Magic Online, Archidekt or a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from enum import Enum
from itertools import islice

from domain.cards.decklists.entries import DeckError, DeckList, Section, section_named

_DELIMITERS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 10
_FORMULA_GUARD = re.compile("^'(?=[-=+@])")
"""Keeps a spreadsheet from taking a name such as +2 Mace for a formula."""
_YES = ("true", "yes", "1", "y")


class _Column(Enum):
    """Each with its headings, the surest first."""

    NAME = ("name", "card name", "card")
    COUNT = ("count", "quantity", "qty", "amount", "copies")
    SECTION = ("section", "board", "zone", "category", "categories")
    IN_SIDEBOARD = ("sideboarded", "sideboard", "is sideboard")
    IS_COMMANDER = ("commander", "is commander")
    IN_MAYBEBOARD = ("maybeboard",)


def read_table(text: str, *, counted: bool = True) -> DeckList | None:
    """None unless the text has a header row with a name and, if it must be `counted`, a count."""
    lines = io.StringIO(text, newline="").readlines()
    filled = ((index, line) for index, line in enumerate(lines) if line.strip())
    for index, line in islice(filled, _MOST_ROWS_ABOVE_HEADER + 1):
        for delimiter in _DELIMITERS:
            columns = _columns(line.replace('"', "").split(delimiter))
            if _Column.NAME in columns and (_Column.COUNT in columns or not counted):
                # Below a single heading, a comma is part of a name.
                return _read_rows(_rows(lines, index + 1, delimiter if delimiter in line else "\t"), columns)
            if len(columns) > 1 and line.count(delimiter) > 1:
                count = " and one called Count" if counted else ""
                raise DeckError(f"line {index + 1}: the header needs a column called Name{count}")
    return None


def _rows(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or a quotation mark left open would swallow the rows after it.
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield from ((start + reader.line_num, row) for row in reader if any(cell.strip() for cell in row))
    except csv.Error as error:
        raise DeckError(f"line {start + reader.line_num}: this is not well-formed CSV: {error}") from error


def _columns(header: list[str]) -> dict[_Column, int]:
    headings = [" ".join(cell.lower().replace("_", " ").split()) for cell in header]
    return {column: headings.index(name) for column in _Column for name in reversed(column.value) if name in headings}


def _read_rows(rows: Iterator[tuple[int, list[str]]], columns: dict[_Column, int]) -> DeckList:
    deck = DeckList()
    for line, row in rows:
        cells = {column: row[index].strip() for column, index in columns.items() if index < len(row)}
        if _columns(row) == columns:
            continue
        name = _FORMULA_GUARD.sub("", cells.get(_Column.NAME, ""))
        deck.add(line, cells.get(_Column.COUNT, "" if _Column.COUNT in columns else "1"), name, _section(cells))
    return deck


def _section(cells: dict[_Column, str]) -> Section:
    if cells.get(_Column.IN_MAYBEBOARD, "").lower() in _YES:
        return Section.ASIDE
    if cells.get(_Column.IS_COMMANDER, "").lower() in _YES:
        return Section.COMMANDER
    if cells.get(_Column.IN_SIDEBOARD, "").lower() in _YES:
        return Section.SIDEBOARD
    return section_named(cells.get(_Column.SECTION, "").partition(",")[0]) or Section.MAIN
