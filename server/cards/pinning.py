"""All that the catalogue and deck checks ask of the compiler. They import this only once they have a card for it."""

from functools import lru_cache

from domain.abilities.node import Node
from domain.cards.companions import companion_problems, left_to_players
from domain.cards.facts import CardFacts
from domain.cards.formats import Deck, DeckFormat
from domain.cards.house_rules import HouseRules
from domain.cards.starter import starter_cards
from domain.events.values import Card
from domain.mechanics.sideboard import Wish
from domain.oracle.assisted import pin_assisted
from domain.oracle.cards import Unsupported, explain, pin
from domain.oracle.teams import unfit_for_teams


def compiled(facts: CardFacts) -> Card:
    """Card data can say anything, and a fault that one card finds in the compiler must cost only that card."""
    try:
        return pin(facts)
    except Unsupported:
        raise
    except Exception as error:
        raise Unsupported(f"(the compiler failed with {error!r})", facts.faces[0].text) from error


def pinned(facts: CardFacts) -> Card:
    """A starter card stays playable in the pool's own wording when newer data words it in a way not yet understood."""
    try:
        return compiled(facts)
    except Unsupported:
        if facts.name not in starter_cards():
            raise
        return pin(starter_cards()[facts.name])


def pinned_by_hand(facts: CardFacts) -> Card | None:
    """An unsupported card as an assisted one. None if it cannot be played even so, or the compiler fails on it."""
    try:
        return pin_assisted(facts)
    except Exception:
        return None


@lru_cache(2**12)
def compiled_or_assisted(facts: CardFacts) -> tuple[Card | None, str | None]:
    """An unsupported card is pinned to be played by hand, if it can be. A deck is checked again at each change."""
    try:
        return pinned(facts), None
    except Unsupported as error:
        return pinned_by_hand(facts), error.text


def team_problems(cards: dict[str, Card], format: DeckFormat) -> list[str]:
    unfit = {name: unfit_for_teams(card) for name, card in cards.items() if format.definition.team_size > 1}
    cause = "which has two active players; not carried out there"
    return [f"{name} is not supported in {format.title()}, {cause}: {line!r}" for name, line in unfit.items() if line]


def wishes(card: Card) -> bool:
    """CR 400.11a. Commander has no sideboard to wish for (CR 903.11)."""
    return any(isinstance(ability, Node) and ability.contains(Wish) for _, ability in explain(card))


def problems_of_companion(deck: Deck, cards: dict[str, Card], format: DeckFormat, house: HouseRules) -> list[str]:
    if deck.companion not in cards:
        return []
    return companion_problems(cards[deck.companion], deck.main + deck.commanders, cards, format, house)


def notes_on_companion(deck: Deck, cards: dict[str, Card]) -> list[str]:
    if deck.companion in cards and left_to_players(cards[deck.companion]):
        return [f"the condition of {deck.companion} is not understood, and so is left to the players"]
    return []
