"""What the end of a table's match counts as in a tournament."""

from collections.abc import Collection, Sequence

from domain.events.terms import Seat
from server.model.table_facts import MAX_GAMES, Ending, MatchEnded, Score
from server.model.tournament_facts import NamedTape
from server.tournament.matches import Outcome, Result

DECIDED_BY_GAMES = (Ending.PLAYED, Ending.ROUND_OVER)


def played_score(tapes: Sequence[NamedTape], seats: int) -> Score:
    finished = [tape.winners for tape in tapes if tape.winners is not None]
    return Score(tuple(sum(seat in winners for winners in finished) for seat in range(seats)), finished.count(()))


def is_possible(score: Score, best_of: int) -> bool:
    each_fits = all(0 <= wins <= best_of // 2 + 1 for wins in score.wins)
    return each_fits and sum(score.wins) <= best_of and 0 <= score.draws <= MAX_GAMES


def match_result(
    ended: MatchEnded, tapes: Sequence[NamedTape], absent: Collection[Seat], seats: int, best_of: int
) -> Result:
    """Whoever wins a match otherwise than by its games is given the games that they needed."""

    def outcome(seat: Seat) -> Outcome:
        if seat in ended.winners:
            return Outcome.WIN if len(ended.winners) == 1 else Outcome.DRAW
        nobody_won = not ended.winners and ended.ending not in (Ending.ALL_LOST, Ending.NO_SHOW)
        return Outcome.DRAW if nobody_won and not (seats > 2 and seat in absent) else Outcome.LOSS

    outcomes, score = tuple(map(outcome, range(seats))), ended.score or played_score(tapes, seats)
    if ended.score or ended.ending in DECIDED_BY_GAMES:
        return Result(outcomes, score.wins, score.draws)
    needed = best_of // 2 + 1
    wins = (
        needed if each is Outcome.WIN else min(won, needed - 1) for each, won in zip(outcomes, score.wins, strict=True)
    )
    return Result(outcomes, tuple(wins), score.draws)
