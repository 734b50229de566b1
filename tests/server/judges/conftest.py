import pytest

from tests.server.judges.court import Court


@pytest.fixture
def court(site, monkeypatch):
    return Court(site, monkeypatch)
