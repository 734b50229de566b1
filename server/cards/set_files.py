"""MTGJSON's set files, of which only the boosters and the printings' names are kept."""

import re
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Raw, Struct

CODE = re.compile("[A-Z0-9]{2,8}")
MOST_IN_A_BOOSTER = 200

_Weight: TypeAlias = Annotated[int, Meta(ge=0)]


class Printing(Struct, frozen=True, gc=False):
    uuid: str
    name: str
    colors: tuple[str, ...] = ()


class PrintSheet(Struct, frozen=True, rename="camel", omit_defaults=True):
    cards: dict[str, _Weight]
    balance_colors: bool = False
    allow_duplicates: bool = False
    fixed: bool = False


class PackLayout(Struct, frozen=True):
    contents: dict[str, _Weight]
    weight: _Weight


class PackKind(Struct, frozen=True, rename="camel"):
    boosters: tuple[PackLayout, ...]
    sheets: dict[str, PrintSheet]
    source_set_codes: tuple[str, ...] = ()


class CardSet(Struct, frozen=True):
    code: str
    cards: tuple[Printing, ...]
    name: str = ""
    booster: dict[str, PackKind] | None = None


class SetTitle(Struct, frozen=True):
    code: str
    name: str


def is_set(entries: dict[str, Raw]) -> bool:
    return "code" in entries and "cards" in entries


def read_set(entries: dict[str, Raw]) -> CardSet:
    """Raises ValidationError."""
    read = msgspec.json.decode(msgspec.json.encode(entries), type=CardSet)
    for code in (read.code, *(code for kind in (read.booster or {}).values() for code in kind.source_set_codes)):
        if not CODE.fullmatch(code.upper()):
            raise msgspec.ValidationError(f"{code[:20]!r} is not a set's code")
    return msgspec.structs.replace(read, code=read.code.upper())
