"""Whom a server trusts, as `/metrics` and the limit on a client's sockets show."""

import socket
from contextlib import AsyncExitStack
from dataclasses import replace

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from server.net import limits
from server.net.app import listening
from server.net.visitors import Access, Visitors, is_loopback

PUBLIC = "https://magic.example.org"


class BoundToAll(socket.socket):
    """On loopback, but says that it listens on every address."""

    def getsockname(self):
        return "0.0.0.0", super().getsockname()[1]


@pytest.fixture
async def serve(site):
    async with AsyncExitStack() as stack:

        async def serve(address="127.0.0.1", public_url=None, trusted=()):
            host = replace(site.host, public_url=public_url)
            server = await stack.enter_async_context(listening(host, address, 0, trusted=trusted))
            return server.sockets[0].getsockname()[1]

        site.store.begin_serving = lambda: None
        yield serve


async def reads_metrics(port, headers=None):
    async with httpx.AsyncClient(trust_env=False, verify=False) as http:
        status = (await http.get(f"http://127.0.0.1:{port}/metrics", headers=headers)).status_code
    return {200: True, 403: False}[status]


async def test_a_local_server_trusts_its_own_machine(serve):
    port = await serve()
    for name in ("127.0.0.1", "localhost", "[::1]"):
        assert await reads_metrics(port, {"Host": f"{name}:{port}"})


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "tunnel.example.org:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Host": "localhost"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-For": "192.168.1.20"},
        {"X-Real-IP": "203.0.113.7"},
        {"Forwarded": "for=203.0.113.7"},
    ],
)
async def test_a_local_server_does_not_trust_what_comes_through_a_tunnel_or_a_proxy(serve, headers):
    port = await serve()
    assert not await reads_metrics(port, {name: value.format(port=port) for name, value in headers.items()})


async def test_a_server_with_a_public_url_trusts_only_what_is_named(serve):
    assert not await reads_metrics(await serve(public_url=PUBLIC))
    assert not await reads_metrics(await serve(public_url=PUBLIC, trusted=["192.0.2.1"]))
    port = await serve(public_url=PUBLIC, trusted=["127.0.0.1"])
    assert await reads_metrics(port)
    assert not await reads_metrics(port, {"X-Forwarded-For": "10.0.0.7"})


async def test_a_server_that_listens_beyond_loopback_trusts_nobody(serve):
    listener = BoundToAll()
    listener.bind(("127.0.0.1", 0))
    assert not await reads_metrics(await serve(listener))


@pytest.mark.parametrize("public_url", [PUBLIC, None])
async def test_those_behind_an_unnamed_tunnel_are_one_client_whatever_they_claim(serve, monkeypatch, public_url):
    monkeypatch.setattr(limits, "MAX_CLIENT_SOCKETS", 1)
    url = f"ws://127.0.0.1:{await serve(public_url=public_url)}/ws"
    async with connect(url, proxy=None, additional_headers={"X-Forwarded-For": "203.0.113.7"}):
        with pytest.raises(InvalidStatus, match="429"):
            await connect(url, proxy=None, additional_headers={"X-Forwarded-For": "203.0.113.8"})


@pytest.mark.parametrize("peer", ["127.0.0.1", "10.1.2.3", "172.17.0.1", "192.168.1.20", "fd00::5", "::1"])
def test_no_private_network_is_trusted_unless_it_is_named(peer):
    visitors = Visitors(Access.parse())
    assert visitors.at_first(peer)
    assert visitors.behind(peer, 8000, Headers(Host="localhost:8000"))


def test_only_loopback_keeps_a_server_local():
    assert all(map(is_loopback, ("localhost", "127.0.0.2", "::1")))
    assert not any(map(is_loopback, ("", "0.0.0.0", "::", "192.168.1.20", "localhost.example.org")))
