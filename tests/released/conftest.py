from contextlib import ExitStack
from functools import cache
from types import SimpleNamespace

import pytest

from bench.processes import Tapedeck
from tests.released.readings import Commands, Visitors


@pytest.fixture(scope="module")
def upgraded(request, tmp_path_factory):
    """Gives today's server and command line on a copy of a pinned store. A module's tests share the copy."""

    @cache
    def upgrade(store):
        home = tmp_path_factory.mktemp("home")
        db = store.unpack(home, lambda: request.getfixturevalue("postgres"))
        server = servers.enter_context(Tapedeck(home, "tests.quick_bots").serving("--db", db))
        return SimpleNamespace(server=server, commands=Commands(home, db))

    with ExitStack() as servers:
        yield upgrade


@pytest.fixture
def commands(upgraded, store):
    return upgraded(store).commands


@pytest.fixture
def server(upgraded, store):
    return upgraded(store).server


@pytest.fixture
async def visitors(server):
    async with Visitors(server.url) as visitors:
        yield visitors
