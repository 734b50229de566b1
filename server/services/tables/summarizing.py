"""What the players' records keep of a game, from the state in which it ended."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from hashlib import sha256

from domain.cards.starter import commander_decks, starter_decks
from domain.events.game import Decision, GameEnded
from domain.events.inputs import SeatSetup
from domain.events.terms import CardType
from domain.events.values import Card
from domain.state.state import State
from projections.seat_result import colors_seen, deck_colors, seat_result
from server.cards.records import color_letters
from server.model.table import Table, TableGame
from server.store.game_summaries import GameSummary, SeatSummary
from server.system.time import utc

_CARDS_IN_A_NAME = 2


def game_summary(table: Table, game: TableGame, state: State) -> GameSummary:
    assert game.sealed
    seats = []
    for seat, (taken, dealt) in enumerate(zip(table.seats, table.games[0].committed.start.seats, strict=True)):
        cards = {card.name: card for card in taken.cards} if taken else {}
        description, digest = ("", "") if table.fork else (_description(dealt, cards), _digest(dealt))
        colors = color_letters(color for card in _played(dealt, cards) for color in deck_colors(card))
        seats.append(SeatSummary(description, digest, colors, seat_result(state, seat), colors_seen(state, seat)))
    void = any(end.decision is Decision.NO_RESULT for end in state.history.this_game(GameEnded))
    return GameSummary(utc(game.sealed.at), void, tuple(seats))


def _digest(dealt: SeatSetup) -> str:
    """With a letter first, so that no spreadsheet takes it for a number."""
    return "L" + sha256("\n".join(sorted(dealt.deck + dealt.commanders)).encode()).hexdigest()[:10]


def _description(dealt: SeatSetup, cards: dict[str, Card]) -> str:
    """The starter deck that it is, its commanders, or its commonest spells."""
    if starter := _starters().get(tuple(sorted(dealt.deck + dealt.commanders))):
        return starter
    spells = {card.name: card for card in _played(dealt, cards) if CardType.LAND not in card.shown(None).types}
    copies = Counter(name for name in dealt.deck if name in spells) or Counter(dealt.deck)
    # Of equally common spells, the costliest say most about a deck.
    symbols = {name: len(card.faces[0].mana_cost) for name, card in spells.items()}
    ranked = sorted(copies, key=lambda name: (-copies[name], -symbols.get(name, 0), name))
    return " + ".join(dealt.commanders or ranked[:_CARDS_IN_A_NAME])


@cache
def _starters() -> dict[tuple[str, ...], str]:
    decks = (*starter_decks().values(), *commander_decks().values())
    return {tuple(sorted(deck.cards + deck.commanders)): deck.name for deck in decks}


def _played(dealt: SeatSetup, cards: dict[str, Card]) -> Iterator[Card]:
    return (cards[name] for name in dict.fromkeys(dealt.deck + dealt.commanders) if name in cards)
