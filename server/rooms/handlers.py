"""Which function handles which request."""

from collections.abc import Awaitable, Callable
from inspect import get_annotations
from typing import Any, Generic, TypeAlias, TypeVar

from server.protocol.endpoints import Client
from server.protocol.frames import Request
from server.system.rejections import ErrorCode, Rejected

C = TypeVar("C")
Handler: TypeAlias = Callable[[C, Client, Any], Awaitable[object]]


class Handlers(Generic[C]):
    """A decorator, which registers a function for the type of its `request` parameter. `C` is what it works on."""

    def __init__(self) -> None:
        self.by_request: dict[type[Request], Handler[C]] = {}

    def __call__(self, handler: Handler[C]) -> Handler[C]:
        self.by_request[get_annotations(handler)["request"]] = handler
        return handler

    def handle(self, context: C, client: Client, request: Request) -> Awaitable[object]:
        if (handler := self.by_request.get(type(request))) is None:
            raise Rejected(ErrorCode.NOT_JOINED, f"`{request.__struct_config__.tag}` is not handled here")
        return handler(context, client, request)
