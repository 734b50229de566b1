"""A deck that is ready to be played, at a table or in a simulation. It is stored, so it imports no rules."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from domain.cards.formats import DeckFormat
from domain.events.inputs import SeatSetup
from domain.events.values import Card, Stops

if TYPE_CHECKING:
    from server.cards.decks import DeckReport

_UNTITLED = ("Custom deck", "My deck", "Opponent")
"""What the protocol and the browser client call a list that has no title."""


class PlayableDeck(Struct, frozen=True):
    name: str
    deck: tuple[str, ...]
    cards: tuple[Card, ...]
    commanders: tuple[str, ...] = ()
    companion: str = ""
    sideboard: tuple[str, ...] = ()
    """As much of it as can come into play. The companion is among them."""
    format: DeckFormat = DeckFormat.CASUAL
    """A simulation plays it by these rules. A table has its own."""

    @classmethod
    def listed(cls, name: str, report: "DeckReport", format: DeckFormat) -> Self:
        """A format has commanders or a sideboard (CR 903.5e). Without them, a list's are cards like any other."""
        deck = report.deck
        main, commanders = (deck.main, deck.commanders) if format.has_commanders else (deck.main + deck.commanders, ())
        sideboard = () if format.has_commanders else report.sideboard
        played = {*main, *commanders, *sideboard, deck.companion}
        cards = tuple(card for card in report.cards if card.name in played)
        return cls(name, main, cards, commanders, deck.companion or "", sideboard, format)

    @property
    def titled(self) -> bool:
        return self.name not in _UNTITLED

    def setup(self, player: str, stops: Stops) -> SeatSetup:
        life, outside = self.format.definition.life, outside_the_game(self.sideboard, self.companion)
        return SeatSetup(player, self.deck, self.commanders, life, stops, self.companion, outside)


def outside_the_game(sideboard: Sequence[str], companion: str) -> tuple[str, ...]:
    """What a wish can fetch. A revealed companion waits in the command zone instead."""
    return tuple((Counter(sideboard) - Counter([companion])).elements())
