"""A companion's condition on the starting deck (CR 702.139a)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from domain.cards.deck_rules import size_limits
from domain.cards.formats import DeckFormat
from domain.cards.house_rules import HouseRules
from domain.engine.game import Game
from domain.events.game import CardsPinned, Entrant, GameCreated
from domain.events.objects import CardsCreated
from domain.events.terms import FIRST_OBJECT_ID, Zone
from domain.events.values import Card
from domain.mechanics.decks import Companion, StartingDeck
from domain.oracle import reader
from domain.state.fold import replay


def left_to_players(companion: Card) -> bool:
    """Whether it is an assisted card with a condition that is not understood."""
    return not _conditions(companion) and any(line.startswith("Companion") for line in companion.texts[0].splitlines())


def companion_problems(
    companion: Card, deck: Sequence[str], cards: Mapping[str, Card], format: DeckFormat, house: HouseRules
) -> list[str]:
    """`deck` names each copy, commanders included (CR 702.139b). One not in `cards` only adds to its size."""
    if not (conditions := _conditions(companion)):
        return [] if left_to_players(companion) else [f"{companion.name} can't be a companion"]
    # A condition is about objects, whose own abilities can define their types (CR 604.3). So one of each card is laid
    # out in the library of a game that is never played.
    copies = Counter(name for name in deck if name in cards)
    pins = CardsPinned((companion, *(cards[name] for name in copies)))
    game = Game(replay([GameCreated((Entrant("", 0),), format.rules), pins]), reader, b"")
    game.emit(CardsCreated(0, Zone.COMMAND, FIRST_OBJECT_ID, (companion.name,)))
    game.emit(CardsCreated(0, Zone.LIBRARY, game.state.next_id, tuple(copies)))
    laid_out = (game.state.objects[id] for id in game.state.players[0].library)
    least, _ = size_limits(format, house)
    starting = StartingDeck([(card, copies[card.card]) for card in laid_out], len(deck), least)
    return [
        f"{breach} does not meet the condition of {companion.name}"
        for condition in conditions
        for breach in condition.breaches(starting, game.context(FIRST_OBJECT_ID, 0))
    ]


def _conditions(companion: Card) -> Sequence[Companion]:
    return reader.abilities(companion.shown(None).abilities).of(Companion)
