import asyncio
import os
import re

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from server.model.identity import draw_key
from server.net import static
from server.net.joining import joined_modules
from server.protocol.lobby import Identify
from server.protocol.table import SeatPlan, Snapshot, Update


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


@pytest.mark.parametrize(
    "path", ["/../net/http.py", "/%2e%2e/home.py", "/../web/index.html", "//index.html", "/\\", "/v/1/../../home.py"]
)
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


async def test_the_page_names_one_script_and_one_style_sheet_under_paths_that_can_be_kept_for_ever(http):
    page = await http.get("/")
    paths = re.findall(r'(?:href|src)="(v/[^"]+)"', page.text)
    assert [path.split("/", 2)[2] for path in paths] == ["icon.svg", "icon-192.png", "css/all.css", "js/all.js"]
    assert (await http.get(f"/{paths[2]}")).content.startswith((static.WEB / "css/base.css").read_bytes())
    for path in paths:
        file = await http.get(f"/{path}")
        assert (file.headers["Content-Encoding"], "immutable" in file.headers["Cache-Control"]) == ("gzip", True)
    for path in ("/", "/js/dom.js", "/v/0/js/dom.js"):
        assert (await http.get(path)).headers["Cache-Control"] == "no-cache"
    assert (await http.get("/", headers={"If-None-Match": page.headers["ETag"]})).status_code == 304
    assert (await http.get("/", headers={"Accept-Encoding": "gzip;q=0"})).headers.get("Content-Encoding") is None


def test_a_change_to_any_module_gives_new_paths(tmp_path, monkeypatch):
    monkeypatch.setattr(static, "RESCAN_SECONDS", 0)
    (tmp_path / "index.html").write_text('<head><script type="module" src="a.js"></script></head>')
    (tmp_path / "a.js").write_text('import {\n  b as one,\n} from "./b.js";\nimport * as all from "./b.js";\n')
    (tmp_path / "b.js").write_text("export const b = 1;\n")
    files = static.StaticFiles(tmp_path)
    before = files.find("/")[0].body
    (tmp_path / "b.js").write_text("export const b = 2;\nexport class C {}\n")
    os.utime(tmp_path / "b.js", (1, 1))
    assert files.find("/")[0].body != before
    assert " ".join(files.find("/js/all.js")[0].body.decode().split()) == (
        'const $modules = {}; $modules["b.js"] = (() => { const b = 2; class C {} return { b, C }; })(); '
        '$modules["a.js"] = (() => { const { b: one, } = $modules["b.js"]; const all = $modules["b.js"]; '
        "return { }; })();"
    )


def test_modules_that_import_each_other_are_named():
    sources = {"a.js": 'import { b } from "./b.js";', "b.js": 'import { a } from "./a.js";'}
    with pytest.raises(ValueError, match=r"a\.js -> b\.js -> a\.js"):
        joined_modules("a.js", sources.__getitem__)


async def test_health_follows_the_store(site, http, monkeypatch):
    monkeypatch.setattr(site.host.outage, "since", 1)
    assert (await http.get("/healthz")).status_code == 503


async def test_metrics_count_the_moves_and_are_for_the_host_alone(site, http):
    async def answers():
        found = re.search(r'request_seconds_count{type="answer"} (\S+)', (await http.get("/metrics")).text)
        return float(found[1]) if found else 0

    asked, _ = await site.duel()
    before = await answers()
    await asked.answer(asked.prompt.number, asked.prompt.default)
    await asked.expect(Update)
    assert await answers() == before + 1
    assert (await http.get("/metrics", headers={"X-Forwarded-For": "203.0.113.7"})).status_code == 403


async def test_a_players_key_fetches_the_archive_on_a_device_without_the_seats_token(site, http):
    ann, key = await site.visitor(), draw_key()
    await ann.send(Identify(key))
    await ann.take_seat(await ann.create_table(SeatPlan(), SeatPlan(bot=True)), "Ann", site.decks[0])
    await ann.expect(Snapshot)
    await ann.concede()
    await site.play([ann])
    for given, status in ((key, 200), (draw_key(), 401)):
        reply = await http.get(f"/games/{ann.status.game}.tape", headers={"Authorization": f"Bearer {given}"})
        assert reply.status_code == status
