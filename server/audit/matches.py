"""What one game of a match fixes for the next: the score, who chooses to start, the clocks, cards, stops and terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.events.game import Asked, StopsSet
from domain.events.inputs import Start
from domain.events.move import Move
from domain.events.terms import Purpose, Seat
from domain.events.values import Stops
from server.audit.findings import BadMove, Finding, Unverifiable
from server.audit.integrity import place_of
from server.audit.receipts import Kept
from server.trust.statements import Commitment, Receipt
from server.trust.terms import whole_clocks


@dataclass(frozen=True)
class MatchGame:
    """As its archive tells it or, with less, its receipts."""

    key: str
    commitment: Commitment
    winners: tuple[Seat, ...] | None
    chooser: Seat | None = None
    """Who the host named to choose who starts."""
    pools: Sequence[tuple[Counter[str], Counter[str]]] | None = None
    clocks_left: tuple[int | None, ...] | None = None
    restored: bool = False
    """A restore ended it, so the next game has an id with another suffix."""
    stops: tuple[list[Stops], list[Stops]] | None = None
    """Each seat's as the game began, and as it ended."""
    chose: Seat | None = None
    """Who had the choice of who starts, whether named or drawn by lot. None if nobody had it yet, or if there are only
    receipts, which do not tell the lot."""
    went_assisted: bool | None = None
    """Whether its players agreed to play a card by hand. None if that is not known."""

    @property
    def suffix(self) -> list[str]:
        return self.commitment.game.split("-")[2:]

    def is_next_after(self, other: "MatchGame") -> bool:
        """By their numbers. The suffixes are the host's to choose, so they cannot rule a game out."""
        (table, number), (other_table, before) = place_of(self.commitment.game), place_of(other.commitment.game)
        return table == other_table and before.isdecimal() and len(before) < 10 and number == str(int(before) + 1)


def stops_of(start: Start, moves: Sequence[Move]) -> tuple[list[Stops], list[Stops]]:
    first = [setup.stops for setup in start.seats]
    latest = {event.player: event.stops for move in moves for event in move.events if isinstance(event, StopsSet)}
    return first, [latest.get(seat, stops).between_games() for seat, stops in enumerate(first)]


def who_chose(start: Start, moves: Sequence[Move]) -> Seat | None:
    """Other questions may come first, such as a commander's color."""
    questions = (event for move in moves for event in move.events if isinstance(event, Asked))
    return next((asked.player for asked in questions if asked.purpose is Purpose.STARTING_PLAYER), start.chooser)


def kept_games(kept: Sequence[Kept]) -> Iterator[MatchGame]:
    results = {
        (entry.signed.key, entry.statement.game): entry.statement.winners
        for entry in kept
        if isinstance(entry.statement, Receipt) and entry.statement.winners is not None
    }
    for entry in kept:
        if isinstance(commitment := entry.statement, Commitment):
            signers = entry.signed.key, commitment.spare_key or ""
            for winners in {results.get((key, commitment.game)) for key in signers} - {None}:
                chose = commitment.match.chooser if commitment.match else None
                yield MatchGame(entry.signed.key, commitment, winners, chose=chose)


def check_sequel(game: MatchGame, earlier: Sequence[MatchGame]) -> None:
    """`earlier` are the archives and receipts of the game before."""
    finished = [each for each in earlier if each.winners is not None]
    _check_against_any(game, finished)
    if len(finished) < len(earlier) and not any(each.pools for each in finished):
        raise Unverifiable("the archive of the game before gives no result, so this one cannot be held to it")


def _check_against_any(game: MatchGame, candidates: Sequence[MatchGame]) -> None:
    """After a restore, the game before may be one that was lost. With another key, it may be anybody's forgery."""
    unbroken = [each for each in candidates if not each.restored]
    if certain := [each for each in unbroken if (each.key, each.suffix) == (game.key, game.suffix)]:
        for before in certain:
            _check_against(game, before)
        return
    doubt = None
    for before in [each for each in candidates if each.pools] or candidates:
        try:
            _check_against(game, before)
        except Finding as finding:
            doubt = finding
        else:
            return
    if doubt:
        cause = "the host has changed its key or restored a backup since, so audit it with that game's latest archive"
        raise Unverifiable(f"{doubt}; {cause}", doubt.at)


def _check_against(game: MatchGame, before: MatchGame) -> None:
    assert before.winners is not None
    losers = [seat for seat in range(len(game.commitment.seats)) if seat not in before.winners]
    if before.winners and game.chooser != next(iter(losers), None):
        raise Finding("the loser of the game before did not get to choose who starts", BadMove(1))
    known = before.pools is not None or before.chose is not None
    if not before.winners and known and game.chooser != before.chose:
        raise Finding("after a draw, whoever chose in the game before did not get to choose who starts", BadMove(1))
    if (place := game.commitment.match) and (earlier := before.commitment.match):
        wins = tuple(wins + (seat in before.winners) for seat, wins in enumerate(earlier.wins))
        if (place.rules, place.wins) != (earlier.rules, wins):
            raise Finding("the score or the table's rules do not follow from the game before", BadMove(0))
    if before.pools is not None and game.pools != before.pools:
        raise Finding("a player has other cards than in the game before", BadMove(1))
    if before.stops and game.stops and game.stops[0] != before.stops[1]:
        raise Finding("a player has other stops than they had at the end of the game before", BadMove(1))
    assisted = before.commitment.terms.assisted or before.went_assisted
    if assisted not in (None, game.commitment.terms.assisted):
        raise Finding("whether manual steps are allowed does not follow from the game before", BadMove(0))
    # A game that ended before its clocks were set leaves them whole.
    left = whole_clocks(game.commitment) if before.clocks_left == () else before.clocks_left
    if left and game.commitment.terms.clocks != left:
        raise Finding("the clocks do not start where the game before left them", BadMove(0))
