"""A row for each player of each finished game. A row holds only what its player knew when the game ended."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import Seat, team_of
from server.cards.records import color_letters
from server.store.game_summaries import GameSummary
from server.store.listing import Listing


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    NO_RESULT = "no_result"


class GameRow(Struct, frozen=True, gc=False):
    game: str
    match: str
    number: int
    ended: str
    format: DeckFormat
    tournament: str | None
    forked_from: str | None
    players: int
    seat: Seat
    player: str | None
    """The stable id; None for a bot, and for somebody who never identified themselves."""
    name: str
    bot: bool
    result: Outcome
    deck: str
    list: str
    """The same for the same cards, as they were before sideboarding."""
    colors: str
    on_play: bool | None
    mulligans: int
    turns: int
    """The player's own."""
    opponents: str
    against_bots: bool
    """No opponent was a person."""
    opponent_colors: str
    """As far as the match had shown them."""


def game_rows(listing: Listing, summaries: Mapping[str, GameSummary], player: str | None) -> list[GameRow]:
    """Of a table's games that have a summary, the latest first. With a `player`, only their own."""
    rows = []
    for seat, taken in enumerate(listing.seats):
        if player and player != taken.player:
            continue
        team = team_of(seat, listing.format.definition.team_size)
        others, seen = [other for place, other in enumerate(listing.seats) if place not in team], ""
        for number, game in enumerate(listing.games, 1):
            if (summary := summaries.get(game.id)) is None:
                continue
            own = summary.seats[seat]
            seen = color_letters(seen + own.colors_seen)
            row = GameRow(
                game.id,
                listing.table,
                number,
                summary.ended,
                listing.format,
                listing.tournament,
                listing.forked_from,
                len(listing.seats),
                seat,
                taken.player,
                taken.name or "",
                taken.bot,
                _outcome(None if summary.void else game.winners, seat),
                "" if listing.forked_from else taken.title or own.description,
                own.list,
                own.colors,
                own.result.on_play,
                own.result.mulligans,
                own.result.turns,
                "; ".join(other.name or "" for other in others),
                all(other.bot for other in others),
                seen,
            )
            rows.append(row)
    return sorted(rows, key=lambda row: -row.number)


def _outcome(winners: tuple[Seat, ...] | None, seat: Seat) -> Outcome:
    if winners is None:
        return Outcome.NO_RESULT
    return Outcome.WIN if seat in winners else Outcome.LOSS if winners else Outcome.DRAW
