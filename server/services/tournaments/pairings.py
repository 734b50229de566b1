"""Pairings as CSV: a row for each table, with numbered columns, or a row for each seat."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from domain.events.terms import MAX_PLAYERS
from server.system.errors import Unusable
from server.system.names import folded

MOST_CHARACTERS = 1_000_000
_DELIMITERS = ",;\t|"
_MOST_LINES_ABOVE_HEADER = 20
_NOBODY = frozenset({"", "bye", "n/a"})
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_SEAT_MARKS = {mark: seat for marks in ("123456", "abcdef") for seat, mark in enumerate(marks)} | {"opponent": 1}


class _Field(Enum):
    """Each with its headings, once they are rid of a seat's mark and of the word "player"."""

    ROUND = ("round", "round number", "round no")
    TABLE = ("table", "table number", "table no", "match", "match number", "pod")
    NAME = ("", "name", "full name")
    ID = ("id",)
    DECK = ("deck", "deck list", "decklist", "deck file")


_Columns: TypeAlias = dict[tuple[_Field, int], int]
"""The place of each field of each seat."""


class Entrant(Struct, frozen=True):
    name: str
    id: str
    deck: str
    line: int


class Pairing(Struct):
    round: str
    """Empty if the file does not say."""
    table: str
    entrants: list[Entrant]
    """One alone has a bye."""


def read_pairings(path: Path) -> list[Pairing]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
        if len(text) > MOST_CHARACTERS:
            raise Unusable(f"it is over the limit of {MOST_CHARACTERS:,} characters")
        return _paired(*_sheet(unicodedata.normalize("NFC", text).split("\n")))
    except UnicodeDecodeError as error:
        raise Unusable(f"{path}: the file is not UTF-8 text; save it again as CSV UTF-8") from error
    except Unusable as error:
        raise Unusable(f"{path}: {error}") from error


def _sheet(lines: list[str]) -> tuple[_Columns, Iterator[tuple[int, list[str]]]]:
    for index, line in enumerate(lines[: _MOST_LINES_ABOVE_HEADER + 1]):
        for delimiter in _DELIMITERS:
            headings = line.split(delimiter)
            columns = _columns(headings)
            if (_Field.NAME, 0) in columns and ((_Field.NAME, 1) in columns or (_Field.TABLE, 0) in columns):
                if len(columns) < sum(_column(heading) is not None for heading in headings):
                    raise Unusable(f"line {index + 1}: two columns of the header mean the same; remove or rename one")
                return columns, _rows(lines, index + 1, delimiter, len(headings))
    raise Unusable("it has no header with the columns Player 1 and Player 2, or Table and Player")


def _rows(lines: list[str], start: int, delimiter: str, width: int) -> Iterator[tuple[int, list[str]]]:
    # Strict, or a quotation mark left open would swallow the rows after it.
    reader = csv.reader(
        (f"{line}\n" for line in lines[start:]), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells[width:]):
                raise csv.Error(f"it has more cells than the header; put quotes around one that holds {delimiter!r}")
            yield start + reader.line_num, cells
    except csv.Error as error:
        raise Unusable(f"line {start + reader.line_num} is not well-formed CSV: {error}") from error


def _columns(headings: list[str]) -> _Columns:
    return {column: place for place, heading in enumerate(headings) if (column := _column(heading))}


def _column(heading: str) -> tuple[_Field, int] | None:
    words = re.findall(r"[a-z]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])|['’]s\b", " ", heading).lower())
    marks = [word for word in words if word in _SEAT_MARKS]
    rest = " ".join(word for word in words if word not in (*marks, "player", "seat"))
    if len(marks) > 1 or not (rest or marks == ["opponent"] or "player" in words or (marks and "seat" in words)):
        return None
    return next(((field, _SEAT_MARKS[marks[0]] if marks else 0) for field in _Field if rest in field.value), None)


def _paired(columns: _Columns, rows: Iterator[tuple[int, list[str]]]) -> list[Pairing]:
    by_seat = (_Field.NAME, 1) not in columns
    pairings: list[Pairing] = []
    tables: dict[tuple[str, str], Pairing] = {}
    for line, row in rows:
        if _columns(row) == columns:
            continue
        cells = {column: _value(row[place], column[0], line) for column, place in columns.items() if place < len(row)}
        if not (entrants := list(_entrants(line, cells))):
            continue
        round, label = cells.get((_Field.ROUND, 0), ""), cells.get((_Field.TABLE, 0), str(len(tables) + 1))
        if len(entrants) == 1 and (not by_seat or label.lower() == "bye"):
            pairings.append(Pairing(round, "", entrants))
        elif not label or (not round and (_Field.ROUND, 0) in columns):
            raise Unusable(f"line {line}: the {'round' if label else 'table'} is not given")
        elif (pairing := tables.get(key := (folded(round), folded(label)))) is None:
            pairings.append(tables.setdefault(key, Pairing(round, label, entrants)))
        elif by_seat:
            pairing.entrants += entrants
        elif _seating(entrants) != _seating(pairing.entrants):
            # Pairings listed by name give each table once for each of its players.
            raise Unusable(f"line {line}: table {label} is paired otherwise on line {pairing.entrants[0].line}")
    _check(pairings)
    return pairings


def _value(cell: str, field: _Field, line: int) -> str:
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise Unusable(f"line {line}: {cell} is a spreadsheet's error, and not a value")
    if any(unicodedata.category(character) == "Cc" for character in cell):
        raise Unusable(f"line {line}: a cell holds a control character")
    # Table 1 and table 1.0 are the same table.
    number = field in (_Field.ROUND, _Field.TABLE, _Field.ID) and re.fullmatch(r"(\d+)(?:[.,]0)?", cell)
    return unicodedata.normalize("NFKC", number[1]) if number else cell


def _entrants(line: int, cells: dict[tuple[_Field, int], str]) -> Iterator[Entrant]:
    for seat in range(MAX_PLAYERS):
        name, id, deck = (cells.get((field, seat), "") for field in (_Field.NAME, _Field.ID, _Field.DECK))
        if name.strip("*-–—() ").lower() not in _NOBODY:
            yield Entrant(name, id, deck, line)
        elif not name and deck:
            raise Unusable(f"line {line}: a deck is given, but not its player's name")


def _seating(entrants: list[Entrant]) -> set[tuple[str, str, str]]:
    return {(folded(entrant.name), entrant.id, entrant.deck) for entrant in entrants}


def _check(pairings: list[Pairing]) -> None:
    lines: dict[tuple[str, str], int] = {}
    for pairing in pairings:
        if pairing.table and not 2 <= len(pairing.entrants) <= MAX_PLAYERS:
            cause = f"table {pairing.table} needs 2 to {MAX_PLAYERS} players, and has {len(pairing.entrants)}"
            raise Unusable(f"line {pairing.entrants[-1].line}: {cause} (for a bye, write BYE as the table)")
        for entrant in pairing.entrants:
            if (who := (folded(pairing.round), entrant.id or folded(entrant.name))) in lines:
                cause = f"{entrant.name} is also on line {lines[who]} (namesakes need different ids)"
                raise Unusable(f"line {entrant.line}: {cause}")
            lines[who] = entrant.line
    if not any(pairing.table for pairing in pairings):
        raise Unusable("it pairs nobody")
