"""The CPU time to pair each round of a large tournament: `python -m bench.pairing [PLAYERS]`."""

import sys
import time
from random import Random

from domain.engine.randomness import Stream
from server.tournament.matches import Outcome, Result
from server.tournament.schedule import Schedule, Structure

ROUNDS = 15


def slowest_round(structure: Structure, players: int) -> float:
    schedule, rng, seconds = Schedule(structure, ROUNDS), Random(0), []
    for _ in range(ROUNDS):
        began = time.process_time()
        schedule.add(schedule.next_round(range(players), lambda round: Stream(bytes([round]))))
        seconds.append(time.process_time() - began)
        for pairing in (each for each in schedule.rounds[-1] if not each.result):
            seats = range(len(pairing.players))
            winner = None if rng.random() < 0.05 else rng.choice(seats)
            rest = Outcome.DRAW if winner is None else Outcome.LOSS
            outcomes = tuple(Outcome.WIN if seat == winner else rest for seat in seats)
            pairing.result = Result(outcomes, tuple(int(seat == winner) for seat in seats), int(winner is None))
    return max(seconds)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    for each in Structure.SWISS, Structure.PODS:
        print(f"{each}: the slowest of {ROUNDS} rounds for {count:,} players took {slowest_round(each, count):.2f} s")
