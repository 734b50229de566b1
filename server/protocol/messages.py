"""Every request and every reply: each struct of this package that has been given a `tag`."""

from domain.events.base import tagged_union
from server.protocol import directions
from server.protocol.frames import Reply, Request
from server.system.modules import import_all

_MODULES = import_all("server.protocol", but=("directions", "messages", "schema"))

AnyRequest = tagged_union(Request, _MODULES)
AnyReply = tagged_union(Reply, _MODULES)
AnyPeerRequest = tagged_union(Request, [*_MODULES, directions])
"""What may come over a link between servers."""
