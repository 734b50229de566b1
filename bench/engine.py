"""The rules and the fold, in this process."""

import time
from collections.abc import Sequence
from itertools import count, takewhile
from random import Random

from domain.state.fold import replay
from server.bots.policy import Policy
from server.bots.random_policy import RandomPolicy
from server.contenders import Contender
from server.simulation import begin, play_out, simulate

Lineups = Sequence[Sequence[Contender]]


def _fail(report: str) -> None:
    raise RuntimeError(report)


def playouts(lineups: Lineups, seconds: float) -> dict[str, float]:
    """What `tapedeck simulate` does, after one game of each lineup has compiled its cards."""
    simulate(lineups, range(len(lineups)), -len(lineups), Policy.RANDOM, None, _fail)
    end = time.process_time() + seconds
    # Whole rounds only, so that every lineup weighs the same.
    games = takewhile(lambda index: index % len(lineups) or time.process_time() < end, count())
    summary = simulate(lineups, games, 0, Policy.RANDOM, None, _fail)
    return {
        "games": summary.games,
        "turns_per_cpu_second": summary.turns / summary.cpu_seconds,
        "decisions_per_cpu_second": summary.decisions / summary.cpu_seconds,
        "events_per_turn": summary.events / summary.turns,
    }


def folding(lineups: Lineups, seconds: float) -> dict[str, float]:
    """Folds finished games: from events in memory, and from their stored JSON."""
    tapes = []
    for seed, lineup in enumerate(lineups):
        recording = begin(lineup, seed)
        play_out(recording, [RandomPolicy(Random(seed))] * len(lineup))
        tapes.append(recording.tape())
    events, decoding, folding = 0, 0.0, 0.0
    while decoding + folding < seconds:
        for tape in tapes:
            began = time.process_time()
            log = [event for move in tape.moves() for event in move.events]
            decoded = time.process_time()
            replay(log)
            decoding, folding = decoding + decoded - began, folding + time.process_time() - decoded
            events += len(log)
    return {
        "events_folded_per_second": events / folding,
        "events_decoded_and_folded_per_second": events / (decoding + folding),
    }
