"""Two games that differ only in what a viewer may not know send that viewer the same frames."""

from random import Random

import pytest

from bench.soak.twins import Dealt, check_secrecy
from domain.cards.starter import starter_cards, starter_decks
from domain.events.terms import Zone
from projections.view import Onlooker
from server.cards.starters import pin_starters

DECK, HAND, LAST_TURN = 40, 7, 16
# A game from a position has no mulligan decision in which to hide the question that this card raises (CR 103.6).
POOL = {card.name: card for card in pin_starters(sorted(set(starter_cards()) - {"Leyline of Anticipation"}))}


def deal(rng, players):
    lists = [starter_decks()[deck].cards for deck in rng.sample(sorted(starter_decks()), players)]
    return [
        Dealt(seat, Zone.HAND if place < HAND else Zone.LIBRARY, POOL[name])
        for seat, names in enumerate(lists)
        for place, name in enumerate(rng.sample([name for name in names if name in POOL], DECK))
    ]


@pytest.mark.parametrize("viewpoint", [0, 1, Onlooker.SPECTATOR])
@pytest.mark.parametrize("seed", range(12))
def test_games_that_differ_only_in_secrets_send_the_same_frames(seed, viewpoint):
    rng = Random(seed)
    cards = deal(rng, players=3 if seed % 4 == 3 else 2)
    replaced = check_secrecy(rng, viewpoint, cards, list(POOL.values()), LAST_TURN)
    assert replaced > 0
