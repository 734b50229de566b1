import pytest

from server.protocol.lobby import Identified, Identify
from tests.server.net.conftest import site  # noqa: F401


@pytest.fixture
def player(site):  # noqa: F811
    """A client that has identified itself, with that key or as somebody new."""

    async def player(key=None):
        client = await site.visitor()
        await client.send(Identify(key))
        client.key = (await client.expect(Identified)).key or key
        return client

    return player
