import json
import signal

import pytest

from bench.interruptions.schedule import DRAFT, DUEL, TOURNAMENT, Pod, Programme
from bench.interruptions.sightings import Kind
from bench.kills import kills
from domain.limited.draft import DraftRules


def under_load(tapedeck, server, games=4):
    """A load test, once it has made some moves. The rate keeps it from ending before its fault."""
    load = tapedeck.start("loadtest", server.url, "--games", games, "--rate", 200, "--json")
    server.wait_for(lambda: answers(server) > 0)
    return load


def answers(server):
    return server.metric("tapedeck_request_seconds_count", type="answer")


async def test_kills_at_random_moments_lose_no_move_pick_pairing_or_result(tapedeck):
    alone = Pod(1, DraftRules(seats=2, packs=2, best_of=1), opened_together=1)
    figures = await kills(tapedeck, 3, Programme(duels=1, entrants=2, pods=(alone,)))
    assert figures["kills"] == 3 <= figures["reconnections"]
    for kind in Kind:
        assert figures[f"{kind} seen"] > figures[f"{kind} lost"] == 0
    for kind in DUEL, TOURNAMENT, DRAFT:
        assert figures[f"{kind} finished and audited"] == figures[f"{kind} begun"]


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
