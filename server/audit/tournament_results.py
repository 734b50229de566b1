"""Whether a table's result follows from its games, and those are the games that were paired."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from domain.events.game import Forfeiture
from domain.events.inputs import Answer, ByHand, Concede, Decide, Forfeit, Input, Repeat, SeatSetup, Start
from domain.events.terms import Seat
from server.audit.findings import Report
from server.audit.integrity import Envelope
from server.audit.setup import pool
from server.model.match_results import DECIDED_BY_GAMES, is_possible, match_result, played_score
from server.model.table_facts import MAX_GAMES, Ending, MatchEnded, Score
from server.model.tournament import Tournament
from server.model.tournament_facts import NamedTape, ResultReported
from server.tournament.matches import Entrant
from server.trust.rules_version import same_rules
from server.trust.tape import Corrupt, Tape, parse_move

_BY_A_JUDGE = (Ending.JUDGE, Ending.ALL_LOST, Ending.NO_RESULT)


def result_fault(tournament: Tournament, fact: ResultReported, where: str) -> str | None:
    """Why that line could not have come next in the log. Its table has been paired."""
    place, ended, best_of = tournament.places[fact.table], fact.ended, tournament.plan.settings.best_of
    seats, games = len(place.pairing.players), len(fact.tapes)
    if (earlier := tournament.reports.get(fact.table)) and (
        (earlier.tapes, earlier.absent) != (fact.tapes, fact.absent) or ended.ending not in _BY_A_JUDGE
    ):
        return f"changes the result of {where} otherwise than a judge could"
    if _decide_a_match(fact.tapes[:-1], seats, best_of):
        return f"has a game at {where} after its match was decided"
    if not _has_possible_winners(tournament, fact, seats):
        return f"gives {where} winners that its ending does not allow"
    if ended.score and not _is_an_organisers(ended.score, ended, seats, best_of):
        return f"gives {where} a score that no organiser could"
    if ended.ending is Ending.ABANDONED or fact.result != match_result(ended, fact.tapes, fact.absent, seats, best_of):
        return f"gives {where} a result that does not follow from its games"
    if ended.ending in DECIDED_BY_GAMES:
        winners = fact.tapes[0].winners if best_of == games == 1 else played_score(fact.tapes, seats).leaders
        if ended.winners != winners or not (_is_decided(tournament, fact) or ended.ending is Ending.ROUND_OVER):
            return f"gives {where} a result that does not follow from its games"
    if _ends_in_a_game(tournament, fact) and not (games and fact.tapes[-1].winners == ended.winners):
        return f"gives {where} to somebody who did not win its last game"
    if ended.ending is Ending.ROUND_OVER and tournament.rounds[place.round - 1].ends is None:
        return f"calls time at {where}, in a round with no time limit"
    if ended.ending is Ending.NO_SHOW and games:
        return f"says that somebody did not come to {where}, which has games"
    present = tuple(seat for seat in range(seats) if seat not in fact.absent)
    if ended.ending is Ending.NO_SHOW and (ended.winners != present or present[1:]):
        return f"does not give {where} to the one player who came"
    if games and len(present) < 2:
        return f"has games at {where}, to which fewer than two players came"
    return None


def tape_faults(
    tournament: Tournament,
    reported: ResultReported,
    number: int,
    tape: Tape,
    envelope: Envelope,
    lists: Mapping[Entrant, SeatSetup],
) -> Iterator[str]:
    """`lists` are those of the table's players, in the order of their seats."""
    plan, commitment, named = tournament.plan, envelope.commitment, reported.tapes[number - 1]
    if (commitment.game, envelope.seal.head) != (named.game, named.head):
        yield "the tape is not the one that the result names"
    if envelope.seal.secret is None:
        yield "its match is over, and the host has withheld the secret that checks it"
    if (place := commitment.match) is None or (place.table, place.number) != (reported.table, number):
        yield "the tape is of another table or game"
    elif place.rules != plan.settings.rules(len(lists), plan.format):
        yield "the table's rules are not the tournament's"
    if len(commitment.seats) != len(lists):
        yield "the game does not begin with the players who were paired"
        return
    # A seat that the host runs gives no nonce, and gets no receipts.
    for seat, (entrant, listed) in enumerate(lists.items()):
        remote = commitment.seats[seat].remote
        if remote != (not tournament.entries[entrant].bot and seat not in reported.absent):
            yield f"the seat of {listed.name} was played by {'a person' if remote else 'the host'}, unlike in the log"
        if seat in reported.absent and _has_played(tape, seat):
            yield f"the host played for {listed.name}, who did not come"
    if isinstance(start := _input(tape, 1), Start):
        for listed, played in zip(lists.values(), start.seats, strict=False):
            same_start = (Counter(played.deck), played.companion) == (Counter(listed.deck), listed.companion)
            if pool(played) != pool(listed) or (number == 1 and not same_start):
                yield f"{listed.name} did not play the list that was locked"
    if (last := _input(tape, len(tape.lines))) is None:
        return
    if named.winners is None and not (isinstance(last, Decide) and last.judge):
        yield "the result does not count it, though no judge cut it short"
    ends_match = number == len(reported.tapes) and _ends_in_a_game(tournament, reported)
    if ends_match and _ending_by(last) is not reported.ended.ending:
        yield "it did not end the match in the way that the result says"


def ended_as_reported(reported: ResultReported, number: int, game: Report) -> bool:
    """Or it may have, in moves that only another version can read."""
    if (winners := reported.tapes[number - 1].winners) is None:
        return number == len(reported.tapes) and reported.ended.ending in _BY_A_JUDGE
    if game.claimed_winners is None:
        return any(run.last == game.moves and not all(map(same_rules, run.rules)) for run in game.unverified)
    return winners == game.claimed_winners


def _has_possible_winners(tournament: Tournament, fact: ResultReported, seats: int) -> bool:
    """The note about an ending says what it counts as, so the winners must not say otherwise."""
    winners, ending = fact.ended.winners, fact.ended.ending
    if len({*winners}.intersection(range(seats))) < len(winners):
        return False
    if ending is Ending.CONCEDED and not _ends_in_a_game(tournament, fact):
        return (seats, len(winners)) == (2, 1)
    return not (winners and ending in (Ending.ALL_LOST, Ending.NO_RESULT))


def _is_an_organisers(score: Score, ended: MatchEnded, seats: int, best_of: int) -> bool:
    if len(score.wins) != seats or not is_possible(score, best_of):
        return False
    return (ended.ending, ended.winners) in ((Ending.JUDGE, score.leaders), (Ending.ALL_LOST, ()))


def _is_decided(tournament: Tournament, fact: ResultReported) -> bool:
    seats = len(tournament.places[fact.table].pairing.players)
    return _decide_a_match(fact.tapes, seats, tournament.plan.settings.best_of)


def _decide_a_match(tapes: Sequence[NamedTape], seats: int, best_of: int) -> bool:
    """They leave no other game to be played."""
    return max(played_score(tapes, seats).wins) > best_of // 2 or len(tapes) >= (MAX_GAMES if best_of > 1 else 1)


def _ends_in_a_game(tournament: Tournament, fact: ResultReported) -> bool:
    """A player left the match with its last move. One can also concede between games, if another is to come."""
    ending = fact.ended.ending
    return ending in (Ending.TIME, Ending.REMOVED) or (ending is Ending.CONCEDED and _is_decided(tournament, fact))


def _ending_by(last: Input) -> Ending | None:
    if isinstance(last, Forfeit):
        return Ending.TIME if last.why is Forfeiture.CLOCK else Ending.REMOVED
    return Ending.CONCEDED if isinstance(last, Concede) else None


def _has_played(tape: Tape, seat: Seat) -> bool:
    inputs = (_input(tape, number) for number in range(1, len(tape.lines) + 1))
    return any(isinstance(each, Answer | Repeat | ByHand) and each.seat == seat for each in inputs)


def _input(tape: Tape, number: int) -> Input | None:
    """The game's own audit decides about a move that cannot be read."""
    with suppress(Corrupt, IndexError):
        return parse_move(tape.lines[number - 1], number).input
    return None
