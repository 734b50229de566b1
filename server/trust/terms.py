"""Whether a commitment keeps to what the players agreed. A client asks before its nonce, and an audit again."""

from collections.abc import Iterator

from server.trust.rules_version import FIRST_RELEASE, same_rules
from server.trust.statements import Commitment, MatchPlace, Seating, Signed


def breaches(commitment: Commitment) -> Iterator[str]:
    """Of the table's rules that it names itself."""
    if (place := commitment.match) is None:
        if commitment.version > 1 and any(seat.remote for seat in commitment.seats):
            yield "the commitment has people, and names no table"
        return
    rules, terms = place.rules, commitment.terms
    if (rules.seats, len(place.wins), rules.format.rules) != (len(commitment.seats),) * 2 + (commitment.format,):
        yield "the commitment's seats or format are not the table's"
    # Another version may have another total for the format.
    life = rules.game.life if same_rules(commitment.rules) else rules.house_rules.life
    if life and not rules.forked_from and any(seat.life != life for seat in commitment.seats):
        yield "a player does not start with the table's life total"
    if commitment.game.split("-")[:2] != [place.table, str(place.number)] or not _is_played(place):
        yield f"this match has no game {place.number} at that score"
    if any(seat.remote and seat.seating is None and seat.checked_by != FIRST_RELEASE for seat in commitment.seats):
        yield "the commitment names no seating for one of its people"
    if place.number == 1 and place.chooser is not None:
        yield "the host named who chooses to start, which in a match's first game is left to chance"
    # The players of an earlier game can agree to play a card by hand, and that lasts for the match.
    if terms.assisted != rules.assisted and (rules.assisted or place.number == 1):
        yield "the commitment and the table differ on manual steps"
    whole = whole_clocks(commitment)
    same_clocks = terms.clocks == whole if place.number == 1 else _timed(terms.clocks) == _timed(whole)
    if not same_clocks or terms.increment != 1000 * rules.increment:
        yield "the commitment's clocks are not the table's"


def whole_clocks(commitment: Commitment) -> tuple[int | None, ...] | None:
    time = commitment.match.rules.time if commitment.match else None
    return tuple(1000 * time if seat.remote else None for seat in commitment.seats) if time else None


def seating_breaches(commitment: Commitment, signed: Signed, seating: Seating) -> Iterator[str]:
    seats = commitment.seats[seating.seat : seating.seat + 1]
    if [(seat.remote, seat.seating) for seat in seats] != [(True, signed.digest())]:
        yield f"the commitment does not name the deck that seat {seating.seat} sat down with"
    if commitment.match is None or (commitment.match.table, commitment.match.rules) != (seating.table, seating.rules):
        yield f"the commitment does not have the table's rules that seat {seating.seat} sat down to"


def _is_played(place: MatchPlace) -> bool:
    if place.rules.best_of == 1 and place.number != 1:
        return False
    # Not their sum: a judge can award one game to both players.
    return place.number > 0 and all(0 <= wins <= min(place.number - 1, place.rules.best_of // 2) for wins in place.wins)


def _timed(clocks: tuple[int | None, ...] | None) -> list[bool]:
    return [left is not None for left in clocks or ()]
