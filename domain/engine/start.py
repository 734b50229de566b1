"""Starting the game (CR 103), from decks or from a position."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from domain.abilities.casting_abilities import OpeningHandAction
from domain.engine.choices import choose_entities, choose_option, confirm
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.randomness import at_random
from domain.engine.resuming import resume
from domain.engine.secrecy import PUBLIC
from domain.events.game import (
    CardsPinned,
    Entrant,
    GameCreated,
    GameRestarted,
    HandKept,
    MulliganTaken,
    StartingPlayerChosen,
    StopsSet,
)
from domain.events.inputs import Placement, Start
from domain.events.objects import CardsCreated, Verb
from domain.events.players import SideboardSet
from domain.events.terms import Format, ObjectId, Purpose, Seat, Zone
from domain.events.values import Card
from domain.rules.stack.resolution import follow
from domain.rules.turn.structure import HAND_SIZE
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import BOTTOM, ZoneChange, audience, draw, move, shuffle
from domain.state.objects import GameObject


def start_game(game: Game, start: Start, cards: Sequence[Card]) -> Procedure[None]:
    game.emit(GameCreated(tuple(Entrant(seat.name, seat.life) for seat in start.seats), start.format))
    game.emit(CardsPinned(tuple(sorted(cards, key=lambda card: card.name))))
    for seat, setup in enumerate(start.seats):
        game.emit(StopsSet(seat, setup.stops))
    if start.position is not None:
        game.emit(StartingPlayerChosen(start.first or 0, start.first or 0))
        if start.resumption:
            yield from resume(game, start.position, start.resumption)
            return
        yield from _set_up(game, start.position)
    for seat, setup in enumerate(start.seats):
        if setup.commanders:
            game.emit(CardsCreated(seat, Zone.COMMAND, game.state.next_id, setup.commanders, commanders=True))
        if setup.companion:
            game.emit(CardsCreated(seat, Zone.COMMAND, game.state.next_id, (setup.companion,), rule="702.139a"))
        if setup.sideboard and start.format is not Format.COMMANDER:  # CR 903.11
            game.emit(SideboardSet(seat, setup.sideboard))
    undecided = game.state.in_turn_order() if start.position is not None else (yield from _deal(game, start))
    yield from _opening_hand_actions(game, undecided)


def _deal(game: Game, start: Start) -> Procedure[list[Seat]]:
    state = game.state
    for seat, setup in enumerate(start.seats):
        game.emit(CardsCreated(seat, Zone.LIBRARY, state.next_id, tuple(sorted(setup.deck)), seen_by=()))
        shuffle(game, seat)
    chooser = first = start.first
    if chooser is None or first is None:
        chooser = at_random(game, state.in_turn_order(), 1)[0] if start.chooser is None else start.chooser
        seats, text = state.in_turn_order(chooser), "Choose who takes the first turn."
        first, *_ = yield from choose_entities(game, chooser, seats, 1, 1, text, purpose=Purpose.STARTING_PLAYER)
    game.emit(StartingPlayerChosen(first, chooser, rule="103.1"))
    return (yield from _draw_hands(game))


def _draw_hands(game: Game) -> Procedure[list[Seat]]:
    for seat in game.state.in_turn_order():
        yield from draw(game, seat, HAND_SIZE, "103.5")
    return (yield from _mulligans(game))


def restart_game(game: Game, first: Seat, exempt: Sequence[GameObject]) -> Procedure[list[ObjectId]]:
    """CR 727. Returns what the exempt cards have become, in exile."""
    state = game.state
    owned = [made for made in state.history.since_start(CardsCreated) if state.exists(made.owner)]
    cards = Counter((made.owner, name, made.commanders) for made in owned for name in made.cards)
    companions = [obj for obj in map(state.object, state.command) if obj.card and not obj.commander]
    cards.subtract((obj.owner, obj.card, obj.commander) for obj in (*exempt, *companions))
    game.record(GameRestarted(first, rule="727.1"))
    game.reindex()
    game.failed_draws.clear()
    exiled = list(range(state.next_id, state.next_id + len(exempt)))
    for obj in (*exempt, *companions):
        game.emit(CardsCreated(obj.owner, obj.zone, state.next_id, (obj.card,), commanders=obj.commander))
    for seat in state.in_turn_order():
        own = sorted(card[1:] for card in cards.elements() if card[0] == seat)
        if commanders := tuple(name for name, commander in own if commander):
            game.emit(CardsCreated(seat, Zone.COMMAND, state.next_id, commanders, commanders=True))
        deck = tuple(name for name, commander in own if not commander)
        game.emit(CardsCreated(seat, Zone.LIBRARY, state.next_id, deck, seen_by=()))
        shuffle(game, seat)
    yield from _opening_hand_actions(game, (yield from _draw_hands(game)))
    return exiled


def _mulligans(game: Game) -> Procedure[list[Seat]]:
    """CR 103.5. With more than two players the first is free (CR 103.5c).

    Being asked about an opening-hand action would show that a hand has one. So to keep is to take them all, and only
    the players returned, who asked for it, are asked.
    """
    state = game.state
    deciding, undecided, free = state.in_turn_order(), [], len(state.players) > 2
    while deciding:
        for seat in deciding[:]:
            options = ["Keep", "Mulligan"] if state.players[seat].hand else ["Keep"]
            if offers := " and ".join(_offer(*each) for each in _opening_hand(game, seat)):
                options = [
                    f"Keep, and {offers}",
                    "Mulligan",
                    "Keep, and decide that later",
                ]
            pick = yield from choose_option(
                game, seat, options, "Keep this hand?", purpose=Purpose.MULLIGAN, depends_on=PUBLIC
            )
            if pick == 1:
                game.emit(MulliganTaken(seat))
            else:
                game.emit(HandKept(seat))
                deciding.remove(seat)
                undecided += [seat] * (pick == 2)
        for seat in deciding:
            if not state.players[seat].lost:
                yield from _redraw(game, seat, state.players[seat].mulligans - free)
    return undecided


def _redraw(game: Game, seat: Seat, owed: int) -> Procedure[None]:
    hand = game.state.players[seat].hand
    yield from move(game, [ZoneChange(card, Zone.LIBRARY, rule="103.5") for card in hand])
    shuffle(game, seat)
    yield from draw(game, seat, HAND_SIZE, "103.5")
    text = f"Put {owed} on the bottom of your library."
    cards = yield from choose_entities(game, seat, hand[:], owed, owed, text, harmful=True, depends_on=PUBLIC)
    yield from move(game, [ZoneChange(card, Zone.LIBRARY, depth=BOTTOM, rule="103.5") for card in cards])


def _set_up(game: Game, position: Sequence[Placement]) -> Procedure[None]:
    """Permanents enter one by one, so that replacement effects apply. Nothing triggers on their entering."""
    state, first = game.state, game.state.next_id
    for (seat, zone), group in groupby(position, lambda placed: (placed.seat, placed.zone)):
        names, held = tuple(placed.card for placed in group), Zone.EXILE if zone is Zone.BATTLEFIELD else zone
        game.emit(CardsCreated(seat, held, state.next_id, names, audience(held, seat), zone is Zone.COMMAND))
    game.setting_up = True
    for id, placed in enumerate(position, first):
        if placed.zone is Zone.BATTLEFIELD:
            enter = Enter(placed.seat, tapped=placed.tapped, face=placed.face)
            yield from move(game, [ZoneChange(id, Zone.BATTLEFIELD, Verb.SET_UP, enter=enter)])
    game.setting_up = False


def _opening_hand(game: Game, seat: Seat) -> list[tuple[GameObject, OpeningHandAction]]:
    hand = (game.state.objects[id] for id in game.state.players[seat].hand)
    actions = ((card, action) for card in hand for action in game.abilities(card).of(OpeningHandAction))
    return [(card, action) for card, action in actions if not (action.unless_first and seat == game.state.active)]


def _offer(card: GameObject, action: OpeningHandAction) -> str:
    return action.offer.replace("~", card.now.name)


def _opening_hand_actions(game: Game, undecided: list[Seat]) -> Procedure[None]:
    """CR 103.6."""
    for seat in game.state.in_turn_order():
        for card, action in _opening_hand(game, seat):
            text = f"Do you {_offer(card, action)}?"
            if game.state.exists(card.id) and (
                seat not in undecided or (yield from confirm(game, seat, text, card.id))
            ):
                yield from follow(game, action.instructions, card.id, seat)
