"""Checking how a player splits their cards between games."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.cards.companions import companion_problems
from domain.cards.deck_rules import size_problems
from domain.cards.formats import Deck, DeckFormat
from domain.cards.house_rules import NO_HOUSE_RULES, HouseRules
from domain.events.inputs import SeatSetup
from domain.events.values import Card
from server.cards.playable_deck import outside_the_game
from server.system.rejections import ErrorCode, Rejected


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
    revealed = companion in deck.sideboard and not companion_problems(pins[companion], deck.main, pins, format, house)
    companion = companion if revealed else ""
    setup = replace(setup, deck=deck.main, companion=companion, sideboard=outside_the_game(deck.sideboard, companion))
    return setup, deck.sideboard
