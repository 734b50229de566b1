"""Every request and every reply: each struct of this package that has been given a `tag`."""

from domain.events.base import tagged_union
from server.protocol.frames import Reply, Request
from server.system.modules import import_all

_MODULES = import_all("server.protocol", but=("messages", "schema"))

AnyRequest = tagged_union(Request, _MODULES)
AnyReply = tagged_union(Reply, _MODULES)
