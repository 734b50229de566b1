"""Which function handles which request. Each registers for the type of its `request` parameter."""

from collections.abc import Awaitable, Callable
from inspect import get_annotations
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from server.protocol.frames import Request
from server.rooms.members import Client

if TYPE_CHECKING:
    from server.rooms.rooms import Rooms
    from server.services.tables.match import Match

LobbyHandler: TypeAlias = Callable[["Rooms", Client, Any], Awaitable[object]]
TableHandler: TypeAlias = Callable[["Match", Client, Any], Awaitable[object]]
L = TypeVar("L", bound=LobbyHandler)
T = TypeVar("T", bound=TableHandler)

IN_LOBBY: dict[type[Request], LobbyHandler] = {}
AT_TABLE: dict[type[Request], TableHandler] = {}


def in_lobby(handler: L) -> L:
    """It runs where the socket is."""
    IN_LOBBY[get_annotations(handler)["request"]] = handler
    return handler


def at_table(handler: T) -> T:
    """It runs in the table's room, which handles one request at a time."""
    AT_TABLE[get_annotations(handler)["request"]] = handler
    return handler
