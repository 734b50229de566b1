"""Whatever a client sends is carried out or refused with a typed error, and harms no table."""

import asyncio
import json
import logging
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from server.net import limits
from server.net.session import read_request
from server.protocol.frames import Error, Request
from server.protocol.messages import AnyRequest
from server.system.rejections import ErrorCode, Rejected
from tests.fuzz.values import damaged, shaped_like, tries

REQUESTS = shaped_like(AnyRequest, ["TABLE", "TOKEN", "DECK", "Ann", "Shock", "4 Shock\n40 Mountain", ""])
LAST = '{"type":"the last"}'


@tries(200)
@given(st.binary() | REQUESTS.map(json.dumps).map(json.loads).flatmap(damaged).map(json.dumps).map(str.encode))
def test_a_frame_is_a_request_or_malformed(frame):
    with suppress(Rejected):
        assert isinstance(read_request(frame), Request)


async def errors_after(client, frame):
    """Requests are handled in order, so all that one brings about comes before the refusal of the next."""
    errors = []
    await client.socket.send(frame)
    await client.socket.send(LAST)
    while "the last" not in (reply := json.loads(await client.socket.recv())).get("message", ""):
        if reply["type"] == Error.__struct_config__.tag:
            errors.append(ErrorCode(reply["code"]))
    return errors


@pytest.mark.parametrize("over", [False, True], ids=["in a game", "after it"])
async def test_well_formed_requests_with_any_values(site, monkeypatch, caplog, over):
    monkeypatch.setattr(limits, "SOCKET_POINTS", limits.Rate(10**9, 1, 10**9))

    async def send(requests):
        players = await site.begun()
        await site.play(players, 2)
        if over:
            await players[0].concede()
            await site.play(players)
        for seat, request in requests:
            names = {"TABLE": players[0].seated.table, "TOKEN": players[seat].seated.token, "DECK": site.decks[0]}
            frame = json.dumps(request)
            for name, value in names.items():
                frame = frame.replace(name, value)
            assert not {ErrorCode.UNAVAILABLE, ErrorCode.ENGINE_FAULT} & {*await errors_after(players[seat], frame)}
        for player in players:
            player.socket.transport.abort()

    @settings(tries(12), phases=[Phase.generate])
    @given(st.lists(st.tuples(st.integers(0, 1), REQUESTS), min_size=12, max_size=20))
    def fuzz(requests):
        caplog.clear()
        asyncio.run_coroutine_threadsafe(send(requests), loop).result(timeout=120)
        assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []

    loop = asyncio.get_running_loop()
    await asyncio.to_thread(fuzz)
