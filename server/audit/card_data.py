"""Whether a game's pinned cards are the real ones, as far as the auditor's own card data says."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from domain.cards.commanders import can_command
from domain.cards.deck_rules import copy_limit, legality_faults
from domain.cards.facts import CardFacts
from domain.cards.formats import DeckCard
from domain.cards.starter import starter_cards
from domain.events.inputs import SeatSetup, Start
from domain.events.values import Card
from domain.oracle.cards import Unsupported
from domain.oracle.wording import lines_of
from server.audit.setup import deck_of
from server.cards.catalogue import Catalogue
from server.cards.pinning import compiled, pinned_by_hand
from server.cards.records import CardRecord
from server.trust.statements import TableRules

_NAMED = 5


def doubts(cards: Iterable[Card], start: Start, table: TableRules | None, catalogue: Catalogue) -> Iterator[str]:
    """Wordings and bans change, so none of these proves that the host lied."""
    unknown, different, records = [], [], {}
    for card in cards:
        if (record := catalogue.find(card.name)) is None:
            unknown.append(card.name)
            continue
        wordings = filter(None, [starter_cards().get(card.name), record.facts])
        if not any(_is_pin_of(card, facts) for facts in wordings):
            different.append(card.name)
        records[card.name] = record
    if different:
        yield f"your card data gives another text for {_some(different)}"
    for setup in () if start.fork else start.seats:
        if faults := list(_barred(setup, records, table, catalogue)):
            yield f"by your card data, {setup.name}'s deck is not legal: {_some(faults)}"
    if unknown:
        yield f"your card data lacks {_some(unknown)}: `tapedeck cards update` fetches it"


def _barred(
    setup: SeatSetup, records: Mapping[str, CardRecord], table: TableRules | None, catalogue: Catalogue
) -> Iterator[str]:
    """What the deck check asks of a deck that only card data can tell."""
    deck = deck_of(setup)
    own = {name: records[name] for name in (*deck.commanders, *deck.main, *deck.sideboard) if name in records}
    for name, record in own.items():
        if kind := catalogue.not_for_decks(record.facts):
            yield f"{name} is {kind}, which no deck can hold"
    if table:
        known = {name: DeckCard(record.facts, record.legality(table.format)) for name, record in own.items()}
        yield from legality_faults(deck, known, table.format, table.house_rules).values()


def _is_pin_of(card: Card, facts: CardFacts) -> bool:
    """The texts are compared in the rules language, since their reminders differ between sources."""
    try:
        own = pinned_by_hand(facts) if card.assisted else compiled(facts)
    except Unsupported:
        return False
    if own is None or replace(own, texts=card.texts) != card or len(own.texts) != len(card.texts):
        return False
    faces = zip(facts.faces, card.texts, strict=False)
    pinned = replace(facts, faces=tuple(replace(face, text=text) for face, text in faces))
    return card.texts == own.texts or _reading(pinned) == _reading(replace(facts, faces=facts.faces[: len(own.texts)]))


def _reading(facts: CardFacts) -> object:
    """The rules of deck building also read reminders, line by line."""
    unclosed = any(line.count("(") > line.count(")") for face in facts.faces for line in face.text.splitlines())
    return list(map(lines_of, facts.faces)), copy_limit(facts, 0), can_command(facts), unclosed


def _some(names: list[str]) -> str:
    return "; ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")
