"""What one game of a match means for the next."""

from collections.abc import Iterator

from domain.events.game import Asked
from domain.events.terms import Purpose, Seat
from domain.state.state import State
from server.model.table import Table
from server.model.table_facts import MAX_GAMES, Ending, MatchEnded, Score
from server.system.time import now


def score(table: Table, winners: tuple[Seat, ...] = ()) -> Score:
    """With a game that these players have just won."""
    wins = tuple(table.wins(seat) + (seat in winners) for seat in range(len(table.seats)))
    return Score(wins, sum(game.outcome == () for game in table.games))


def match_end(table: Table, winners: tuple[Seat, ...], ending: Ending) -> Iterator[MatchEnded]:
    """If the game that these players have just won ends the match."""
    games = score(table, winners)
    won = max(games.wins) > table.settings.best_of // 2
    if ending is Ending.PLAYED and table.time_called and not won:
        yield MatchEnded(now(), games.leaders, Ending.ROUND_OVER)
    elif ending is not Ending.PLAYED or table.settings.best_of == 1:
        yield MatchEnded(now(), winners, ending)
    elif won or len(table.games) == MAX_GAMES:
        yield MatchEnded(now(), games.leaders, ending)


def chooser(state: State, named: Seat | None) -> Seat | None:
    """CR 103.1: the loser chooses who starts the next game or, after a draw, whoever had that choice in this one.

    A game can end before the player who was `named` for it is asked.
    """
    if state.winners:
        return next((player.seat for player in state.players if player.seat not in state.winners), None)
    return next(
        (asked.player for asked in state.history.this_game(Asked) if asked.purpose is Purpose.STARTING_PLAYER), named
    )
