"""What every kind of deck list is read into."""

import re
from enum import StrEnum, auto

from msgspec import Struct, field

LONGEST_NAME = 200


class DeckError(ValueError):
    """The text cannot be used as a deck list at all. The message names the cause."""


class Section(StrEnum):
    MAIN = auto()
    SIDEBOARD = auto()
    COMMANDER = auto()
    COMPANION = auto()
    ASIDE = auto()
    """Listed, but no part of the deck: a maybeboard, tokens, a display card."""


_SECTION_NAMES = {
    Section.MAIN: "main|main ?deck|main ?board|deck|deck ?list|md",
    Section.SIDEBOARD: "side|side ?boards?|side ?deck|sb|outside",
    Section.COMMANDER: "commanders?|cmdr|command zone|oathbreakers?|signature ?spells?|signature",
    Section.COMPANION: "companions?",
    Section.ASIDE: "maybe|maybe ?board|considering|acquire|wishlist|tokens?|display commanders?|"
    "attractions|stickers|contraptions|planes|planar deck|schemes|scheme deck|avatar|conspiracy deck|dungeon",
}
_SECTION = re.compile("|".join(f"(?P<{section.name}>{names})" for section, names in _SECTION_NAMES.items()), re.I)


def section_named(words: str) -> Section | None:
    match = _SECTION.fullmatch(words.strip())
    return Section[match.lastgroup] if match and match.lastgroup else None


class Entry(Struct, frozen=True):
    line: int
    count: int
    name: str
    """As written, without the printing or any other annotation."""
    section: Section


class DeckList(Struct):
    entries: list[Entry] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """A sentence for each line that could not be read."""
    title: str = ""
    """If the list gives one."""

    def add(self, line: int, count: str, name: str, section: Section) -> None:
        name = " ".join(name.split())
        # A spreadsheet may write 4 as 4.0.
        number = re.fullmatch(r"(\d{1,6})(?:[.,]0{1,2})?[xX]?", count.strip())
        if not number:
            self.unread.append(f"line {line}: {count[:20]!r} is not a number of cards")
        elif not 0 < len(name) <= LONGEST_NAME:
            self.unread.append(f"line {line}: {'this is too long for a card name' if name else 'the name is missing'}")
        else:
            self.entries.append(Entry(line, int(number[1]), name, section))

    def section(self, section: Section) -> list[Entry]:
        return [entry for entry in self.entries if entry.section is section and entry.count]


def size(entries: list[Entry]) -> int:
    return sum(entry.count for entry in entries)
