from random import Random

import pytest
from msgspec.json import encode

from projections.viewer import Viewer
from server.bots.random_policy import RandomPolicy
from server.protocol.table import Snapshot
from server.tools.simulation import begin, lineups, play_out
from server.work.long_json import TooLong, encode_in_parts


def test_moves_and_snapshots_come_out_as_from_one_call():
    recording, viewer = begin(lineups([])[0], seed=1), Viewer(0)
    play_out(recording, [RandomPolicy(Random(seat)) for seat in (0, 1)])
    viewer.advance(recording.engine.state)
    for value in (*recording.moves, Snapshot(viewer.moment, viewer.view, viewer.history, "", None, None, None)):
        assert encode_in_parts(value) == encode(value)


def test_a_small_value_whose_json_is_huge_is_refused_before_it_is_written():
    value = [["x" * 1000]]
    for _ in range(40):
        value = [value, value]
    with pytest.raises(TooLong):
        encode_in_parts(value, 10**6)
