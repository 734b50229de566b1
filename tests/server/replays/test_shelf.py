from projections.reel import Reel
from server.replays.shelf import Footage, Shelf


def test_what_was_used_longest_ago_makes_room_and_the_newest_stays_however_large():
    shelf = Shelf(10)
    for key in "abc":
        shelf.put(key, Footage(Reel(), size=3))
    grown = shelf.get("a")
    grown.size = 6
    shelf.put("a", grown)
    assert [key for key in "abc" if shelf.get(key)] == ["a", "c"]
    shelf.put("d", Footage(Reel(), size=99))
    assert [key for key in "abcd" if shelf.get(key)] == ["d"]
