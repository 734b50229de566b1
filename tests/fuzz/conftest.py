import signal

import pytest

from tests.fuzz.values import EFFORT


@pytest.fixture(autouse=True)
def _no_hang():
    """A parser that hangs fails its test with a traceback, and does not stop the whole run."""

    def hung(*_):
        pytest.fail("this seems to hang")

    before = signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, 60 + 3 * EFFORT, 5)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, before)
