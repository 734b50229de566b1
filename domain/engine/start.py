"""Starting the game (CR 103), from decks or from a position."""

from collections.abc import Sequence
from itertools import groupby

from domain.engine.choices import choose_entities
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.randomness import at_random
from domain.engine.resuming import resume
from domain.events.game import (
    CardsPinned,
    Entrant,
    GameCreated,
    StartingPlayerChosen,
    StopsSet,
)
from domain.events.inputs import Placement, Start
from domain.events.objects import CardsCreated, Verb
from domain.events.players import SideboardSet
from domain.events.terms import Purpose, Seat, Zone
from domain.events.values import Card
from domain.mechanics.commander_colors import choose_commander_colors
from domain.rules.turn.opening_hands import draw_hands, opening_hand_actions
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import ZoneChange, audience, move, shuffle


def start_game(game: Game, start: Start, cards: Sequence[Card]) -> Procedure[None]:
    players = tuple(Entrant(seat.name, seat.life) for seat in start.seats)
    game.emit(GameCreated(players, start.format, start.rules))
    game.emit(CardsPinned(tuple(sorted(cards, key=lambda card: card.name))))
    for seat, setup in enumerate(start.seats):
        game.emit(StopsSet(seat, setup.stops))
    if start.position is not None:
        game.emit(StartingPlayerChosen(first := game.state.primary(start.first or 0), first))
        if start.resumption:
            yield from resume(game, start.position, start.resumption)
            return
        yield from _set_up(game, start.position)
    for seat, setup in enumerate(start.seats):
        if setup.commanders:
            game.emit(CardsCreated(seat, Zone.COMMAND, game.state.next_id, setup.commanders, commanders=True))
        if setup.companion:
            game.emit(CardsCreated(seat, Zone.COMMAND, game.state.next_id, (setup.companion,), rule="702.139a"))
        if setup.sideboard and not game.state.rules.commanders:  # CR 903.11
            game.emit(SideboardSet(seat, setup.sideboard))
    for seat, setup in enumerate(start.seats):
        yield from choose_commander_colors(game, seat, setup.deck)
    undecided = game.state.in_turn_order() if start.position is not None else (yield from _deal(game, start))
    yield from opening_hand_actions(game, undecided)


def _deal(game: Game, start: Start) -> Procedure[list[Seat]]:
    state = game.state
    for seat, setup in enumerate(start.seats):
        game.emit(CardsCreated(seat, Zone.LIBRARY, state.next_id, tuple(sorted(setup.deck)), seen_by=()))
        shuffle(game, seat)
    chooser = first = start.first
    if chooser is None or first is None:
        chooser = at_random(game, state.in_turn_order(), 1)[0] if start.chooser is None else start.chooser
        seats = [chooser, *(team[0] for team in state.teams_of(state.opponents(chooser)))]
        text = f"Choose {'whose team' if state.has_teams else 'who'} takes the first turn."
        first, *_ = yield from choose_entities(game, chooser, seats, 1, 1, text, purpose=Purpose.STARTING_PLAYER)
    game.emit(StartingPlayerChosen(state.primary(first), chooser, rule="103.1"))
    return (yield from draw_hands(game))


def _set_up(game: Game, position: Sequence[Placement]) -> Procedure[None]:
    """Permanents enter one by one, so that replacement effects apply. Nothing triggers on their entering."""
    state, first = game.state, game.state.next_id
    for (seat, zone), group in groupby(position, lambda placed: (placed.seat, placed.zone)):
        names, held = tuple(placed.card for placed in group), Zone.EXILE if zone is Zone.BATTLEFIELD else zone
        game.emit(CardsCreated(seat, held, state.next_id, names, audience(state, held, seat), zone is Zone.COMMAND))
    game.setting_up = True
    permanents = {id: placed for id, placed in enumerate(position, first) if placed.zone is Zone.BATTLEFIELD}
    game.entering = frozenset(permanents)
    for id, placed in permanents.items():
        enter = Enter(placed.seat, tapped=placed.tapped, face=placed.face)
        yield from move(game, [ZoneChange(id, Zone.BATTLEFIELD, Verb.SET_UP, enter=enter)])
    game.setting_up, game.entering = False, frozenset()
