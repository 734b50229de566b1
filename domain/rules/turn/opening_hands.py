"""Opening hands: drawing them, mulligans, and what may be done from them (CR 103.5-6)."""

from domain.abilities.casting_abilities import OpeningHandAction
from domain.abilities.kinds import Ability
from domain.engine.choices import choose_entities, choose_option, confirm
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.game import (
    HandKept,
    MulliganTaken,
)
from domain.events.terms import Purpose, Seat, Zone
from domain.rules.stack.resolution import follow
from domain.rules.zones.zone_changes import BOTTOM, ZoneChange, draw, move, shuffle
from domain.state.objects import GameObject

STARTING_HAND = 7


def draw_hands(game: Game) -> Procedure[list[Seat]]:
    for seat in game.state.in_turn_order():
        yield from draw(game, seat, STARTING_HAND, "103.5")
    return (yield from _mulligans(game))


def _mulligans(game: Game) -> Procedure[list[Seat]]:
    """CR 103.5. With more than two players the first is free (CR 103.5c), unless the game has its own rule.

    Being asked about an opening-hand action would show that a hand has one. So to keep is to take them all, and only
    the players returned, who asked for it, are asked.
    """
    state = game.state
    deciding, undecided = state.in_turn_order(), []
    free = int(len(state.players) > 2) if state.rules.free_mulligans is None else state.rules.free_mulligans
    while deciding:
        for seat in deciding[:]:
            if (pick := (yield from _decide(game, seat))) == 1:
                game.emit(MulliganTaken(seat))
            else:
                game.emit(HandKept(seat))
                deciding.remove(seat)
                undecided += [seat] * (pick == 2)
        for seat in deciding:
            if not state.players[seat].lost:
                yield from _redraw(game, seat, max(0, state.players[seat].mulligans - free))
    return undecided


def _decide(game: Game, seat: Seat) -> Procedure[int]:
    """0 is to keep, 1 to mulligan, and 2 to keep and be asked about each opening-hand action. A player who does
    something that they may do whenever they could mulligan is asked again (CR 103.5b)."""
    while True:
        hand = [game.state.objects[id] for id in game.state.players[seat].hand]
        options = ["Keep", "Mulligan"] if hand else ["Keep"]
        if offers := " and ".join(_offer(*each) for each in _opening_hand(game, seat)):
            options = [f"Keep, and {offers}", "Mulligan", "Keep, and decide that later"]
        actions = [(card, action) for card in hand for action in game.abilities(card).of(MulliganAction)]
        more = {f"{card.now.name}: {action.instructions}": (card, action) for card, action in actions}
        pick = yield from choose_option(
            game, seat, [*options, *more], "Keep this hand?", purpose=Purpose.MULLIGAN, depends_on=PUBLIC
        )
        if pick < len(options):
            return pick
        card, action = list(more.values())[pick - len(options)]
        yield from follow(game, action.instructions, card.id, seat)


class MulliganAction(Ability, frozen=True):
    """What a player may do any time that they could mulligan, while its card is in their hand."""

    instructions: str


def _redraw(game: Game, seat: Seat, owed: int) -> Procedure[None]:
    hand = game.state.players[seat].hand
    yield from move(game, [ZoneChange(card, Zone.LIBRARY, rule="103.5") for card in hand])
    shuffle(game, seat)
    yield from draw(game, seat, STARTING_HAND, "103.5")
    text = f"Put {owed} on the bottom of your library." + " The last that you pick goes lowest." * (owed > 1)
    cards = yield from choose_entities(
        game, seat, hand[:], owed, owed, text, harmful=True, depends_on=PUBLIC, ordered=owed > 1
    )
    yield from move(game, [ZoneChange(card, Zone.LIBRARY, depth=BOTTOM, rule="103.5") for card in cards])


def _opening_hand(game: Game, seat: Seat) -> list[tuple[GameObject, OpeningHandAction]]:
    hand = (game.state.objects[id] for id in game.state.players[seat].hand)
    actions = ((card, action) for card in hand for action in game.abilities(card).of(OpeningHandAction))
    return [(card, action) for card, action in actions if not (action.unless_first and game.state.is_active(seat))]


def _offer(card: GameObject, action: OpeningHandAction) -> str:
    return action.offer.replace("~", card.now.name)


def opening_hand_actions(game: Game, undecided: list[Seat]) -> Procedure[None]:
    """CR 103.6."""
    for seat in game.state.in_turn_order():
        for card, action in _opening_hand(game, seat):
            text = f"Do you {_offer(card, action)}?"
            if game.state.exists(card.id) and (
                seat not in undecided or (yield from confirm(game, seat, text, card.id))
            ):
                yield from follow(game, action.instructions, card.id, seat)
