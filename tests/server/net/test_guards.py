"""The limits on a socket and on a client. A stranger is played by naming an address as a proxy would."""

import asyncio
import logging
import socket
from contextlib import AsyncExitStack
from types import SimpleNamespace

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed, InvalidStatus

from server.client import Client
from server.net import limits
from server.net.limits import Rate
from server.net.port import open_port
from server.net.visitors import Access, Visitors
from server.protocol.frames import Error
from server.protocol.lobby import (
    CheckDeck,
    DeckChecked,
    Decks,
    DeckText,
    Identify,
    ListDecks,
    ReadDeck,
    SavedDeck,
    SaveDeck,
)
from server.protocol.table import Join, SeatPlan
from server.rooms.rooms import Rooms
from server.services import deck_checker
from server.services.host import in_lobby
from server.system.errors import Unusable
from server.system.rejections import ErrorCode, Rejected
from server.work.accounts import payer
from server.work.worker import Worker

STRANGER, ANOTHER = "203.0.113.7", "198.51.100.9"
PROXIES = ("127.0.0.0/8", "::1", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr("server.net.session._LONGEST_REST", 0)
    return clock


@pytest.fixture
async def visit(site, monkeypatch):
    monkeypatch.setattr("server.net.app.Access", SimpleNamespace(parse=lambda *_, **__: Access.parse(trusted=PROXIES)))
    await site.restart()
    async with AsyncExitStack() as stack:

        async def visit(address):
            client = Client()
            headers = {"X-Forwarded-For": address}
            client.socket = await connect(site.url, additional_headers=headers, proxy=None, max_size=None)
            stack.callback(client.socket.transport.abort)
            return client

        yield visit


async def served(client):
    """How many requests are answered before one is turned down for its rate."""
    for count in range(1000):
        await client.send(ListDecks())
        try:
            await client.expect(Decks)
        except Rejected as rejection:
            if rejection.code is not ErrorCode.RATE_LIMITED:
                raise
            return count
    return None


@pytest.mark.parametrize(
    ("hops", "client"),
    [
        (["127.0.0.1"], None),
        (["::1"], None),
        (["::ffff:192.168.1.20"], None),
        (["10.1.2.3", "172.17.0.1"], None),
        ([STRANGER], STRANGER),
        ([f"::ffff:{STRANGER}"], STRANGER),
        ([f" {STRANGER}:4711", "10.0.0.2"], STRANGER),
        (["127.0.0.1", STRANGER], STRANGER),
        ([ANOTHER, STRANGER, "10.0.0.2"], STRANGER),
        (["2001:db8:1:2ff::5"], "2001:db8:1:200::/56"),
        (["[2001:db8:1:200::1]:4711"], "2001:db8:1:200::/56"),
        (["127.0.0.1", "<b>"], "unknown"),
    ],
)
def test_a_client_is_the_nearest_address_that_is_not_trusted(hops, client):
    visitor = Visitors(Access.parse(trusted=PROXIES)).find(hops)
    assert (visitor and visitor.address) == client


def test_only_named_networks_are_trusted():
    visitors = Visitors(Access.parse(trusted=["203.0.113.0/24"]))
    assert (visitors.find([STRANGER]), visitors.find(["10.0.0.1"]).address) == (None, "10.0.0.1")
    with pytest.raises(Unusable, match="--trust"):
        Access.parse(trusted=["my proxy"])


def test_only_so_many_clients_are_remembered(monkeypatch):
    monkeypatch.setattr(limits, "MAX_REMEMBERED_CLIENTS", 2)
    find = Visitors(Access.parse()).find
    first, second, _, _ = find([STRANGER]), find([ANOTHER]), find([STRANGER]), find(["192.0.2.1"])
    assert find([STRANGER]) is first
    assert find([ANOTHER]) is not second


async def test_a_sockets_flood_is_refused_until_its_allowance_returns(site, clock):
    client = await site.visitor()
    assert await served(client) == limits.SOCKET_POINTS.saved // ListDecks.cost
    clock.now += 0.1
    assert await served(client) == limits.SOCKET_POINTS.amount // 10 // ListDecks.cost


@pytest.mark.parametrize("limit", ["CLIENT_POINTS", "CLIENT_DAILY_POINTS"])
async def test_a_clients_sockets_share_an_allowance_that_leaving_does_not_refill(
    site, visit, clock, monkeypatch, limit
):
    monkeypatch.setattr(limits, limit, Rate(1, per_seconds=1, saved=2 * limits.SOCKET_COST + 5 * ListDecks.cost))
    first, second = await visit(STRANGER), await visit(STRANGER)
    assert (await served(first), await served(second)) == (5, 0)
    await first.socket.close()
    await second.socket.close()
    with pytest.raises(InvalidStatus, match="429"):
        await visit(STRANGER)
    assert await served(await visit(ANOTHER)) > 0
    assert await served(await site.visitor()) > 5


async def test_requests_that_one_address_sends_together_leave_the_loop_to_others_in_between(site, visit, monkeypatch):
    order, list_decks = [], in_lobby.by_request[ListDecks]

    async def noted(*arguments):
        order.append("request")
        await list_decks(*arguments)

    monkeypatch.setitem(in_lobby.by_request, ListDecks, noted)
    crowd = [await visit(STRANGER) for _ in range(10)]
    for client in crowd:
        await client.send(ListDecks())
    while order.count("request") < len(crowd):
        order.append("table")
        await asyncio.sleep(0)
    assert "request request" not in " ".join(order)


async def test_a_clients_long_input_is_parsed_in_pieces_and_in_order(site, visit, monkeypatch):
    sizes, parse = [], ServerConnection.data_received
    monkeypatch.setattr(
        ServerConnection, "data_received", lambda own, data: sizes.append(len(data)) or parse(own, data)
    )
    client = await visit(STRANGER)
    await client.send(Identify())
    texts = [letter * length for letter, length in zip("abcde", (200_000, 1, 9000, 1, 100_000), strict=True)]
    for text in texts:
        await client.send(SaveDeck("deck", "A deck", text))
        await client.send(ReadDeck("deck"))
    assert [(await client.expect(SavedDeck)).text for _ in texts] == texts
    assert max(sizes) <= limits.CLIENT_BYTES_AT_ONCE.saved


async def test_the_deck_checks_of_one_address_use_up_its_own_quota_alone(site, visit, monkeypatch):
    monkeypatch.setattr(deck_checker, "MAX_WAITING", 2)
    await site.restart()
    crowd, another = [await visit(STRANGER) for _ in range(3)], await visit(ANOTHER)
    tables = [await client.create_table(SeatPlan(), SeatPlan()) for client in (crowd[2], another)]
    deck, may_go_on, run = DeckText("40 Plains"), asyncio.Event(), Worker.run
    waiting = asyncio.Queue()

    async def held(*arguments):
        waiting.put_nowait(payer().client)
        await may_go_on.wait()
        return await run(*arguments)

    monkeypatch.setattr(Worker, "run", held)
    for client in crowd[:2]:
        await client.send(CheckDeck(deck))
        busy = await waiting.get()
    with pytest.raises(Rejected, match="already has 2 deck checks"):
        await crowd[2].take_seat(tables[0], "Ann", deck)
    seating = asyncio.create_task(another.take_seat(tables[1], "Bob", deck))
    assert await waiting.get() is not busy
    may_go_on.set()
    await seating
    assert another.status.you == 0


async def test_an_address_pays_for_the_time_that_its_deck_check_took(site, visit, clock, monkeypatch):
    monkeypatch.setattr(CheckDeck, "cost", 0)
    monkeypatch.setattr(limits, "CLIENT_POINTS", Rate(1, per_seconds=1, saved=limits.SOCKET_COST + 1))
    client = await visit(STRANGER)
    await client.send(CheckDeck(DeckText("40 Plains")))
    await client.expect(DeckChecked)
    assert await served(client) == 0


async def test_a_client_may_create_only_so_many_tables(site, visit, clock, monkeypatch, caplog):
    monkeypatch.setattr(limits, "CLIENT_CREATIONS", Rate(1, per_seconds=60, saved=2))
    stranger, local = await visit(STRANGER), await site.visitor()
    for client in (stranger, stranger, local, local, local):
        await client.create_table(SeatPlan(), SeatPlan())
    before = site.records()
    for _ in range(2):
        with pytest.raises(Rejected, match="try again in 60 s"):
            await (await visit(STRANGER)).create_table(SeatPlan(), SeatPlan())
    assert site.records() == before
    assert [record.client for record in caplog.records if record.levelno >= logging.WARNING] == [STRANGER]
    clock.now += 60
    await stranger.create_table(SeatPlan(), SeatPlan())


async def test_a_client_may_have_only_so_many_sockets_but_the_hosts_own_machine_any_number(site, visit, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CLIENT_SOCKETS", 2)
    first, _ = await visit(STRANGER), await visit(STRANGER)
    for claim in (STRANGER, f"127.0.0.1, {STRANGER}"):
        with pytest.raises(InvalidStatus, match="429"):
            await visit(claim)
    for _ in range(3):
        await site.visitor()
    await first.socket.close()
    await visit(STRANGER)


async def test_an_untrusted_peer_cannot_name_another_address_or_hoard_silent_connections(site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CLIENT_CONNECTIONS", 2)
    async with open_port(
        site.host,
        Rooms(site.store, site.host.committer, []),
        Access.parse(trusted=["192.0.2.1"]),
        host="127.0.0.1",
        port=0,
    ) as server:
        address = server.sockets[0].getsockname()
        async with httpx.AsyncClient(trust_env=False, verify=False) as http:
            url = f"http://127.0.0.1:{address[1]}/metrics"
            assert (await http.get(url, headers={"X-Forwarded-For": "192.0.2.1"})).status_code == 403
        streams = [await asyncio.open_connection(*address) for _ in range(3)]
        assert await streams[-1][0].read() == b""
        assert not streams[0][0].at_eof()
        for _, writer in streams:
            writer.close()


async def test_a_full_server_says_so_and_still_answers_health_checks(site, monkeypatch):
    monkeypatch.setattr("server.net.http.most_descriptors", lambda: 129)
    await site.restart()
    await site.visitor()
    with pytest.raises(InvalidStatus, match="503"):
        await site.visitor()
    async with httpx.AsyncClient(trust_env=False, verify=False) as http:
        assert (await http.get(f"http://{site.address}/healthz")).status_code == 200


async def test_an_oversized_frame_closes_the_socket(site):
    client = await site.visitor()
    await client.socket.send(" " * (limits.MAX_FRAME + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        await client.expect(Error)


@pytest.mark.parametrize("frame", [b"\x89\x80\0\0\0\0", b"\x00\x80\0\0\0\0"], ids=["pings", "empty fragments"])
async def test_a_flood_of_frames_that_are_no_requests_closes_the_socket(site, clock, frame):
    client = await site.visitor()
    first_fragment = b"\x01\x80\0\0\0\0"
    client.socket.transport.write(first_fragment + frame * limits.SOCKET_FRAMES.saved)
    with pytest.raises(ConnectionClosed, match="too many frames"):
        await client.expect(Error)


async def test_an_error_does_not_quote_a_long_request_whole(site):
    client = await site.visitor()
    await client.socket.send('{"type":"' + "x" * 500_000 + '"}')
    assert len((await client.expect(Error)).message) <= 2000


async def test_a_snapshot_may_be_longer_than_what_a_client_may_leave_unread(site, visit, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNREAD", 2000)
    others = set(site.server.connections)
    slow = await visit(STRANGER)
    (connection,) = set(site.server.connections) - others
    connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    slow.socket.transport.pause_reading()
    for frame in (b"x" * 2**22, b"x" * 100):
        connection.send_now(frame)
    assert not connection.transport.is_closing()
    for _ in range(2):
        connection.send_now(b"x" * 2**22)
    assert connection.transport.is_closing()


@pytest.mark.parametrize("limit", ["MAX_UNREAD", "MAX_CLIENT_UNREAD"])
async def test_a_client_that_never_reads_is_dropped_and_the_game_goes_on(site, visit, monkeypatch, limit):
    monkeypatch.setattr(limits, "MAX_UNREAD", 2**40)
    monkeypatch.setattr(limits, limit, 2**16)
    players = await site.begun()
    await site.play(players, 6)
    others = set(site.server.connections)
    deaf = await visit(STRANGER)
    (connection,) = set(site.server.connections) - others
    connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    deaf.socket.transport.pause_reading()
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        while True:
            await deaf.send(Join(players[0].seated.table))
            await asyncio.sleep(0.005)
    await site.play(players, 7)
    assert len(site.server.connections) == 2
