import asyncio

from server.protocol.players import ErasePlayer, PlayerErased
from tests.server.services.people import ask, person


async def test_an_erasure_is_confirmed_even_if_its_sign_out_is_noticed_first(site, monkeypatch):
    ann, commit, noticed = await person(site), site.host.committer.commit, site.host.revocations

    async def slow_to_return(*aggregates):
        await commit(*aggregates)
        while site.host.revocations == noticed:
            await asyncio.sleep(0.02)

    monkeypatch.setattr(site.host.committer, "commit", slow_to_return)
    assert await ask(ann, ErasePlayer(ann.id), PlayerErased) == PlayerErased()
    await ann.socket.wait_closed()
