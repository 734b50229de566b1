"""What one game of a match fixes for the next: the score, who chooses to start, the clocks and each player's cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.events.terms import Seat
from server.audit.findings import BadMove, Finding
from server.audit.integrity import place_of
from server.audit.receipts import Kept
from server.trust.statements import Commitment, Receipt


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

    def follows(self, other: "MatchGame") -> bool:
        """After a restore ids have another suffix, and the game before may be one that was lost."""
        (table, number), (other_table, before) = place_of(self.commitment.game), place_of(other.commitment.game)
        same_history = self.commitment.game.split("-")[2:] == other.commitment.game.split("-")[2:]
        next_number = number.isdecimal() and before == str(int(number) - 1)
        return (self.key, table) == (other.key, other_table) and next_number and same_history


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
                yield MatchGame(entry.signed.key, commitment, winners)


def check_sequel(game: MatchGame, before: MatchGame) -> None:
    if before.winners is None:
        return
    losers = [seat for seat in range(len(game.commitment.seats)) if seat not in before.winners]
    if before.winners and losers and game.chooser != losers[0]:
        raise Finding("the loser of the game before did not get to choose who starts", BadMove(1))
    if (place := game.commitment.match) and (earlier := before.commitment.match):
        wins = tuple(wins + (seat in before.winners) for seat, wins in enumerate(earlier.wins))
        if (place.rules, place.wins) != (earlier.rules, wins):
            raise Finding("the score or the table's rules do not follow from the game before", BadMove(0))
    if before.pools is not None and game.pools != before.pools:
        raise Finding("a player has other cards than in the game before", BadMove(1))
    if before.clocks_left and game.commitment.terms.clocks != before.clocks_left:
        raise Finding("the clocks do not start where the game before left them", BadMove(0))
