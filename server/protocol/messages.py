"""Every request and every reply: each struct of this package that has been given a `tag`."""

import operator
from functools import reduce
from typing import Any

from msgspec import Struct

from server.protocol.frames import Reply, Request
from server.system.modules import import_all


def _union_of(base: type[Struct]) -> Any:
    found = (
        kind
        for module in import_all("server.protocol", but=("messages", "schema"))
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, base) and kind.__struct_config__.tag != kind.__name__
    )
    return reduce(operator.or_, sorted(set(found), key=lambda kind: kind.__name__))


AnyRequest = _union_of(Request)
AnyReply = _union_of(Reply)
