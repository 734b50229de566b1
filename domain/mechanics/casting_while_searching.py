"""Casting a card from a library that its owner is searching."""

from collections.abc import Sequence

from domain.abilities.kinds import Ability
from domain.engine.choices import choose_entities
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.reversal import attempt
from domain.events.terms import ObjectId, Seat, Zone
from domain.rules.casting.casting_options import castings_during_resolution
from domain.rules.turn.actions import choose_way


class CastsWhileSearching(Ability, frozen=True):
    pass


def offer_while_searching(game: Game, seat: Seat, searched: Sequence[ObjectId], source: ObjectId) -> Procedure[None]:
    """A player who has brought such a card is asked wherever it is, so that being asked tells nothing of that."""
    is_asked = seat in game.playing_with(CastsWhileSearching) or game.state.stops(seat).rare_choices
    while is_asked and game.state.exists(seat):
        cards = (game.state.objects[id] for id in searched if game.state.exists(id))
        able = [card.id for card in cards if card.zone is Zone.LIBRARY and game.abilities(card).of(CastsWhileSearching)]
        ways = {id: found for id in able if (found := castings_during_resolution(game, seat, id, free=False))}
        text = "You may cast a card from your library."
        if not (chosen := (yield from choose_entities(game, seat, list(ways), 0, 1, text, source))):
            break
        yield from attempt(game, seat, (yield from choose_way(game, ways[chosen[0]])).take(game))
