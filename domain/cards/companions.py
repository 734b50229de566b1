"""A companion's condition on the starting deck (CR 702.139a)."""

from collections.abc import Sequence

from domain.abilities.kinds import Companion
from domain.events.game import CardsPinned, Entrant, GameCreated
from domain.events.objects import CardsCreated
from domain.events.terms import FIRST_OBJECT_ID, Format, Zone
from domain.events.values import Card
from domain.oracle import reader
from domain.rules.game import Game
from domain.state.fold import replay


def companion_problems(companion: Card, deck: Sequence[Card]) -> list[str]:
    conditions = reader.abilities(companion.shown(None).abilities).of(Companion)
    if not conditions:
        return [f"{companion.name} can't be a companion"]
    # A condition is about objects, so the cards are laid out as the library of a game that is never played.
    cards = (companion, *deck)
    created = CardsCreated(0, Zone.LIBRARY, FIRST_OBJECT_ID, tuple(card.name for card in cards))
    state = replay([GameCreated((Entrant("", 0),), Format.CASUAL), CardsPinned(cards), created])
    ctx = Game(state, reader, b"").context(FIRST_OBJECT_ID, 0)
    return [
        f"{obj.card} does not meet the condition of {companion.name}"
        for condition in conditions
        for obj in map(state.objects.__getitem__, state.players[0].library[1:])
        if all(test.test(obj, ctx) for test in condition.cards) and not condition.must.test(obj, ctx)
    ]
