import pytest

from tests.server.services.tournaments.playing import Hall


@pytest.fixture
async def hall(site, monkeypatch):
    site.stop_time(monkeypatch)
    return Hall(site)
