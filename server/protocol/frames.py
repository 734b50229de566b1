"""What all frames have in common: one JSON object to a text frame, told apart by `type`.

The server refuses a request with unknown fields. It leaves out a reply's fields that are at their default, and clients
ignore types and fields that they do not know.
"""

from typing import Annotated, ClassVar, TypeAlias

import msgspec
from msgspec import Meta, Struct

from domain.events.terms import MAX_PLAYERS
from server.system.names import MAX_NAME
from server.system.rejections import ErrorCode

PROTOCOL_VERSION = 1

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
    when_barred: ClassVar[bool] = False
    """It is open even to those who are banned or lack an invitation."""


class RoomRequest(Request, frozen=True):
    """Handled in the room that the socket is in."""


class Enter(RoomRequest, frozen=True):
    """Brings the socket to a room. If that room turns it away, it stays where it was."""

    @property
    def room(self) -> str:
        raise NotImplementedError


class EnterTable(Enter, frozen=True):
    table: Id

    @property
    def room(self) -> str:
        return self.table


class Reply(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    pass


class Error(Reply, frozen=True, tag="error"):
    code: ErrorCode
    message: str
