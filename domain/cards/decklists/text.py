"""Deck lists as lines of text: Arena, Magic Online, the deck sites, Forge, XMage, MWS, and lists typed by hand."""

import re

from msgspec.structs import replace

from domain.cards.decklists.entries import LONGEST_NAME, DeckList, Section, section_named, size
from domain.cards.decklists.lines import read_card_line

_USUAL_DECK, _USUAL_SIDEBOARD, _LARGE_DECK = 60, 15, 100
"""A list is read before its format is known, by the sizes of CR 100.2a, 100.4a and 903.5a."""
_LONGEST_LINE = 2 * LONGEST_NAME
_LONGEST_HEADING = 100
_LINE_BREAK = re.compile("\r\n|[\r\n\u2028]")
_COMMENT = re.compile(r"//|#")
_HEADING = re.compile(r"\W*(?:\d+ (?!acquire))?(?P<words>[^\W\d][^\d(:\]]*?)[\W\d]*(?:cards\W*)?", re.I)
"""TappedOut's heading "Acquire" is also a card's name, and has no number before it."""
_TYPE = (
    r"(?:(?:other|basic|non-?basic|non-?creature) )?"
    r"(?:creature|land|nonland|spell|instant|sorcer(?:y|ies)|artifact|enchantment|planeswalker|battle|other)s?"
)
_TYPE_HEADING = re.compile(rf"{_TYPE}(?: ?(?:and|&|/|\+) ?{_TYPE})?", re.I)
_FIELD = re.compile(r"(?:name|author|layout main|layout sideboard) ?:", re.I)
_TITLE = re.compile(r"(?:// ?)?name ?[:=] ?(.+)|name (.+)", re.I)
_METADATA_HEADING = re.compile(r"about|\[(?:metadata|general)\]", re.I)
_SHORT_SECTIONS = (Section.COMMANDER, Section.COMPANION)


def read_text(text: str) -> DeckList:
    reader = _Reader()
    for number, line in enumerate(_LINE_BREAK.split(text), 1):
        reader.read(number, " ".join(line.split()))
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self._deck = DeckList()
        self._section = Section.MAIN
        self._section_is_empty = True
        self._in_metadata = False
        self._names_sideboard = False
        self._comments: set[int] = set()
        self._blanks = 0
        self._gaps: dict[int, int] = {}
        """For a card's line, the number of blank lines since the last card or heading."""

    def read(self, number: int, line: str) -> None:
        if not line:
            self._blanks += 1
            self._end_short_section()
            return
        if (title := _TITLE.fullmatch(line)) and (title[1] or self._in_metadata):
            self._deck.title = self._deck.title or title[1] or title[2]
        if _METADATA_HEADING.fullmatch(line):
            self._in_metadata = True
        elif _FIELD.match(line):
            pass
        elif len(line) <= _LONGEST_HEADING and self._read_heading(line):
            self._in_metadata = False
        elif _COMMENT.match(line):
            self._end_short_section()
            self._comments.add(number)
            return
        elif len(line) > _LONGEST_LINE:
            self._deck.unread.append(f"line {number}: this is too long for a card's line")
        elif not self._in_metadata or line[0].isdigit():
            self._read_card(number, line)
        self._blanks = 0

    def _read_heading(self, line: str) -> bool:
        if not (heading := _HEADING.fullmatch(line)):
            return False
        if section := section_named(heading["words"]):
            self._section, self._section_is_empty = section, True
            self._names_sideboard |= section is Section.SIDEBOARD
            return True
        if _TYPE_HEADING.fullmatch(heading["words"]):
            self._end_short_section()
            return True
        return False

    def _end_short_section(self) -> None:
        if self._section in _SHORT_SECTIONS and not self._section_is_empty:
            self._section = Section.MAIN

    def _read_card(self, number: int, line: str) -> None:
        card = read_card_line(line)
        self._deck.add(number, card.count, card.name, card.section or self._section)
        self._names_sideboard |= card.section is Section.SIDEBOARD
        self._gaps[number] = self._blanks
        self._in_metadata = self._section_is_empty = False

    def finish(self) -> DeckList:
        if not self._names_sideboard and (start := self._unnamed_sideboard()):
            self._deck.entries = [
                replace(entry, section=Section.SIDEBOARD)
                if entry.section is Section.MAIN and entry.line >= start
                else entry
                for entry in self._deck.entries
            ]
        return self._deck

    def _unnamed_sideboard(self) -> int | None:
        """Its first line. Arena and Magic Online put only a blank line before it, as people do before any group."""
        main = self._deck.section(Section.MAIN)
        gaps = {index: self._gaps[entry.line] for index, entry in enumerate(main[1:], 1)}
        widest = max(gaps.values(), default=0)
        breaks = [index for index, gap in gaps.items() if gap == widest]
        if not widest or len(breaks) == len(gaps) > 1:
            return None
        before, after = size(main[: breaks[-1]]), size(main[breaks[-1] :])
        whole, fits = before >= _USUAL_DECK, after <= min(_USUAL_SIDEBOARD, before)
        start = main[breaks[-1]].line
        if len(breaks) == 1 and (whole or start - 1 not in self._comments):
            is_sideboard = fits or (before == _USUAL_DECK and before + after != _LARGE_DECK)
        else:
            is_sideboard = fits and whole and (before + after != _LARGE_DECK or after <= 2)
        return start if is_sideboard else None
