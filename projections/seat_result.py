"""How a game went for one seat, from the state in which it ended."""

import re
from bisect import bisect_right

from msgspec import Struct

from domain.events.game import StartingPlayerChosen
from domain.events.objects import CardsCreated, ObjectMoved, Revealed
from domain.events.terms import COLORS, ObjectKind, Seat, Zone
from domain.events.turn import TurnBegan
from domain.events.values import Card
from domain.state.state import State
from projections.sight import Sight

STUCK_TURNS = 2
_MULLIGAN, _HAND_SIZE = "103.5", "514.1"
_PAYABLE_OTHERWISE = re.compile(r"\{[^}]*/[^}]*\}")


class SeatResult(Struct, frozen=True):
    on_play: bool | None
    """None if the game ended before that was chosen."""
    mulligans: int
    turns: int
    """Its own."""


class CardResults(Struct, frozen=True):
    """The names in one seat's deck."""

    deck: frozenset[str]
    drawn: frozenset[str]
    """A copy was in the hand that was kept, or came there from the library later."""
    stuck: frozenset[str]
    """Such a copy was never played, although `STUCK_TURNS` of the seat's turns began with it in hand."""


def seat_result(state: State, seat: Seat) -> SeatResult:
    chosen = state.history.this_game(StartingPlayerChosen)
    on_play = chosen[0].player in state.team(seat) if chosen else None
    return SeatResult(on_play, state.players[seat].mulligans, len(_turn_starts(state, seat)))


def card_results(state: State, seat: Seat) -> CardResults:
    moves, starts = state.history.this_game(ObjectMoved), _turn_starts(state, seat)
    departures = {move.object: move for move in moves if move.origin is Zone.HAND}
    drawn, stuck = set[str](), set[str]()
    for move in moves:
        if not (move.zone is Zone.HAND and move.origin is Zone.LIBRARY and move.controller == seat):
            continue
        left, name = departures.get(move.became), state.object(move.became).card
        if left and left.rule == _MULLIGAN:
            continue
        drawn.add(name)
        held = bisect_right(starts, left.n if left else len(state.log)) - bisect_right(starts, move.n)
        if held >= STUCK_TURNS and (not left or left.rule == _HAND_SIZE):
            stuck.add(name)
    dealt = (made for made in state.history.this_game(CardsCreated) if (made.owner, made.zone) == (seat, Zone.LIBRARY))
    return CardResults(frozenset(name for made in dealt for name in made.cards), frozenset(drawn), frozenset(stuck))


def colors_seen(state: State, seat: Seat) -> str:
    """Of the opponents' spells, basic lands and commanders, as far as that seat was shown them."""
    sight, history = Sight(seat), state.history
    arrived = (state.object(move.became) for move in history.this_game(ObjectMoved))
    shown = (id for reveal in history.this_game(Revealed) if sight.among(reveal.to) for id in reveal.objects)
    team = state.team(seat)
    colors = {
        color for player in state.players if player.seat not in team for color in state.color_identity(player.seat)
    }
    for obj in (*filter(sight.may_look, arrived), *map(state.object, shown)):
        if obj.owner not in team and obj.kind is ObjectKind.CARD:
            colors.update(deck_colors(state.cards[obj.card]))
    return "".join(color for color in COLORS if color in colors)


def deck_colors(card: Card) -> set[str]:
    """Those that it shows its deck to have. Decks play other lands than basics, and cards with hybrid or Phyrexian
    symbols, for one of their colors or for none."""
    face = card.shown(None)
    if "Basic" in face.supertypes:
        return set(card.color_identity)
    needed = _PAYABLE_OTHERWISE.sub("", face.mana_cost)
    return {color for color in face.colors if color in needed or color not in face.mana_cost}


def _turn_starts(state: State, seat: Seat) -> list[int]:
    return [began.n for began in state.history.this_game(TurnBegan) if began.player in state.team(seat)]
