"""Which cards the grammar understands, and which wording blocks the most of the rest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from domain.cards.facts import CardFacts, FaceFacts
from domain.events.terms import COLOR_NAMES
from domain.oracle.cards import Unsupported
from server.cards.pinning import compiled
from server.system.cores import map_on_all_cores


class Gap(Struct, frozen=True):
    """A card, with the first of its text that is not understood."""

    card: str
    text: str


class Blocker(Struct, frozen=True):
    wording: str
    gaps: tuple[Gap, ...]


def find_gaps(cards: Sequence[CardFacts]) -> Iterator[Gap | None]:
    """One result for each card, in order: None if it is supported."""
    return map_on_all_cores(_gap, cards, chunk=250)


def _gap(card: CardFacts) -> Gap | None:
    try:
        compiled(card)
    except Unsupported as unsupported:
        return Gap(card.name, unsupported.text)
    return None


_OPENING = re.compile(r'(?P<opening>(?:[^—"]+ — )?(?:(?:When|Whenever|At) [^,]+,|[^":.]+:)) (?P<rest>.+)', re.DOTALL)
_VARIABLE_PARTS = (
    (re.compile(r"(\{[^}]*\})+"), "{M}"),
    (re.compile(r"\b(\d+|x|one|two|three|four|five|six|seven|eight|nine|ten)\b"), "N"),
    (re.compile(rf"\b({'|'.join(COLOR_NAMES.values())})\b"), "COLOR"),
    (re.compile(r"(?<=\w)—"), " — "),
)


def rank(gaps: Iterable[Gap], words: int) -> list[Blocker]:
    """Groups texts by the first words that are not understood, whatever their numbers, mana and colors."""
    groups: defaultdict[str, list[Gap]] = defaultdict(list)
    for gap in gaps:
        blocking, is_opening = _blocking_part(gap.text)
        wording = blocking.lower().partition(". ")[0].rstrip(".")
        for part, placeholder in _VARIABLE_PARTS:
            wording = part.sub(placeholder, wording)
        groups[" ".join(wording.split()[: None if is_opening else words]).rstrip(",")].append(gap)
    blockers = (Blocker(wording, tuple(group)) for wording, group in groups.items())
    return sorted(blockers, key=lambda blocker: (-len(blocker.gaps), blocker.wording))


def _blocking_part(text: str) -> tuple[str, bool]:
    """A trigger or cost that is not understood, or else what follows it; and whether it is the former."""
    parts = _OPENING.fullmatch(text)
    if parts is None:
        return text, False
    instruction = "Draw a card." if parts["opening"].endswith(":") else "draw a card."
    try:
        compiled(CardFacts("~", (FaceFacts("~", "Enchantment", text=f"{parts['opening']} {instruction}"),)))
    except Unsupported:
        return parts["opening"], True
    return parts["rest"], False
