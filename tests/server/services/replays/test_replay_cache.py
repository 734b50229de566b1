from projections.replay.replay import Replay
from server.services.replays.replay_cache import CachedReplay, ReplayCache


def test_what_was_used_longest_ago_makes_room_and_the_newest_stays_however_large():
    rack = ReplayCache(10)
    for key in "abc":
        rack.put(key, CachedReplay(Replay(), size=3))
    grown = rack.get("a")
    grown.size = 6
    rack.put("a", grown)
    assert [key for key in "abc" if rack.get(key)] == ["a", "c"]
    rack.put("d", CachedReplay(Replay(), size=99))
    assert [key for key in "abcd" if rack.get(key)] == ["d"]
