"""A deck that is ready to be played, at a table or in a simulation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.companions import companion_problems
from domain.cards.deck_rules import size_problems
from domain.cards.formats import Deck, DeckFormat
from domain.cards.house_rules import NO_HOUSE_RULES, HouseRules
from domain.cards.starter import StarterDeck
from domain.events.inputs import SeatSetup
from domain.events.values import Card, Stops
from server.cards.starters import pin_starters
from server.system.rejections import ErrorCode, Rejected

if TYPE_CHECKING:
    from server.cards.decks import DeckReport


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
    def starter(cls, deck: StarterDeck, format: DeckFormat | None = None, *, sideboarding: bool = False) -> Self:
        sideboard = deck.sideboard if sideboarding else ()
        cards = tuple(pin_starters(deck.cards + deck.commanders + sideboard))
        format = format or (DeckFormat.COMMANDER if deck.commanders else DeckFormat.CASUAL)
        return cls(deck.name, deck.cards, cards, deck.commanders, sideboard=sideboard, format=format)

    @classmethod
    def listed(cls, name: str, report: "DeckReport", format: DeckFormat) -> Self:
        """A format has commanders or a sideboard (CR 903.5e). Without them, a list's are cards like any other."""
        deck = report.deck
        main, commanders = (deck.main, deck.commanders) if format.has_commanders else (deck.main + deck.commanders, ())
        sideboard = () if format.has_commanders else report.sideboard
        played = {*main, *commanders, *sideboard, deck.companion}
        cards = tuple(card for card in report.cards if card.name in played)
        return cls(name, main, cards, commanders, deck.companion or "", sideboard, format)

    def setup(self, player: str, stops: Stops) -> SeatSetup:
        life, outside = self.format.definition.life, _outside(self.sideboard, self.companion)
        return SeatSetup(player, self.deck, self.commanders, life, stops, self.companion, outside)


def _outside(sideboard: Sequence[str], companion: str) -> tuple[str, ...]:
    """What a wish can fetch. A revealed companion waits in the command zone instead."""
    return tuple((Counter(sideboard) - Counter([companion])).elements())


def sideboarded(
    setup: SeatSetup,
    sideboard: Sequence[str],
    cards: Iterable[Card],
    main: Sequence[str],
    format: DeckFormat,
    companion: str,
    house: HouseRules = NO_HOUSE_RULES,
) -> tuple[SeatSetup, tuple[str, ...]]:
    """The seat and its sideboard, with `main` as its deck. Raises Rejected unless that is a legal split of its cards.

    The match's `companion` is revealed for as long as it is in the sideboard and its condition is met (CR 702.139a).
    """
    own, wanted = Counter(setup.deck) + Counter(sideboard), Counter(main)
    if format.has_commanders and wanted != Counter(setup.deck):
        raise Rejected(ErrorCode.UNPLAYABLE_DECK, f"a deck has no sideboard in {format.title()}, and stays as it is")
    for name in wanted - own:
        raise Rejected(
            ErrorCode.UNPLAYABLE_DECK, f"your deck and sideboard have {own[name]} of {name!r}, not {wanted[name]}"
        )
    if format.has_commanders:
        return setup, tuple(sideboard)
    deck = Deck(tuple(main), tuple((own - wanted).elements()))
    if problems := list(size_problems(deck, format, house)):
        raise Rejected(ErrorCode.UNPLAYABLE_DECK, "; ".join(problems))
    pins = {card.name: card for card in cards}
    revealed = companion in deck.sideboard and not companion_problems(pins[companion], deck.main, pins, format)
    companion = companion if revealed else ""
    setup = replace(setup, deck=deck.main, companion=companion, sideboard=_outside(deck.sideboard, companion))
    return setup, deck.sideboard
