import pytest

from tests.server.services.finding.visiting import Visitor


@pytest.fixture
async def site(site, monkeypatch):
    """Its time stands still, and it believes what the tests say of their addresses."""
    site.stop_time(monkeypatch)
    site.trusted = ["127.0.0.1"]
    await site.restart()
    return site


@pytest.fixture
def arrive(site):
    async def arrive(*names, **how):
        return [await Visitor.arrive(site, name, **how) for name in names]

    return arrive
