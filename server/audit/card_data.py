"""Whether a game's pinned cards are the real ones, as far as the auditor's own card data says."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.cards.commanders import can_command
from domain.cards.deck_rules import copy_limit, legality_fault
from domain.cards.facts import CardFacts
from domain.cards.formats import DeckCard
from domain.cards.starter import starter_cards
from domain.events.inputs import Start
from domain.events.values import Card
from domain.oracle.cards import Unsupported
from domain.oracle.wording import lines_of
from server.cards.catalogue import Catalogue, compiled, pinned_by_hand
from server.cards.records import CardRecord
from server.trust.statements import TableRules

_NAMED = 5


def doubts(cards: Iterable[Card], start: Start, table: TableRules | None, catalogue: Catalogue) -> Iterator[str]:
    """Wordings and bans change, so none of these proves that the host lied."""
    unknown, different, illegal = [], [], []
    rules = None if start.fork else table
    commanders = {name for seat in start.seats for name in seat.commanders}
    others = {name for seat in start.seats for name in seat.deck}
    for card in cards:
        if (record := catalogue.find(card.name)) is None:
            unknown.append(card.name)
            continue
        wordings = filter(None, [starter_cards().get(card.name), record.facts])
        if not any(_is_pin_of(card, facts) for facts in wordings):
            different.append(card.name)
        roles = {card.name in commanders, card.name in commanders and card.name not in others}
        if rules and any(_is_barred(record, rules, leads=leads) for leads in roles):
            illegal.append(card.name)
    if different:
        yield f"your card data gives another text for {_some(different)}"
    if illegal and rules:
        yield f"by your card data, {rules.format.title()} does not allow {_some(illegal)}"
    if unknown:
        yield f"your card data lacks {_some(unknown)}: `tapedeck cards update` fetches it"


def _is_barred(record: CardRecord, rules: TableRules, *, leads: bool) -> bool:
    card = DeckCard(record.facts, record.legality(rules.format))
    return legality_fault(record.facts.name, card, 1, rules.format, rules.house_rules, leads=leads) is not None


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
