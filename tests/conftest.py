import gc
import os

import pytest

pytest.register_assert_rewrite("tests.story")

from tests.postgres import postgres, postgres_url  # noqa: E402, F401
from tests.story import Table  # noqa: E402


@pytest.fixture
def table():
    """A game from a position. Every answer that a test gives must have been asked for by its end."""
    table = Table()
    yield table
    assert [player.answers for player in table.players if player.answers] == []


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would go through every module and test.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so nothing has a reason to be skipped there."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
