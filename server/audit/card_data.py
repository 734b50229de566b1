"""Whether a game's pinned cards are the real ones, as far as the auditor's own card data says."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.cards.facts import CardFacts
from domain.cards.formats import DeckFormat, Legality
from domain.cards.starter import starter_cards
from domain.events.values import Card
from domain.oracle.cards import Unsupported
from server.cards.catalogue import Catalogue, compiled, pinned_by_hand

_NAMED = 5


def doubts(cards: Iterable[Card], format: DeckFormat | None, catalogue: Catalogue) -> Iterator[str]:
    """Wordings and bans change, so none of these proves that the host lied."""
    unknown, different, illegal = [], [], []
    for card in cards:
        if (record := catalogue.find(card.name)) is None:
            unknown.append(card.name)
            continue
        wordings = filter(None, [starter_cards().get(card.name), record.facts])
        if not any(_is_pin_of(card, facts) for facts in wordings):
            different.append(card.name)
        if (
            format
            and format is not DeckFormat.CASUAL
            and record.legality(format) in (Legality.BANNED, Legality.NOT_LEGAL)
        ):
            illegal.append(card.name)
    if different:
        yield f"your card data gives another text for {_some(different)}"
    if illegal and format:
        yield f"by your card data, {format.title()} does not allow {_some(illegal)}"
    if unknown:
        yield f"your card data lacks {_some(unknown)}: `tapedeck cards update` fetches it"


def _is_pin_of(card: Card, facts: CardFacts) -> bool:
    """What the game plays by is compared, and not the text beside it, whose reminders differ between sources."""
    try:
        own = pinned_by_hand(facts) if card.assisted else compiled(facts)
    except Unsupported:
        return False
    return own is not None and replace(own, texts=card.texts) == card


def _some(names: list[str]) -> str:
    return "; ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")
