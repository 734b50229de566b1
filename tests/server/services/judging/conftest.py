import pytest

from tests.server.services.judging.court import Court


@pytest.fixture
def court(site, monkeypatch):
    return Court(site, monkeypatch)
