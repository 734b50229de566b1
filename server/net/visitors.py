"""Who is at the other end of a connection. Clients are anonymous, so a client is an address."""

import logging
import re
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Protocol, Self

from websockets.datastructures import Headers

from server.net import limits
from server.net.limits import Bucket
from server.system.addresses import client_address, parse_address
from server.system.errors import Unusable
from server.work.accounts import Account
from server.work.turns import Pace

_FORWARDING_HEADERS = ("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Access:
    origins: frozenset[str]
    """Other sites whose pages may open the socket."""
    trusted: tuple[IPv4Network | IPv6Network, ...]
    """The host's own proxies, monitors and load tests: no limit for each client, and X-Forwarded-For is believed."""
    local: bool = False
    """The server is for its own machine alone, whose programs have no limit for each client when they come directly."""

    @classmethod
    def parse(cls, origins: Sequence[str] = (), trusted: Sequence[str] = (), *, reachable: bool = True) -> Self:
        """A server that is `reachable` by others trusts only what its operator names."""
        try:
            networks = tuple(ip_network(network, strict=False) for network in trusted)
        except ValueError as error:
            raise Unusable(f"--trust takes an address or a network such as 10.0.0.0/8: {error}") from error
        sites = frozenset(origin.lower().rstrip("/") for origin in origins)
        return cls(sites, networks, local=not (reachable or networks))


class Backlog(Protocol):
    def unread(self) -> int:
        """Bytes that wait for the client to read them."""


class Visitor:
    """What all the connections from one untrusted address share."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.connections: set[Backlog] = set()
        self.sockets: set[Backlog] = set()
        """Those of the connections that are WebSockets."""
        self.points = Bucket(limits.CLIENT_POINTS)
        self.daily_points = Bucket(limits.CLIENT_DAILY_POINTS)
        self.creations = Bucket(limits.CLIENT_CREATIONS)
        self.bytes_at_once = Bucket(limits.CLIENT_BYTES_AT_ONCE)
        self.account = Account(spend=self.spend)
        self.pace = Pace()
        self._reports = Bucket(limits.Rate(1, per_seconds=600, saved=1))

    def wait(self) -> float:
        """Seconds until it may ask for anything."""
        return max(self.points.wait(), self.daily_points.wait())

    def spend(self, points: float) -> None:
        self.points.spend(points)
        self.daily_points.spend(points)

    def report(self, limit: str) -> None:
        if self._reports.take():
            log.warning("%s reached a limit: %s", self.address, limit, extra={"client": self.address, "limit": limit})


class Visitors:
    def __init__(self, access: Access) -> None:
        self._trusted, self._local = access.trusted, access.local
        self._known: OrderedDict[str, Visitor] = OrderedDict()

    def at_first(self, peer: str) -> Visitor | None:
        """Whose a connection is until it has sent its request."""
        return None if self._local else self.find([peer])

    def behind(self, peer: str, port: int, headers: Headers) -> Visitor | None:
        """Who sent a request that came from `peer` to this server's `port`."""
        if self._local and _is_direct(port, headers):
            return None
        return self.find([*filter(None, ",".join(headers.get_all("X-Forwarded-For")).split(",")), peer])

    def find(self, hops: Sequence[str]) -> Visitor | None:
        """The nearest hop that is not trusted, if any is: whatever lies beyond it is only its own claim."""
        for hop in reversed(hops):
            address = parse_address(hop)
            if address is None:
                return self._visitor("unknown")
            if not any(address in network for network in self._trusted):
                return self._visitor(client_address(address))
        return None

    def _visitor(self, address: str) -> Visitor:
        """One is remembered after it has left, or connecting again would refill its allowances."""
        if address in self._known:
            self._known.move_to_end(address)
        else:
            self._known[address] = Visitor(address)
            if len(self._known) > limits.MAX_REMEMBERED_CLIENTS:
                self._known.popitem(last=False)
        return self._known[address]


def is_loopback(host: str) -> bool:
    address = parse_address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _is_direct(port: int, headers: Headers) -> bool:
    """A tunnel connects from loopback too, but those who come through it name the tunnel's end as their Host."""
    hosts = headers.get_all("Host")
    if len(hosts) != 1 or any(name in headers for name in _FORWARDING_HEADERS):
        return False
    name, _, named_port = (hosts[0] if re.search(r":\d+$", hosts[0]) else f"{hosts[0]}:80").rpartition(":")
    return is_loopback(name) and named_port == str(port)
