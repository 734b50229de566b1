import asyncio

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus


@pytest.fixture
async def http(site):
    async with httpx.AsyncClient(base_url=f"http://{site.address}", trust_env=False, verify=False) as client:
        yield client


async def test_the_port_serves_the_client_and_its_health(http):
    page = await http.get("/?from=a-link")
    assert (page.status_code, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert (await http.get("/healthz")).status_code == 200
    assert (await http.post("/healthz")).status_code == 405


@pytest.mark.parametrize("path", ["/../net/http.py", "/%2e%2e/home.py", "/../web/index.html", "//index.html", "/\\"])
async def test_no_path_leaves_the_clients_folder(site, path):
    reader, writer = await asyncio.open_connection(*site.address.split(":"))
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {site.address}\r\n\r\n".encode())
    assert b" 404 " in await reader.readline()
    writer.close()


async def test_only_the_servers_own_pages_and_named_origins_open_the_socket(site):
    for origin in (None, f"http://{site.address}", "https://friend.test"):
        async with connect(site.url, origin=origin, proxy=None) as socket:
            assert "welcome" in await socket.recv()
    for origin in ("https://stranger.test", "null", "http://127.0.0.1:1", f"http://{site.address}.stranger.test"):
        with pytest.raises(InvalidStatus, match="403"):
            await connect(site.url, origin=origin, proxy=None)


async def test_the_archive_is_for_the_players_once_the_match_is_over(site, http):
    players, (outsider, _) = await site.begun(), await site.begun()
    ann = players[0]

    async def status(token, game=ann.status.game):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return (await http.get(f"/games/{game}.tape", headers=headers)).status_code

    assert await status(ann.seated.token) == 403
    await ann.concede()
    await site.play(players)
    assert await status(ann.seated.token) == 200
    assert [await status(None), await status(outsider.seated.token)] == [401, 401]
    assert await status(ann.seated.token, f"{ann.seated.table}-2") == 404
    assert (await site.spectator(ann)).status.games[0].archive is None
