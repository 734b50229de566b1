from projections.replay.replay import Replay
from server.services.replays.replay_cache import CachedReplay, ReplayCache


def test_what_was_used_longest_ago_makes_room_and_the_newest_stays_however_large():
    cache = ReplayCache(10)
    for key in "abc":
        cache.put(key, CachedReplay(Replay(), size=3))
    grown = cache.get("a")
    grown.size = 6
    cache.put("a", grown)
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]
    cache.put("d", CachedReplay(Replay(), size=99))
    assert [key for key in "abcd" if cache.get(key)] == ["d"]
