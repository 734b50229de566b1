import pytest

from tests.server.services.judging.judged_table import JudgedTable


@pytest.fixture
def judged(site, monkeypatch):
    return JudgedTable(site, monkeypatch)
