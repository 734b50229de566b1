"""Every card that this installation knows: the imported ones first, then the starter pool."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

from domain.cards.deck_cards import MELDS_INTO, not_for_decks
from domain.cards.facts import CardFacts
from domain.cards.names import name_key
from domain.cards.starter import starter_cards
from domain.events.values import Card
from server.cards.records import CardRecord
from server.cards.store import CardStore
from server.system.errors import Unusable
from server.work.slices import Steps, at_once

STARTER_POOL_ONLY = "only the starter pool is installed; `tapedeck cards update` fetches all the other cards"
_LEAST_LIKENESS = 78


class UnknownCard(Unusable):
    """No card has that name. The message suggests one."""


class Catalogue:
    """Names match in any spelling that `name_key` accepts, and by a single face. Nothing is read until it is needed."""

    def __init__(self, home: Path) -> None:
        self._store = CardStore(home)

    @property
    def has_imported_cards(self) -> bool:
        return self._store.count() > 0

    def find(self, name: str) -> CardRecord | None:
        """Every name of one card gives the same record."""
        return self._found(name, self._store.find(name))

    def find_all(self, names: Sequence[str]) -> dict[str, CardRecord]:
        """Those that are known, in the same order."""
        stored = self._store.find_all(names)
        return {name: record for name in names if (record := self._found(name, stored.get(name)))}

    def _found(self, name: str, stored: CardRecord | None) -> CardRecord | None:
        record = stored or _starter_pool().get(name_key(name))
        faces = record.facts.faces if record else ()
        if record and (len(faces) == 1 or record.facts.layout == "meld") and faces[0].name != record.facts.name:
            # A meld card is listed with the name of what it melds into, and may be listed without it too.
            return self._store.find(faces[0].name) or record
        return record

    def not_for_decks(self, card: CardFacts) -> str | None:
        """What it is, if no deck can hold it."""
        return not_for_decks(card, lambda: self._melders)

    @cached_property
    def _melders(self) -> list[CardFacts]:
        return [record.facts for record in self._store.mentioning(MELDS_INTO)]

    def get(self, name: str) -> CardRecord:
        if record := self.find(name):
            return record
        message = f"there is no card named {name!r}"
        if suggestion := at_once(self.suggestions([name])).get(name):
            message += f" (did you mean {suggestion}?)"
        raise UnknownCard(message if self.has_imported_cards else f"{message}; {STARTER_POOL_ONLY}")

    def card(self, name: str) -> Card:
        """The card as a game pins it. Raises UnknownCard or Unsupported."""
        from server.cards.pinning import pinned

        return pinned(self.get(name).facts)

    def __iter__(self) -> Iterator[CardRecord]:
        """The imported cards or, if there are none, the starter pool. In the order of their names."""
        if self.has_imported_cards:
            return self._store.records()
        return (CardRecord(facts) for _, facts in sorted(starter_cards().items()))

    def records(self) -> list[CardRecord]:
        return list(self)

    def suggestions(self, names: Iterable[str]) -> Steps[dict[str, str]]:
        """For each of these names that is close to a card's, that card's name."""
        from rapidfuzz import fuzz, process

        known = {key: record.facts.name for key, record in _starter_pool().items()} | self._store.names()
        keys = list(known)
        suggestions = {}
        for name in names:
            key = name_key(name)
            close = process.extractOne(key, keys, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
            short_for = (other for other in keys if other.startswith((f"{key},", f"{key} ")))
            if found := next(short_for, close[0] if close else None):
                suggestions[name] = known[found]
            yield
        return suggestions


@cache
def _starter_pool() -> dict[str, CardRecord]:
    cards = starter_cards().values()
    by_face = {name_key(face.name): CardRecord(card) for card in cards for face in card.faces}
    return by_face | {name_key(card.name): CardRecord(card) for card in cards}
