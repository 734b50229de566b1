from collections import Counter
from itertools import combinations
from random import Random

import pytest

from domain.engine.randomness import Stream
from server.tournament import swiss
from server.tournament.matches import Outcome, Result, meetings
from server.tournament.pods import pod_sizes
from server.tournament.schedule import Schedule, Structure


def streams(seed=0):
    return lambda round: Stream(f"{seed} {round}".encode())


def win(pairing, seat=0):
    seats = range(len(pairing.players))
    outcomes = tuple(Outcome.WIN if each == seat else Outcome.LOSS for each in seats)
    pairing.result = Result(outcomes, tuple(int(each == seat) for each in seats))


def play(schedule, active, rng=None, seed=0):
    """One round, which the first seat wins unless there is an `rng`."""
    schedule.add(schedule.next_round(active, streams(seed)))
    for pairing in schedule.rounds[-1]:
        if not pairing.result:
            win(pairing, rng.randrange(len(pairing.players)) if rng else 0)
    return [pairing.players for pairing in schedule.rounds[-1]]


def ranked(schedule, active):
    return [row.entrant for row in schedule.ranking(active, streams()(0))]


def every_pairing(players):
    if len(players) % 2:
        yield from ([(one,), *rest] for one in players for rest in every_pairing([p for p in players if p != one]))
    elif players:
        for other in players[1:]:
            yield from ([(players[0], other), *rest] for rest in every_pairing([p for p in players[1:] if p != other]))
    else:
        yield []


@pytest.mark.parametrize("seed", range(20))
def test_swiss_finds_the_best_of_all_pairings_through_drops_and_late_entries(seed):
    rng, schedule = Random(seed), Schedule(Structure.SWISS, 7)
    active = list(range(rng.randint(4, 8)))
    for round in range(7):
        met = meetings(schedule.rounds)
        points = {row.entrant: row.points for row in schedule.ranking(active, streams()(0))}

        def cost(groups, met=met, points=points):
            pairs, byes = [g for g in groups if len(g) == 2], [g for g in groups if len(g) == 1]
            apart = sum((points[a] - points[b]) ** 2 for a, b in pairs)
            return sum(met[g] for g in pairs), [(met[g], points[g[0]]) for g in byes], apart

        groups = play(schedule, active, rng, seed)
        assert schedule.players(round) == sorted(active)
        assert cost(groups) == min(map(cost, every_pairing(active)))
        if round == 2:
            active.remove(rng.choice(active))
        if round == 3:
            active.append(20)


def test_swiss_looks_further_than_its_reach_to_avoid_a_rematch():
    order = list(range(swiss.REACH + 8))
    met = Counter((0, other) for other in order[1:-1])
    assert swiss.pair_swiss(order, dict.fromkeys(order, 0), met, Stream(b"key"))[0] == (0, order[-1])


def test_a_large_swiss_has_one_unbeaten_player_and_no_rematch():
    schedule, active = Schedule(Structure.SWISS), range(128)
    while schedule.can_go_on(active):
        play(schedule, active, Random(1))
    assert Counter(row.points for row in schedule.ranking(active, streams()(0))) == {
        3 * wins: count for wins, count in enumerate([1, 7, 21, 35, 35, 21, 7, 1])
    }
    assert set(meetings(schedule.rounds).values()) == {1}


def test_the_stream_alone_decides_the_first_round():
    first = [play(Schedule(Structure.SWISS), range(9), seed=seed) for seed in (1, 1, 2)]
    assert first[0] == first[1] != first[2]


@pytest.mark.parametrize("players", [2, 5, 8])
def test_in_a_round_robin_everybody_meets_everybody_once(players):
    schedule, groups = Schedule(Structure.ROUND_ROBIN), []
    while schedule.can_go_on(range(players)):
        groups += play(schedule, range(players))
    byes = [[each] for each in range(players)] if players % 2 else []
    assert sorted(map(sorted, groups)) == sorted([*map(list, combinations(range(players), 2)), *byes])


def test_in_a_round_robin_those_who_would_meet_a_dropped_player_have_a_bye():
    schedule = Schedule(Structure.ROUND_ROBIN)
    (gone, met), _ = play(schedule, range(4))
    active = {*range(4)} - {gone}
    byes = [play(schedule, active)[-1] for _ in range(2)]
    assert sorted(byes) == [(each,) for each in sorted(active - {met})]


def test_the_cut_is_a_fixed_bracket_that_decides_the_top_and_gives_no_points():
    schedule, active = Schedule(Structure.SWISS, 2, cut=8), range(12)
    for _ in range(2):
        play(schedule, active)
    seed = [None, *ranked(schedule, active)]
    assert play(schedule, active) == [(seed[a], seed[9 - a]) for a in (1, 2, 3, 4)]
    win(schedule.rounds[-1][0], 1)
    assert play(schedule, active) == [(seed[4], seed[8]), (seed[2], seed[3])]
    assert play(schedule, active) == [(seed[2], seed[4])]
    assert not schedule.can_go_on(active)
    assert ranked(schedule, active) == [seed[each] for each in (2, 4, 3, 8, 1, 5, 6, 7, 9, 10, 11, 12)]
    assert schedule.ranking(active, streams()(0))[0].points == 6


def test_in_a_bracket_the_top_seeds_get_the_byes_and_a_double_loss_gives_another():
    schedule, active = Schedule(Structure.ELIMINATION), range(6)
    seed = [None, *ranked(schedule, active)]
    assert play(schedule, active) == [(seed[1],), (seed[2],), (seed[3], seed[6]), (seed[4], seed[5])]
    schedule.rounds[-1][2].result = Result((Outcome.DRAW, Outcome.DRAW), (1, 1))
    schedule.rounds[-1][3].result = Result((Outcome.LOSS, Outcome.LOSS), (0, 0))
    assert play(schedule, active) == [(seed[1],), (seed[2], seed[3])]


def test_pods_are_fours_and_threes():
    assert [pod_sizes(count) for count in (3, 5, 6, 7, 9, 12)] == [[3], [5], [3, 3], [4, 3], [3, 3, 3], [4, 4, 4]]


def test_pods_keep_apart_those_who_have_met_and_end_in_a_final():
    schedule, active = Schedule(Structure.PODS, 3, cut=4), range(39)
    for round in range(3):
        play(schedule, active, Random(round))
        assert schedule.players(round) == list(active)
    assert set(meetings(schedule.rounds).values()) == {1}
    best = tuple(ranked(schedule, active)[:4])
    assert play(schedule, active) == [best]
    assert not schedule.can_go_on(active)
