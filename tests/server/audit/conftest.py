from random import Random

import pytest

from server.bots.random_policy import RandomPolicy
from server.tools.simulation import begin, lineups, play_out
from tests.server.services.judging.judged_table import JudgedTable


@pytest.fixture(scope="session")
def played():
    recording = begin(lineups(())[0], seed=1)
    play_out(recording, [RandomPolicy(Random(1))] * 2)
    return recording


@pytest.fixture
def judged(site, monkeypatch):
    return JudgedTable(site, monkeypatch)
