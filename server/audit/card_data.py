"""Whether a game's pinned cards are the real ones, as far as the auditor's own card data says."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.cards.commanders import can_command
from domain.cards.deck_rules import copy_limit
from domain.cards.facts import CardFacts
from domain.cards.formats import DeckFormat, Legality
from domain.cards.starter import starter_cards
from domain.events.values import Card
from domain.oracle.cards import Unsupported
from domain.oracle.wording import lines_of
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
        if format and record.legality(format) in (Legality.BANNED, Legality.NOT_LEGAL):
            illegal.append(card.name)
    if different:
        yield f"your card data gives another text for {_some(different)}"
    if illegal and format:
        yield f"by your card data, {format.title()} does not allow {_some(illegal)}"
    if unknown:
        yield f"your card data lacks {_some(unknown)}: `tapedeck cards update` fetches it"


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
