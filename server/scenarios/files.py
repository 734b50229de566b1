"""Scenario files: one JSON object, an array of them, or JSON Lines."""

import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from server.scenarios.schema import CheckNow, Scenario
from server.system.errors import Unusable

MOST_CHARACTERS = 50_000_000
_NOT_JSON = (msgspec.DecodeError, RecursionError)


class Written(Struct, frozen=True):
    """One entry of a file: a scenario, or why it is not one."""

    id: str
    scenario: Scenario | None
    remark: str = ""


def read_scenarios(path: Path) -> list[Written]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except UnicodeDecodeError as error:
        raise Unusable(f"{path}: the file is not UTF-8 text; save it again as UTF-8") from error
    if len(text) > MOST_CHARACTERS:
        raise Unusable(f"{path}: a scenario file may have at most {MOST_CHARACTERS:,} characters")
    try:
        whole = msgspec.json.decode(text)
    except _NOT_JSON as error:
        lines = [(f"{path.name}:{number}", line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
        if lines and path.suffix != ".jsonl" and not lines[0][1].rstrip().endswith("}"):
            raise Unusable(f"{path}: {_by_line(error, text)}") from error
        entries = [_line(place, line) for place, line in lines]
    else:
        items = whole if isinstance(whole, list) else [whole]
        entries = [_written(f"{path.name}:{number}", item) for number, item in enumerate(items, 1)]
    if not entries:
        raise Unusable(f"{path}: the file holds no scenarios")
    return entries


def _by_line(error: Exception, text: str) -> str:
    """The decoder counts bytes, which no editor shows."""

    def line(byte: re.Match[str]) -> str:
        breaks = text.encode().count(b"\n", 0, int(byte[1]))
        return f"(line {breaks + 1})"

    return re.sub(r"\(byte (\d+)\)", line, str(error))


def _line(place: str, line: str) -> Written:
    try:
        return _written(place, msgspec.json.decode(line))
    except _NOT_JSON as error:
        return Written(place, None, f"{place}: {error}")


def _written(place: str, item: Any) -> Written:
    id = item["id"] if isinstance(item, dict) and isinstance(item.get("id"), str) and item["id"] else place
    try:
        scenario = msgspec.convert(item, Scenario, strict=False)
    except msgspec.ValidationError as error:
        return Written(id, None, f"{place}: {error}")
    ignored = ", ".join(name for name in item if name not in Scenario.__struct_fields__)
    checked = scenario.expect or (scenario.resume and scenario.resume.expect)
    if ignored and not (checked or any(isinstance(scripted, CheckNow) for scripted in scenario.actions)):
        return Written(id, None, f"{place}: nothing is checked, and these fields are unknown: {ignored}")
    return Written(id, scenario, ignored and f"unknown fields were ignored: {ignored}")
