"""Finds cards by the words of their names, types and text."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import DeckFormat, Legality
from domain.cards.names import name_key
from domain.oracle.cards import Unsupported
from server.cards.catalogue import Catalogue, pinned
from server.cards.records import CardDataError
from server.work.slices import Steps

PAGE = 30
MOST_COMPILED = 300
"""For one page, so that a search for supported cards among thousands that are not holds nobody up."""
_FORMATS = tuple(DeckFormat)
_BARRED = (Legality.BANNED, Legality.NOT_LEGAL)


class Query(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    words: Annotated[str, Meta(max_length=200)] = ""
    """A card has each of them in its name, type line or text."""
    format: DeckFormat = DeckFormat.CASUAL
    """Leaves out the cards that are known not to be legal in it."""
    colors: Annotated[str, Meta(pattern="^[WUBRG]*$", max_length=5)] = ""
    """If any are given, a card's color identity lies within them."""
    supported: bool = False
    """Leaves out the cards that are not."""


class FoundCard(Struct, frozen=True, omit_defaults=True):
    name: str
    faces: tuple[FaceFacts, ...]
    not_understood: str | None = None
    """Absent if the card is supported."""


class Page(NamedTuple):
    cards: tuple[FoundCard, ...]
    matches: int
    """Supported or not."""
    next: int | None


class _Row(NamedTuple):
    name: str
    everything: str
    barred: tuple[DeckFormat, ...]
    facts: CardFacts


class CardIndex:
    """The cards that decks can hold, in memory. A card is compiled only when it is about to be shown."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._rows: list[_Row] = []
        self._unread = _rows(catalogue)

    def searching(self, query: Query, start: int = 0) -> Steps[Page]:
        """The first searches read the catalogue between them."""
        try:
            while row := next(self._unread, None):
                self._rows.append(row)
                yield
        except CardDataError:
            self._rows, self._unread = [], _rows(self._catalogue)
            raise
        matches = list(self._matches(query))
        cards: list[FoundCard] = []
        at = start
        for facts in islice(matches, start, start + MOST_COMPILED):
            at += 1
            card = _found(facts)
            if card.not_understood is None or not query.supported:
                cards.append(card)
            if len(cards) == PAGE:
                break
            yield
        return Page(tuple(cards), len(matches), at if at < len(matches) else None)

    def _matches(self, query: Query) -> Iterator[CardFacts]:
        """The very name first, then names that begin so, then those with every word, then the rest."""
        phrase = name_key(query.words)
        words, colors = set(phrase.split()), frozenset(query.colors)
        rows = self._rows
        for word in words:
            rows = [row for row in rows if word in row.everything]
        rows = [row for row in rows if query.format not in row.barred]
        if colors:
            rows = [row for row in rows if colors.issuperset(row.facts.color_identity)]

        def rank(row: _Row) -> tuple[bool, bool, bool]:
            return row.name != phrase, not row.name.startswith(phrase), not all(word in row.name for word in words)

        return (row.facts for row in sorted(rows, key=rank))


def _rows(catalogue: Catalogue) -> Iterator[_Row]:
    for record in catalogue:
        facts = record.facts
        if not catalogue.not_for_decks(facts):
            name = name_key(facts.name)
            printed = " ".join(f"{face.type_line} {face.text}" for face in facts.faces).casefold()
            barred = tuple(f for f in _FORMATS if record.legality(f) in _BARRED)
            yield _Row(name, f"{name} {printed}", barred, facts)


@lru_cache(maxsize=10_000)
def _found(facts: CardFacts) -> FoundCard:
    try:
        pinned(facts)
    except Unsupported as unsupported:
        return FoundCard(facts.name, facts.faces, unsupported.text)
    return FoundCard(facts.name, facts.faces)
