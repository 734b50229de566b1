from itertools import permutations
from random import Random

from server.services.finding.pairing import Waiting, grouping
from server.work.slices import at_once


def groups(*queue, seats=2):
    return sorted("".join(sorted(group)) for group in at_once(grouping(queue, seats)))


def test_whoever_has_waited_longest_gets_the_nearest_in_rating():
    assert groups(Waiting(1500, "a", 9), Waiting(1560, "b", 1), Waiting(1480, "c", 0), Waiting(1561, "d", 0)) == [
        "ac",
        "bd",
    ]


def test_the_reach_widens_with_the_wait_of_both():
    assert groups(Waiting(1500, "a", 19), Waiting(1800, "b", 19)) == []
    assert groups(Waiting(1500, "a", 600), Waiting(1800, "b", 19)) == []
    assert groups(Waiting(1500, "a", 20), Waiting(1800, "b", 20)) == ["ab"]
    assert groups(Waiting(0, "a", 60), Waiting(3000, "b", 60)) == ["ab"]


def test_a_block_either_way_keeps_two_apart_and_not_from_others():
    for seconds in 0, 9:
        queue = Waiting(1500, "a", 5, frozenset("b")), Waiting(1500, "b", seconds)
        assert groups(*queue) == []
        assert groups(*queue, Waiting(1550, "c", 0)) == (["bc"] if seconds else ["ac"])


def test_in_random_queues_nobody_is_seated_twice_or_with_somebody_whom_they_do_not_accept():
    random, names = Random(0), [chr(0x100 + at) for at in range(60)]
    for seats in 2, 3, 4, 6:
        queue = {
            name: Waiting(random.randrange(1000, 2000), name, random.randrange(70), frozenset(random.sample(names, 5)))
            for name in names
        }
        made = groups(*queue.values(), seats=seats)
        assert len(made) > 3
        assert len(set("".join(made))) == len(made) * seats
        assert all(queue[one].accepts(queue[other]) for group in made for one, other in permutations(group, 2))
