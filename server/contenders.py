"""A deck that is ready to be played, at a table or in a simulation."""

from typing import TYPE_CHECKING, Self

from msgspec import Struct

from domain.cards.starter import StarterDeck
from domain.events.inputs import SeatSetup
from domain.events.terms import Format
from domain.events.values import Card, Stops
from server.starters import pin_starters

if TYPE_CHECKING:
    from server.cards.decks import DeckReport

STARTING_LIFE = {Format.CASUAL: 20, Format.COMMANDER: 40}  # CR 103.4


class Contender(Struct, frozen=True):
    name: str
    deck: tuple[str, ...]
    cards: tuple[Card, ...]
    commanders: tuple[str, ...] = ()
    companion: str = ""

    @classmethod
    def starter(cls, deck: StarterDeck) -> Self:
        return cls(deck.name, deck.cards, tuple(pin_starters(deck.cards + deck.commanders)), deck.commanders)

    @classmethod
    def listed(cls, name: str, report: "DeckReport", format: Format) -> Self:
        """Outside Commander, a list's commanders are cards like any other. Of the sideboard, only a companion plays."""
        deck = report.deck
        played = {*deck.main, *deck.commanders, deck.companion}
        cards = tuple(card for card in report.cards if card.name in played)
        if format is Format.COMMANDER:
            return cls(name, deck.main, cards, deck.commanders, deck.companion or "")
        return cls(name, deck.main + deck.commanders, cards, (), deck.companion or "")

    @property
    def format(self) -> Format:
        return Format.COMMANDER if self.commanders else Format.CASUAL

    def setup(self, player: str, stops: Stops) -> SeatSetup:
        return SeatSetup(player, self.deck, self.commanders, STARTING_LIFE[self.format], stops, self.companion)
