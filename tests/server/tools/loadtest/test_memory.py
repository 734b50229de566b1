import pytest

from projections.view import HistoryLine, Topic
from projections.viewer import NO_CHANGE
from server.protocol.table import Update
from server.tools.loadtest.memory import Memory


def lines(texts):
    return [HistoryLine(1, 1, next(iter(Topic)), (text,)) for text in texts]


@pytest.mark.parametrize(
    ("history", "head", "lost"),
    [
        ("sab", "quiet", set()),
        ("sabc", "ahead", set()),
        ("sab", "b", {"quiet"}),
        ("sa", "a", {"b", "quiet"}),
        ("saxy", "forked", {"b", "quiet"}),
        ("", "", {"start", "a", "b", "quiet"}),
    ],
)
def test_a_snapshot_must_hold_every_update_that_came_before_it(history, head, lost):
    memory = Memory()
    memory.compare(lines("s"), "start")
    for told, texts in [("a", "a"), ("b", "b"), ("quiet", ""), ("quiet", "")]:
        memory.note(Update(1, NO_CHANGE, told, tuple(lines(texts))))
    memory.compare(lines(history), head)
    assert memory.lost == lost
