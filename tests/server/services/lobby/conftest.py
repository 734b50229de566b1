import pytest

from server.protocol.lobby import Identified, Identify


@pytest.fixture
def player(site):
    """A client that has identified itself, with that key or as somebody new."""

    async def player(key=None):
        client = await site.visitor()
        await client.send(Identify(key))
        client.key = (await client.expect(Identified)).key or key
        return client

    return player
