import json
import signal

import pytest

from bench.kills import kills


def under_load(tapedeck, server, games=4):
    """A load test, once it has made some moves. The rate keeps it from ending before its fault."""
    load = tapedeck.start("loadtest", server.url, "--games", games, "--rate", 200, "--json")
    server.wait_for(lambda: answers(server) > 0)
    return load


def answers(server):
    return server.metric("tapedeck_request_seconds_count", type="answer")


def test_kills_at_random_moments_lose_and_double_no_move(tapedeck):
    outcome = kills(tapedeck, count=3, games=16)
    assert (outcome["kills"], outcome["lost_moves"]) == (3, 0)
    assert outcome["finished"] == outcome["audited_ok"] == outcome["games"]
    assert outcome["reconnections"] > 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_the_server_cleanly_and_the_games_go_on_after_it(tapedeck, stop):
    with tapedeck.serving() as server, under_load(tapedeck, server) as load:
        server.process.send_signal(stop)
        assert server.process.wait() == 0
        assert {json.loads(line)["level"] for line in server.log().splitlines()} <= {"INFO"}
        server.start()
        summary = json.loads(load.communicate()[0])
    assert (load.returncode, summary["finished"], summary["lost_moves"]) == (0, 4, 0)
    assert summary["reconnections"] > 0
    tapedeck.run("audit", *summary["games"])
