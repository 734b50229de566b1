"""What all frames have in common: one JSON object to a text frame, told apart by `type`.

The server refuses a request with unknown fields. It leaves out a reply's fields that are at their default, and clients
ignore types and fields that they do not know.
"""

import unicodedata
from typing import Annotated, ClassVar, TypeAlias

import msgspec
from msgspec import Meta, Struct

from domain.events.terms import MAX_PLAYERS
from server.system.rejections import ErrorCode, Rejected

PROTOCOL_VERSION = 1
MAX_NAME = 40
_REORDERS_TEXT = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Id: TypeAlias = Annotated[str, Meta(max_length=64)]
Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]

encode = msgspec.json.Encoder().encode


class Request(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True, gc=False):
    cost: ClassVar[int] = 20
    """In points of a socket's allowance."""
    creates: ClassVar[int] = 0
    """Lasting things, such as tables or players, that it makes the server store. Each address has a quota."""


class TableRequest(Request, frozen=True):
    """Handled in the room of the table that the socket is at."""


class Enter(TableRequest, frozen=True):
    """Brings the socket to a table. If that table turns it away, it stays where it was."""

    table: Id


class Reply(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    pass


class Error(Reply, frozen=True, tag="error"):
    code: ErrorCode
    message: str


def one_line(text: str, what: str) -> str:
    """A user's text, fit to be shown to others."""
    line = " ".join(text.split())
    if not line or any(unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in _REORDERS_TEXT for c in line):
        raise Rejected(ErrorCode.MALFORMED, f"{what} cannot be blank or hold control characters")
    return line
