"""A row for each player of each finished game. A row holds only what its player knew when the game ended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from hashlib import sha256

from msgspec import Struct

from domain.cards.formats import DeckFormat
from domain.cards.starter import commander_decks, starter_decks
from domain.events.game import Decision, GameEnded
from domain.events.inputs import SeatSetup
from domain.events.terms import CardType, Seat
from domain.events.values import Card
from domain.state.fold import replay
from domain.state.state import State
from projections.seat_result import colors_seen, seat_result
from server.cards.records import color_letters
from server.model.table import Table, TableGame
from server.system.time import utc
from server.trust.tape import read_moves

_CARDS_IN_A_NAME = 2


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


def finished(table: Table) -> list[TableGame]:
    return [game for game in table.games if game.sealed and game.started is not None]


def game_rows(table: Table, game: TableGame, lines: list[bytes], earlier: Sequence[GameRow]) -> list[GameRow]:
    """`lines` are the game's moves, and `earlier` the rows of the game before it."""
    number, state = table.games.index(game) + 1, replay(event for move in read_moves(lines) for event in move.events)
    assert game.sealed
    rows = []
    for taken in filter(None, table.seats):
        seat, dealt = taken.seat, table.games[0].committed.start.seats[taken.seat]
        result, cards = seat_result(state, seat), {card.name: card for card in taken.cards}
        known = colors_seen(state, seat) + (earlier[seat].opponent_colors if earlier else "")
        rows.append(
            GameRow(
                game.id,
                table.id,
                number,
                utc(game.sealed.at),
                table.format,
                table.tournament,
                table.forked_from,
                len(table.seats),
                seat,
                taken.player,
                taken.setup.name,
                seat not in table.people,
                _outcome(game, state, seat),
                "" if table.fork else taken.title or _description(dealt, cards),
                "" if table.fork else _digest(dealt),
                color_letters(color for card in _spells(dealt, cards) for color in card.shown(None).colors),
                result.on_play,
                result.mulligans,
                result.turns,
                "; ".join(table.name(other) for other in range(len(table.seats)) if other != seat),
                not set(table.people) - {seat},
                color_letters(known),
            )
        )
    return rows


def _outcome(game: TableGame, state: State, seat: Seat) -> Outcome:
    void = any(end.decision is Decision.NO_RESULT for end in state.history.this_game(GameEnded))
    if game.outcome is None or void:
        return Outcome.NO_RESULT
    return Outcome.WIN if seat in game.outcome else Outcome.LOSS if game.outcome else Outcome.DRAW


def _digest(dealt: SeatSetup) -> str:
    """With a letter first, so that no spreadsheet takes it for a number."""
    return "L" + sha256("\n".join(sorted(dealt.deck + dealt.commanders)).encode()).hexdigest()[:10]


def _description(dealt: SeatSetup, cards: dict[str, Card]) -> str:
    """For a deck that came without a title: the starter deck that it is, its commanders, or its commonest spells."""
    for starter in (*starter_decks().values(), *commander_decks().values()):
        if sorted(starter.cards + starter.commanders) == sorted(dealt.deck + dealt.commanders):
            return starter.name
    copies = Counter(sorted(card.name for card in _spells(dealt, cards)) or dealt.deck)
    # Of equally common spells, the costliest say most about a deck.
    ranked = sorted(copies, key=lambda name: (-copies[name], -len(cards[name].faces[0].mana_cost), name))
    return " + ".join(dealt.commanders or ranked[:_CARDS_IN_A_NAME])


def _spells(dealt: SeatSetup, cards: dict[str, Card]) -> Iterator[Card]:
    played = (cards[name] for name in dealt.deck + dealt.commanders if name in cards)
    return (card for card in played if CardType.LAND not in card.shown(None).types)
