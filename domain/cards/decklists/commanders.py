"""Finds the commanders of a list that shows them only by where it puts them."""

from collections.abc import Mapping
from itertools import pairwise

from domain.cards.commanders import can_command
from domain.cards.decklists.entries import DeckList, Entry, Section, size
from domain.cards.facts import CardFacts
from domain.cards.formats import DeckFormat
from domain.cards.names import name_key


def marks_commanders(deck: DeckList, format: DeckFormat) -> bool:
    """A program that knows nothing of signature spells marks only the card that leads the deck."""
    marked, rules = size(deck.section(Section.COMMANDER)), format.definition.commanders
    return marked > 0 and not (rules and rules.signature_spells and marked == 1)


def implied_commanders(deck: DeckList, cards: Mapping[str, CardFacts], format: DeckFormat) -> list[Entry]:
    """Empty where that would be a guess. `cards` is keyed by the names as written."""

    def command(entries: list[Entry]) -> bool:
        known = all(entry.count == 1 and entry.name in cards for entry in entries)
        return known and can_command(*(cards[entry.name] for entry in entries), format=format)

    rules = format.definition.commanders
    counts = (4, 2) if rules and rules.signature_spells else (2, 1)
    main, sideboard = deck.section(Section.MAIN), deck.section(Section.SIDEBOARD)
    if marked := deck.section(Section.COMMANDER):
        return marked + sideboard if command(marked + sideboard) else []
    # Magic Online and XMage keep commanders in the sideboard, and Moxfield's export for them puts them last.
    if (missing := format.definition.least - size(main)) > 0:
        if command(sideboard) or size(sideboard) == missing <= counts[0]:
            return sideboard
        if command(sideboard[-missing:]):
            return sideboard[-missing:]
    for count in counts:
        if len(main) > count and command(main[:count]) and _stand_apart(main[count - 1], main[count:]):
            return main[:count]
    for count in counts if not missing else ():
        if len(main) > count and command(main[-count:]) and main[-count].line > main[-count - 1].line + 1:
            return main[-count:]
    return []


def _stand_apart(last: Entry, rest: list[Entry]) -> bool:
    """Moxfield puts commanders above an alphabetical list, and people put a blank line below them."""
    if rest[0].line > last.line + 1 and all(below.line == above.line + 1 for above, below in pairwise(rest)):
        return True
    keys = [name_key(entry.name) for entry in rest]
    # Programs disagree on how to sort punctuation, so a few pairs may be out of order.
    alphabetical = sum(first > second for first, second in pairwise(keys)) <= len(keys) // 10
    return alphabetical and name_key(last.name) > keys[0]
