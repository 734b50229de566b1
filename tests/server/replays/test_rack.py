from projections.reel import Reel
from server.replays.rack import Footage, Rack


def test_what_was_used_longest_ago_makes_room_and_the_newest_stays_however_large():
    rack = Rack(10)
    for key in "abc":
        rack.put(key, Footage(Reel(), size=3))
    grown = rack.get("a")
    grown.size = 6
    rack.put("a", grown)
    assert [key for key in "abc" if rack.get(key)] == ["a", "c"]
    rack.put("d", Footage(Reel(), size=99))
    assert [key for key in "abcd" if rack.get(key)] == ["d"]
